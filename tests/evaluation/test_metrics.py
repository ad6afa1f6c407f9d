import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from sswe.evaluation.metrics import auc, binary_metrics


def test_metrics_are_percentages_and_a_score_of_zero_is_negative():
    metrics = binary_metrics(np.array([1, 1, 1, 0, 0]), np.array([2, 1, 0, 0, -1]))
    assert metrics == pytest.approx({"auc": 100 * 5.5 / 6, "f1": 80, "accuracy": 80})


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("labels", [[1, 1], [0, 0], []])
def test_one_class_has_no_auc(labels):
    assert np.isnan(auc(np.array(labels), np.arange(len(labels))))


def test_a_diverged_model_has_no_auc():
    assert np.isnan(auc(np.array([0, 1]), np.array([0, np.nan])))


def test_auc_is_scikit_learns_with_ties_and_a_third_label():
    labels, scores = np.random.default_rng(0).integers([[3], [9]], size=(2, 200))
    assert auc(labels, scores) == pytest.approx(100 * roc_auc_score(labels == 1, scores))
