from sswe.model.texts import PASSAGES, TEXT_CHARACTERS, batches


def test_a_huge_text_is_bounded_and_read_from_end_to_end():
    text = "first " + "good " * TEXT_CHARACTERS + "poor " * TEXT_CHARACTERS + "last"
    [[read, after]] = batches([text, "after"])
    assert len(read) <= TEXT_CHARACTERS + PASSAGES
    assert (read[:5], read[-4:], after) == ("first", "last", "after")
    assert 0.95 < read.count("good") / read.count("poor") < 1.05


def test_a_text_that_fits_is_whole():
    assert list(batches(["a" * TEXT_CHARACTERS])) == [["a" * TEXT_CHARACTERS]]
