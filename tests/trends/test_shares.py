import numpy as np
import pytest

from sswe.trends.shares import Estimator

RATES = np.array([[0.7, 0.2, 0.1], [0.2, 0.6, 0.2], [0.1, 0.1, 0.8]])


@pytest.mark.parametrize("posts", [10, 100, 2000])
@pytest.mark.parametrize("shares", [[0.2, 0.3, 0.5], [0.9, 0.05, 0.05]])
def test_the_interval_holds_the_true_net_of_a_model_that_errs(posts, shares):
    estimator, net = Estimator(10**6 * RATES), 100 * (shares[2] - shares[0])
    draws = np.random.default_rng(0).multinomial(posts, shares @ RATES, 1000)
    low, high = np.transpose([estimator(counts, counts).interval for counts in draws])
    assert 0.93 < np.mean((low <= net) & (net <= high)) < (0.97 if posts == 2000 else 1)


def test_a_small_train_corrects_little():
    counts = np.array([600, 200, 200]) @ RATES
    none, small, large = (Estimator(n * RATES)(counts, counts).net for n in (0, 20, 10**6))
    assert (none, large) == pytest.approx((-22, -40), abs=0.1)
    assert none - 2 < small < none


def test_shares_stay_possible():
    estimate = Estimator(10**6 * RATES)(np.array([0, 0, 50]), np.array([0, 0, 50]))
    assert estimate.shares.tolist() == [0, 0, 100]
    assert estimate.interval[0] < estimate.interval[1] == 100


def test_posts_plainer_than_train_keep_their_rare_class():
    estimator = Estimator(10**6 * RATES)
    periods = [np.array([negative, 0, 100 - negative]) for negative in (2, 6, 10)]
    few, more, most = (estimator(counts, counts).shares[0] for counts in periods)
    assert 0 < few < more < most < 10
