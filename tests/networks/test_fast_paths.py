"""Each fast path gives the outputs and the gradients of the Keras layers that it stands in for."""

import numpy as np
import pytest
import tensorflow as tf

from sswe.networks.fast import recurrence, workers
from sswe.networks.learner import as_operation
from sswe.networks.network import Architecture, Batch, Network
from sswe.text.sequences import Sequences

ENCODERS = [
    ("cnn", {"filters": 37, "widths": [3, 4, 5]}),
    ("cnn", {"filters": 3, "widths": [2, 1]}),
    ("cnn", {"filters": 3, "widths": [1, 2], "summed": True}),
    ("rnn", {"units": 35, "layers": 2, "pooling": "last"}),
    ("rnn", {"units": 5, "layers": 1, "pooling": "avg"}),
    ("rnn", {"units": 9, "layers": 3, "pooling": "max"}),
]


@pytest.fixture(autouse=True)
def one_thread_afterwards():
    yield
    workers.resize(1)


@pytest.mark.parametrize(("builder", "options"), ENCODERS)
def test_outputs_and_gradients_equal_those_of_keras(builder, options):
    rng = np.random.default_rng(0)
    network = Network(Architecture(builder, options, [], 0), rng.normal(size=(12, 7)), seed=0)
    network.set_weights([w + rng.normal(0, 0.2, w.shape) for w in network.get_weights()])
    texts = [rng.integers(0, 12, length) for length in (3, 0, 9, 1, 2, 9, 5, 1, 7)] + [[4] * 8]
    words, ids, lengths = Batch.of(Sequences.from_lists(texts))
    table = tf.constant(np.pad(network.embedding.numpy()[words], [(1, 0), (0, 0)]))
    direction = rng.normal(size=(len(texts), network.width)).astype(np.float32)

    def run(encode):
        with tf.GradientTape() as tape:
            tape.watch(table)
            features = encode()
            loss = tf.reduce_sum(features * direction)
        *d_weights, d_table = tape.gradient(loss, [*network.encoder.weights, table])
        return [features, *d_weights, tf.convert_to_tensor(d_table)[1:]]

    def fast(frozen):
        path, encoder = network.fast_path, network.encoder
        return run(lambda: as_operation(path, encoder, frozen, table, ids, lengths))

    expected = run(lambda: network.encoder([tf.gather(table, ids), tf.sequence_mask(lengths)]))
    for threads, frozen in [(1, False), (2, False), (1, True)]:
        workers.resize(threads)
        wanted = [*expected[:-1], 0 * expected[-1]] if frozen else expected
        for value, plain in zip(fast(frozen), wanted, strict=True):
            np.testing.assert_allclose(value, plain, rtol=1e-4, atol=2e-5)


def test_tanh_is_as_exact_as_a_float32():
    points = np.float32([*np.linspace(-12, 12, 2001), 1e-20, 1e30, -1e30])
    values = [recurrence.tanh(x) for x in points]
    np.testing.assert_allclose(values, np.tanh(points.astype(float)), rtol=1e-6)
