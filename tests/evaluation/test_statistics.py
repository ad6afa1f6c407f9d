import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from sswe.evaluation.statistics import auc_intervals, holm, paired_test, placements, weighted_auc

LABELS = np.array([1] * 7 + [0] * 9)
FIRST = np.array([9, 8, 8, 7, 5, 4, 2, 6, 5, 4, 3, 3, 2, 1, 1, 0], float)
SECOND = np.array([7, 3, 9, 2, 6, 1, 4, 8, 2, 5, 3, 6, 1, 4, 0, 2], float)
# From roc.test(method="delong") in R's pROC 1.18.0, on the scores above.
PROC = {"gain": 84.92063492 - 61.90476190, "z": 1.5266682467, "p": 0.1268435271}


def compare(labels, groups, first, second):
    placed = [placements(labels, np.atleast_2d(scores)) for scores in (first, second)]
    return paired_test(labels, groups, *placed)


@pytest.mark.parametrize("copies", [1, 5])
def test_matches_proc_however_often_a_text_is_repeated_within_its_group(copies):
    columns = (LABELS, np.arange(16), FIRST, SECOND)
    gain, error, p = compare(*(np.repeat(column, copies) for column in columns))
    assert {"gain": gain, "z": gain / error, "p": p} == pytest.approx(PROC)


def test_error_matches_the_true_spread_when_groups_hold_both_classes():
    rng = np.random.default_rng(0)
    groups = np.repeat(np.arange(60), 6)
    clustered, naive = [], []
    for _ in range(400):
        labels = rng.integers(2, size=360)
        skill = rng.normal(1, 1.5, (2, 60))[:, groups]
        first, second = skill * (labels - 0.5) + rng.normal(0, 0.5, (2, 360))
        clustered.append(compare(labels, groups, first, second))
        naive.append(compare(labels, np.arange(360), first, second))
    gains, errors, p = np.array(clustered).T
    assert errors.mean() == pytest.approx(gains.std(), rel=0.08)
    assert 0.025 < np.mean(p < 0.05) < 0.08
    assert np.mean(np.array(naive)[:, 2] < 0.05) > 0.2


def test_runs_are_averaged_by_their_aucs_not_their_scores():
    runs = np.stack([FIRST, 1000 * SECOND])
    expected = 50 * (roc_auc_score(LABELS, FIRST) + roc_auc_score(LABELS, SECOND))
    assert placements(LABELS, runs)[LABELS == 0].mean() == pytest.approx(expected)
    assert compare(LABELS, np.arange(16), runs, SECOND).gain == pytest.approx(PROC["gain"] / 2)


def test_equal_rankings_do_not_differ():
    assert compare(LABELS, np.arange(16), FIRST, 2 * FIRST) == (0, 0, 1)


def test_too_little_data_gives_no_p_value():
    assert np.isnan(compare(LABELS, LABELS, FIRST, SECOND).p)
    assert np.isnan(compare(LABELS, np.arange(16), LABELS, 0 * FIRST).p)


def test_holm_matches_p_adjust_in_r():
    adjusted = holm([0.04, 0.01, 0.03, 0.005, 0.6, np.nan, 0.7])
    assert adjusted == pytest.approx([0.12, 0.05, 0.12, 0.03, 1, np.nan, 1], nan_ok=True)


def test_weighted_auc_is_scikit_learns():
    weights = np.random.default_rng(1).integers(4, size=(3, 16))
    expected = [100 * roc_auc_score(LABELS, FIRST, sample_weight=w) for w in weights]
    assert weighted_auc(LABELS, FIRST, weights) == pytest.approx(expected)


def test_interval_is_that_of_the_mean_over_runs():
    opposites = np.stack([FIRST, -FIRST])
    both, one = auc_intervals(LABELS, [opposites, FIRST[None]], np.arange(16), 200, seed=0)
    assert both == pytest.approx([50, 50])
    assert one[0] < 84.9 < one[1]


def test_copies_within_a_group_do_not_narrow_the_interval():
    once = auc_intervals(LABELS, [FIRST[None]], np.arange(16), 200, seed=0)
    labels, scores, groups = (np.repeat(column, 5) for column in (LABELS, FIRST, np.arange(16)))
    assert auc_intervals(labels, [scores[None]], groups, 200, seed=0) == pytest.approx(once)
