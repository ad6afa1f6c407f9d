from sswe.model.texts import BATCH_CHARACTERS, PASSAGES, batches


def test_a_huge_text_is_bounded_and_read_from_end_to_end():
    text = "first " + "good " * BATCH_CHARACTERS + "poor " * BATCH_CHARACTERS + "last"
    [[read], [after]] = batches([text, "after"])
    assert len(read) <= BATCH_CHARACTERS + PASSAGES
    assert (read[:5], read[-4:], after) == ("first", "last", "after")
    assert 0.95 < read.count("good") / read.count("poor") < 1.05


def test_a_text_that_fits_is_whole():
    assert list(batches(["a" * BATCH_CHARACTERS])) == [["a" * BATCH_CHARACTERS]]
