import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from sswe.text.features import Counts
from sswe.text.ngrams import Weighed
from sswe.text.tokenizer import Tokenizer


@pytest.mark.parametrize(
    ("unit", "longest", "options"),
    [
        ("word", 2, {"ngram_range": (1, 2), "token_pattern": r"\S+"}),
        ("char", 4, {"ngram_range": (2, 4), "analyzer": "char_wb"}),
    ],
)
def test_features_are_scikit_learns_fitted_on_the_fold_alone(unit, longest, options, sentences):
    texts = [text for text, _ in sentences(80)] + ["", "été inconnu été"]
    reference = TfidfVectorizer(sublinear_tf=True, **options).fit(texts[:50])
    expected = reference.transform(texts)
    _, features = Counts.of(Tokenizer()(texts), unit, 5).fit(np.arange(50), longest)
    # The columns are in another order, which inner products do not see.
    assert features.shape == expected.shape
    assert (features @ features.T).toarray() == pytest.approx(
        (expected @ expected.T).toarray(), abs=1e-5
    )


@pytest.mark.parametrize("unit", ["word", "char", "spelling"])
def test_later_texts_get_the_features_and_scores_that_fitting_gave_them(unit, sentences):
    texts = [text for text, _ in sentences(80)] + ["", "été inconnu été", "tala tala tatata", "?"]
    tfidf, (left, right) = Counts.of(Tokenizer()(texts), unit, 4).factors(np.arange(50), 3, 100)
    later, expected = Tokenizer()(texts[60:]), (left[60:] @ right).toarray()
    if unit != "spelling":
        assert Counts.of(later, unit, 3).under(tfidf).toarray() == pytest.approx(expected, abs=1e-6)
    weights = np.random.default_rng(0).normal(size=(len(tfidf.keys), 2))
    scores = Weighed([(tfidf, weights)])(later)
    assert scores == pytest.approx(expected @ weights, abs=1e-5)


def test_spelling_adds_up_its_words():
    tokens = Tokenizer()(["ab", "cd", "ab cd"])
    left, right = Counts.of(tokens, "spelling", 3).factors(np.arange(3), 3, 100)[1]
    first, second, both = (left @ right).toarray()
    assert both == pytest.approx((first + second) / np.sqrt(2))


def test_order_matters_and_ngrams_stop_at_the_end_of_a_text():
    counts = Counts.of(Tokenizer()(["ab ba", "ba ab"]), "word", 2)
    assert sorted(counts.sizes) == [1, 1, 2, 2]
