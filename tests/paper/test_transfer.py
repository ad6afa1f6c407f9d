from itertools import islice

import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier

from sswe.errors import InputError
from sswe.networks.network import Architecture, Network
from sswe.paper.transfer import head_logits, tune_head

FEATURES = np.random.default_rng(0).normal(size=(90, 6)).astype(np.float32)
LABELS = (FEATURES[:, 0] > 0).astype(int)


def keras_head(dense):
    architecture = Architecture("cnn", {"filters": 6, "widths": [1]}, dense, 0)
    head = Network(architecture, np.eye(3), seed=0).head
    head.set_weights([part + 0.1 for part in head.get_weights()])  # Biases start at zero.
    return head


def tuned(weights, epochs, size=16, features=FEATURES, dropout=0.1):
    return list(islice(tune_head(weights, dropout, 0.05, features, LABELS, size, 0), epochs + 1))


@pytest.mark.parametrize("dense", [[], [8], [8, 4]])
def test_tuning_starts_from_the_networks_head_and_trains_a_copy_of_all_of_it(dense):
    head = keras_head(dense)
    weights = head.get_weights()
    start, *_, end = tuned(weights, 20)
    assert ((head_logits(end, FEATURES) > 0) == LABELS).mean() > 0.9
    np.testing.assert_allclose(head_logits(start, FEATURES), head(FEATURES)[:, 0], atol=1e-5)
    assert not any(np.array_equal(old, new) for old, new in zip(start, end, strict=True))
    np.testing.assert_equal(weights, head.get_weights())
    np.testing.assert_equal(tuned(weights, 20)[-1], end)
    for change in ({"size": 500}, {"dropout": 0}):
        assert not np.array_equal(tuned(weights, 20, **change)[-1][0], end[0])


def test_an_interrupt_is_not_swallowed(monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(MLPClassifier, "_backprop", interrupt)
    with pytest.raises(KeyboardInterrupt):
        tuned(keras_head([]).get_weights(), 1)


def test_a_diverged_network_is_explained():
    with pytest.raises(InputError, match="lower learning_rate"):
        tuned(keras_head([]).get_weights(), 1, features=FEATURES * np.nan)
