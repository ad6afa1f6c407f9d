import numpy as np
import pytest

from sswe.errors import InputError
from sswe.networks.network import Architecture, Network
from sswe.text.sequences import Sequences, inference_batches

TEXTS = [[3, 1, 4], [], [1], [5, 9, 2, 6, 5, 3, 5, 8, 9], [2, 7], [0] * 70]


@pytest.mark.parametrize("fast", [True, False])
@pytest.mark.parametrize("name", ["cnn", "rnn_last", "rnn_avg", "rnn_max"])
def test_a_score_ignores_padding_and_batch_mates(make_network, name, fast):
    network = make_network(name, fast=fast)
    if not fast:
        network.encoder.compile(run_eagerly=True)
    # Fresh biases are zero, which would hide what padding adds.
    network.set_weights([w + 0.3 if w.ndim == 1 else w for w in network.get_weights()])
    texts = TEXTS if fast else TEXTS[:3]
    together = network.logits(Sequences.from_lists(texts))
    alone = [network.logits(Sequences.from_lists([text]))[0] for text in texts]
    assert np.isfinite(together).all()
    assert len(set(together[:, 0])) == len(texts)
    np.testing.assert_allclose(together, alone, atol=1e-5)


def test_texts_longer_than_a_batch_are_read_whole(make_network, monkeypatch):
    network, texts = make_network(), Sequences.from_lists([*TEXTS, [0] * 70 + [9]])
    expected = network.features(texts)
    monkeypatch.setattr(inference_batches, "__defaults__", (8,))
    np.testing.assert_allclose(network.features(texts), expected, atol=1e-6)
    assert not np.allclose(expected[-1], expected[-2])


def test_no_texts_give_no_rows(make_network):
    network, nothing = make_network(), Sequences.from_lists([])
    assert network.features(nothing).shape == (0, 18)
    assert network.logits(nothing).shape == (0, 1)


def test_the_seed_decides_the_weights(make_network):
    first, same, other = (make_network("rnn_max", seed).get_weights() for seed in (1, 1, 2))
    np.testing.assert_equal(first, same)
    assert not np.array_equal(first[1], other[1])


def test_a_saved_network_comes_back_the_same(make_network, tmp_path):
    network, path = make_network(seed=3), tmp_path / "network.weights"
    network.save(path)
    assert list(tmp_path.iterdir()) == [path]
    loaded = Network.load(path)
    assert loaded.architecture == network.architecture
    np.testing.assert_equal(loaded.get_weights(), network.get_weights())


def test_other_words_leave_the_rest_of_the_network_alone(make_network):
    network = make_network(seed=3)
    extended = network.with_vectors(network.vectors[[*range(40), 7]])
    assert (len(network.vectors), len(extended.vectors)) == (40, 41)
    expected = network.logits(Sequences.from_lists([[1, 7], [2]]))
    np.testing.assert_allclose(
        extended.logits(Sequences.from_lists([[1, 40], [2]])), expected, 1e-5
    )


@pytest.mark.parametrize(
    ("builder", "options", "message"),
    [
        ("transformer", {}, "No builder 'transformer'"),
        ("{file}:missing", {}, "defines no function 'missing'"),
        ("{file}:unpooled", {}, r"must return shape \(batch, n\)"),
        ("{file}:unpooled", {"units": 3}, "unexpected keyword argument 'units'"),
    ],
)
def test_a_faulty_builder_is_named(tmp_path, builder, options, message):
    file = tmp_path / "mine.py"
    file.write_text("def unpooled(vectors, mask):\n    return vectors\n")
    with pytest.raises(InputError, match=message):
        Network(Architecture(builder.format(file=file), options, [], 0), np.ones((2, 3)), seed=0)
