import numpy as np
import pytest
from sklearn.metrics import accuracy_score, f1_score, roc_auc_score

from sswe.evaluation.metrics import auc, binary_metrics, weighted_auc

RNG = np.random.default_rng(0)
LABELS = RNG.integers(2, size=400)
SCORES = (LABELS - 0.5 + RNG.normal(size=400)).round(1)  # With ties.


def test_metrics_are_scikit_learns():
    assert binary_metrics(LABELS, SCORES) == pytest.approx(
        {
            "auc": 100 * roc_auc_score(LABELS, SCORES),
            "f1": 100 * f1_score(LABELS, SCORES > 0),
            "accuracy": 100 * accuracy_score(LABELS, SCORES > 0),
        }
    )


def test_weighted_auc_is_scikit_learns():
    weights = np.random.default_rng(1).integers(4, size=(3, 400))
    expected = [100 * roc_auc_score(LABELS, SCORES, sample_weight=w) for w in weights]
    assert weighted_auc(LABELS, SCORES, weights) == pytest.approx(expected)


def test_one_class_has_no_auc():
    assert np.isnan(auc(np.ones(3), np.arange(3.0)))
