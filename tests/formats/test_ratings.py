import pytest

from sswe.errors import InputError
from sswe.formats.posts import read_posts
from sswe.formats.source import Source
from sswe.formats.tally import Tally


def rated(source, tally=None):
    with tally or Tally() as tally:
        return [
            pair
            for batch in read_posts([source], tally, worst=0)
            for pair in zip(batch.texts.to_pylist(), batch.ratings, strict=True)
        ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Review;Stars\nnull;4,5\nb; １ \nc;\n"),
        ("a.csv", 'text,rating,score\nnull,"4,5",9\nb,1.0,9\nc,NA,9\n'),
        ("a.jsonl", '{"text":"null","rating":4.5}\n{"text":"b","rating":"1"}\n{"text":"c"}'),
    ],
)
def test_ratings(entry, name, content):
    tally = Tally()
    assert rated(entry(name, content), tally) == [("null", 4.5), ("b", 1)]
    assert tally.counts == {"read": 3, "no_rating": 1}


def test_workbook(workbook):
    path = workbook(Sheet=[["text", "note"], ["a", 4.5], ["b", "0,5"]])
    assert rated(Source(path=path, rating="note")) == [("a", 4.5), ("b", 0.5)]


def test_ratings_stay_with_their_texts_across_batches(entry, tmp_path, monkeypatch):
    monkeypatch.setattr("sswe.formats.posts.BATCH_POSTS", 2)
    for number in range(5):
        entry(f"{number}.csv", f"text,rating\nskipped,\n{number},{number}\n")
    assert rated(Source(path=str(tmp_path))) == [(str(number), number) for number in range(5)]


def test_a_rating_that_is_no_number(entry):
    with pytest.raises(InputError, match="line 3: the rating 'good' is not a number"):
        rated(entry("a.csv", "text,rating\na,1\nb,good\n"))
