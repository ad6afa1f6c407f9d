import numpy as np
import pytest

from sswe.corpus.encoded import read_words
from sswe.embeddings.vectors import Vectors
from sswe.errors import InputError
from sswe.formats.source import Source
from sswe.lexicon.lexicon import Lexicon, score_lexicons
from sswe.lexicon.recommended import recommend_lexicon


def test_counts_decide_common_words_and_vectors_the_unlabelled(emoji_corpus, tmp_path):
    words = [*read_words(emoji_corpus / "vocabulary.parquet"), "unseen"]
    matrix = np.random.default_rng(0).normal(size=(len(words), 50)).astype(np.float32)
    for good, bad in (("😊", "😢"), ("good", "awful")):
        matrix[words.index(good), 0], matrix[words.index(bad), 0] = 9, -9
    matrix[-1] = matrix[words.index("awful")]
    Vectors(words, matrix).save(tmp_path / "v")
    recommend_lexicon(
        vectors=tmp_path / "v",
        posts=emoji_corpus / "encoded.parquet",
        vocabulary=emoji_corpus / "vocabulary.parquet",
        positive=["😊"],
        negative=["😢"],
        words=99,
        bootstrap=20,
        seed=0,
        lexicon=tmp_path / "l.tsv",
    )
    lexicon = Lexicon.load(tmp_path / "l.tsv")
    scores = dict(zip(lexicon.words, lexicon.scores, strict=True))
    assert scores["😊"] == 1 > scores["good"] > 0.9
    assert scores["😢"] == 0 < scores["awful"] < scores["unseen"] < 0.3
    assert scores["tala"] == pytest.approx(0.5, abs=0.15)
    assert lexicon.spreads[lexicon.words.index("tala")] == pytest.approx(0.04, abs=0.025)


def scored(tmp_path, reference):
    scores = np.array([0.9, 0.6, 0.7, 0.1])
    Lexicon(["bon", "été", "nul", "=)"], scores, scores * 0).save(tmp_path / "mine.tsv")
    (tmp_path / "reference.csv").write_text(reference, "utf-8")
    sources = [Source(path=str(tmp_path / "reference.csv"))]
    score_lexicons(
        lexicons=[tmp_path / "mine.tsv"], sources=sources, emoticons=[], scores=tmp_path / "s.csv"
    )
    return (tmp_path / "s.csv").read_text().splitlines()


def test_a_reference_is_compared_on_the_polar_words_that_both_hold(tmp_path):
    reference = "Word;Score\nBon;2\n#été;0,5\nnul;-1\npas bon;-2\nabsent;-3\n=);0\n"
    assert scored(tmp_path, reference) == ["lexicon,words,reference_words,auc", "mine,3,6,50.0"]


@pytest.mark.parametrize(("rows", "message"), [("bon,high", "not a number"), ("bon,1", "below 0")])
def test_an_unusable_reference_is_explained(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        scored(tmp_path, f"word,score\n{rows}\n")
