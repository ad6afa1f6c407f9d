import pyarrow.parquet as pq
import pytest

from sswe.corpus.clean import clean_reviews
from sswe.errors import InputError
from sswe.formats.source import Source


def labels(tmp_path, content, **stars):
    (tmp_path / "reviews.csv").write_text(content, "utf-8")
    clean_reviews(
        sources=[Source(path=str(tmp_path / "reviews.csv"))],
        emoticons=[],
        stars={"worst": 0.5, "negative": 2, "positive": 4, "best": 5} | stars,
        max_malformed=0,
        min_words=1,
        template_words=6,
        max_posts=None,
        cleaned=tmp_path / "cleaned.parquet",
        counts=tmp_path / "counts.json",
        rejects=tmp_path / "rejects.jsonl",
    )
    return pq.read_table(tmp_path / "cleaned.parquet")["label"].to_pylist()


def test_stars_label_a_review_and_emojis_do_not(tmp_path):
    content = "text;rating\nnul 😊;0,5\nbof;2\nmoyen 😊;3\nbien;4\ntop 😢;5\n"
    assert labels(tmp_path, content) == [0, 0, None, 1, 1]


def test_a_rating_below_the_scale_is_none(tmp_path):
    content = "text,rating\nunseen,0\nfine,5\nnone,-1\npoor,1\n"
    assert labels(tmp_path, content) == [1, 0]
    assert labels(tmp_path, content, worst=0) == [0, 1, 0]


def test_thumbs_are_not_taken_for_bad_reviews(tmp_path):
    content = "text,rating\npoor,0\nfine,1\n"
    with pytest.raises(InputError, match="For another scale set `stars`"):
        labels(tmp_path, content)
    assert labels(tmp_path, content, worst=0, negative=0, positive=1, best=1) == [0, 1]


def test_another_scale_is_refused_until_it_is_declared(tmp_path):
    content = "text,rating\npoor,4\nfine,9\n"
    with pytest.raises(InputError, match=r"rating of 9, above stars\.best"):
        labels(tmp_path, content)
    assert labels(tmp_path, content, negative=4, positive=7, best=10) == [0, 1]
