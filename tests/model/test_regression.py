import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from sswe.model.linear import sigmoid
from sswe.text.features import Product
from sswe.training.regression import regress


@pytest.mark.parametrize("unused", [0, 300_000])
def test_it_finds_what_scikit_learn_does_however_many_features_are_rare(unused):
    rng = np.random.default_rng(0)
    left, right = (
        sparse.random_array(shape, density=0.05, format="csr", dtype=np.float32, rng=rng)
        for shape in [(500, 100), (100, 200)]
    )
    matrix, scale, counts = left @ right, rng.uniform(0.5, 2, 200), rng.uniform(1, 9, 500)
    answers = rng.random(500) < sigmoid(matrix @ rng.normal(size=200) - 1)
    expected = LogisticRegression(tol=1e-8, max_iter=999)
    expected.fit(matrix.toarray() * scale, answers, counts)
    right.resize(100, 200 + unused)
    weights = regress(Product(left, right), np.pad(scale, (0, unused)), answers, counts)
    scores = matrix @ weights[:200] + weights[-1]
    assert scores == pytest.approx(expected.decision_function(matrix.toarray() * scale), abs=0.15)
