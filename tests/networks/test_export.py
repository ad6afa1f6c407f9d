import numpy as np
import onnxruntime
import pytest

from sswe.errors import InputError
from sswe.networks.export import to_onnx
from sswe.text.sequences import Sequences


@pytest.mark.parametrize("name", ["cnn", "rnn_last", "rnn_avg", "rnn_max"])
@pytest.mark.parametrize("neutral", [False, True])
def test_the_graph_gives_the_logits_of_keras(make_network, name, neutral):
    network, rng = make_network(name), np.random.default_rng(0)
    network = network.with_neutral() if neutral else network
    network.set_weights([w + rng.normal(0, 0.2, w.shape) for w in network.get_weights()])
    session = onnxruntime.InferenceSession(to_onnx(network))
    for texts in ([[3, 1, 4], [], [1], [5, 9, 2, 6, 5, 3, 5]], [[2]]):
        sequences = Sequences.from_lists(texts)
        vectors = np.pad(network.vectors, [(1, 0), (0, 0)])[sequences.padded()]
        lengths = np.maximum(sequences.lengths, 1).astype(np.int32)
        mask = np.arange(vectors.shape[1]) < lengths[:, None]
        expected = network.head(network.encoder([vectors, mask]))
        (logits,) = session.run(["logits"], {"vectors": vectors, "lengths": lengths})
        np.testing.assert_allclose(logits, expected, atol=1e-5, strict=True)


def test_other_builders_are_refused(make_network):
    with pytest.raises(InputError, match="Only cnn and rnn"):
        to_onnx(make_network("gru"))
