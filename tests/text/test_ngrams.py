import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from sswe.text.ngrams import Counts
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
    tfidf, features = Counts.of(Tokenizer()(texts), unit, 5).fit(np.arange(50), longest)
    # The columns are in another order, which inner products do not see.
    assert features.shape == expected.shape
    assert (features @ features.T).toarray() == pytest.approx(
        (expected @ expected.T).toarray(), abs=1e-5
    )
    assert tfidf(Tokenizer()(texts[60:])).toarray() == pytest.approx(
        features[60:].toarray(), abs=1e-6
    )


def test_order_matters_and_ngrams_stop_at_the_end_of_a_text():
    counts = Counts.of(Tokenizer()(["ab ba", "ba ab"]), "word", 2)
    assert sorted(counts.sizes) == [1, 1, 2, 2]
