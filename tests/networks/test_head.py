import numpy as np
import pytest

from sswe.networks import head
from sswe.networks.head import head_logits, tune_head


@pytest.mark.parametrize("name", ["cnn", "rnn_max"])
def test_tuning_trains_a_copy_of_the_whole_head(make_network, make_examples, monkeypatch, name):
    network, texts = make_network(name), make_examples(90).sequences
    before, features = network.get_weights(), network.features(texts)
    labels = features[:, 0] > np.median(features[:, 0])

    def tune(epochs, size=16):
        options = {"batch_size": size, "learning_rate": 0.05, "seed": 0}
        return list(tune_head(network, features, labels, epochs=epochs, **options))

    start, _, end = tune([0, 7, 60])
    np.testing.assert_allclose(head_logits(network, start, features), network.logits(texts), 1e-5)
    assert ((head_logits(network, end, features) > 0) == labels).mean() > 0.85
    assert not any(np.array_equal(old, new) for old, new in zip(start, end, strict=True))
    np.testing.assert_equal(network.get_weights(), before)

    monkeypatch.delattr(head, "_trace_epoch")
    np.testing.assert_equal(tune([60]), [end])
    assert not np.array_equal(tune([60], size=500)[0][0], end[0])
