import numpy as np
import pytest

from sswe.errors import InputError
from sswe.model.graph import Graph
from sswe.networks.export import to_onnx
from sswe.text.sequences import Sequences


@pytest.mark.parametrize("name", ["cnn", "cnn_summed", "rnn_last", "rnn_avg", "rnn_max"])
@pytest.mark.parametrize("neutral", [False, True])
def test_the_graph_gives_the_logits_of_keras(make_network, name, neutral):
    network, rng = make_network(name), np.random.default_rng(0)
    network = network.with_neutral() if neutral else network
    network.set_weights([w + rng.normal(0, 0.2, w.shape) for w in network.get_weights()])
    texts = Sequences.from_lists([rng.integers(10, size=1 + n % 7) for n in range(40)])
    vectors = np.pad(network.vectors, [(1, 0), (0, 0)])[texts.padded()]
    expected = network.head(network.encoder([vectors, texts.padded() > 0])).numpy()
    error = Graph(to_onnx(network))(network.vectors, texts) - expected
    # The CNN is in 8 bits.
    assert (error**2).mean() ** 0.5 < (0.05 * expected.std(axis=0).max() if "cnn" in name else 1e-5)


def test_other_builders_are_refused(make_network):
    with pytest.raises(InputError, match="Only cnn and rnn"):
        to_onnx(make_network("gru"))
