"""Transfer learning: the head alone is trained, on the features of a frozen encoder."""

from collections.abc import Callable, Iterator, Sequence
from weakref import WeakKeyDictionary

import keras
import numpy as np
import tensorflow as tf

from sswe.networks import learner as adam
from sswe.networks.batches import batch_count, dropout_mask
from sswe.networks.network import Network

State = list[list[tf.Tensor]]  # For each of the head's weights: its value and Adam's two moments.

_epochs: WeakKeyDictionary[Network, Callable[..., State]] = WeakKeyDictionary()


def tune_head(
    network: Network,
    features: np.ndarray,
    labels: np.ndarray,
    *,
    epochs: Sequence[int],
    batch_size: int,
    learning_rate: float,
    seed: int,
) -> Iterator[list[np.ndarray]]:
    """Trains a copy of the head, and yields its weights after each of the ascending `epochs`."""
    if network not in _epochs:
        _epochs[network] = _trace_epoch(network.head)
    features, labels = np.asarray(features, np.float32), np.asarray(labels, np.float32)
    state = [
        [tf.constant(w), tf.zeros(w.shape), tf.zeros(w.shape)] for w in network.head.get_weights()
    ]
    steps = batch_count(len(labels), batch_size)
    rng = np.random.default_rng(seed)
    for done, wanted in zip([0, *epochs], epochs, strict=False):
        for epoch in range(done, wanted):
            rows = rng.permutation(len(labels))
            kept = features[rows] * dropout_mask(features.shape, network.architecture.dropout, rng)
            state = _epochs[network](state, kept, labels[rows], epoch, steps, learning_rate)
        yield [value.numpy() for value, _, _ in state]


def head_logits(
    network: Network, weights: Sequence[np.ndarray], features: np.ndarray
) -> np.ndarray:
    """The log-odds of positive that the head gives with `weights` in place of its own."""
    return network.head.stateless_call(weights, [], tf.constant(features, tf.float32))[0].numpy()


def _trace_epoch(head: keras.Model) -> Callable[..., State]:
    def run_epoch(
        state: State,
        features: tf.Tensor,
        labels: tf.Tensor,
        epoch: tf.Tensor,
        steps: tf.Tensor,
        learning_rate: tf.Tensor,
    ) -> State:
        bounds = tf.cast(tf.linspace(0, tf.size(labels), steps + 1), tf.int32)
        rates = adam.corrected_rate(
            learning_rate, tf.cast(epoch * steps + tf.range(1, steps + 1), tf.float32)
        )

        def step(i: tf.Tensor, state: State) -> tuple[tf.Tensor, State]:
            rows = slice(bounds[i], bounds[i + 1])
            weights = [value for value, _, _ in state]
            with tf.GradientTape() as tape:
                tape.watch(weights)
                logits, _ = head.stateless_call(weights, [], features[rows])
                loss = tf.reduce_mean(tf.nn.sigmoid_cross_entropy_with_logits(labels[rows], logits))
            pairs = zip(tape.gradient(loss, weights), state, strict=True)
            return i + 1, [adam.update(gradient, rates[i], *old) for gradient, old in pairs]

        return tf.while_loop(lambda i, _: i < steps, step, (0, state))[1]

    signature = [
        [[tf.TensorSpec(weight.shape)] * 3 for weight in head.weights],
        tf.TensorSpec(head.input.shape),
        tf.TensorSpec([None]),
        tf.TensorSpec([], tf.int32),
        tf.TensorSpec([], tf.int32),
        tf.TensorSpec([]),
    ]
    return tf.function(run_epoch, signature, autograph=False)
