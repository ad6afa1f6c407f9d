"""One step of gradient descent on a network, as a TensorFlow graph."""

from collections.abc import Callable, Sequence
from weakref import WeakKeyDictionary

import keras
import numpy as np
import tensorflow as tf

from sswe.labels.targets import Targets
from sswe.networks.fast import Backward, FastPath
from sswe.networks.network import Batch, Network

BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-7

_learners: WeakKeyDictionary[Network, dict[bool, "Learner"]] = WeakKeyDictionary()


class Learner:
    """Holds the optimiser's state. If `frozen`, the embedding gets no gradient."""

    def __init__(self, network: Network, frozen: bool) -> None:
        self._encoder, self._head, self._frozen = network.encoder, network.head, frozen
        self._fast_path, self._questions = network.fast_path, network.architecture.classes - 1
        self._embedding = network.embedding.value
        trainable = [*self._encoder.trainable_variables, *self._head.trainable_variables]
        self._weights = [variable.value for variable in trainable]
        learned = self._weights if frozen else [*self._weights, self._embedding]
        self._means = [tf.Variable(tf.zeros(weight.shape)) for weight in learned]
        self._squares = [tf.Variable(tf.zeros(weight.shape)) for weight in learned]
        self._state = [*network.variables, *self._means, *self._squares]
        integers = [tf.TensorSpec([None] * rank, tf.int32) for rank in (1, 2, 1)]
        floats = [tf.TensorSpec([None] * rank) for rank in (2, 2, 2, 2, 0, 0, 0)]
        graph = tf.function(self._step, autograph=False)
        self._graph = graph.get_concrete_function(*integers, *floats)

    @classmethod
    def fresh(cls, network: Network, frozen: bool) -> "Learner":
        """A learner with no memory of earlier steps. Its graph is traced once a network."""
        learners = _learners.setdefault(network, {})
        if frozen not in learners:
            learners[frozen] = cls(network, frozen)
        learner = learners[frozen]
        for moment in learner._means + learner._squares:
            moment.assign(tf.zeros(moment.shape))
        return learner

    def get_state(self) -> list[np.ndarray]:
        """The network's weights, then the optimiser's."""
        return [variable.numpy() for variable in self._state]

    def set_state(self, state: Sequence[np.ndarray]) -> None:
        for variable, value in zip(self._state, state, strict=True):
            variable.assign(value)

    def step(
        self,
        batch: Batch,
        targets: Targets,
        dropout: np.ndarray,
        noise: np.ndarray,
        *,
        number: int,
        rate: float,
        embedding_rate: float,
    ) -> float:
        """Takes the step `number`, counted from 1, and returns the weighted loss, extras aside."""
        asked = slice(self._head.output.shape[1])
        answers, weights = targets.answers[:, asked], targets.weights[:, asked]
        floats = (answers, weights, dropout, noise, number, rate, embedding_rate)
        arguments = [np.asarray(a, np.int32) for a in batch]
        arguments += [np.asarray(a, np.float32) for a in floats]
        return float(self._graph(*map(tf.constant, arguments)))

    def _step(
        self,
        words: tf.Tensor,
        ids: tf.Tensor,
        lengths: tf.Tensor,
        targets: tf.Tensor,
        weights: tf.Tensor,
        dropout: tf.Tensor,
        noise: tf.Tensor,
        number: tf.Tensor,
        rate: tf.Tensor,
        embedding_rate: tf.Tensor,
    ) -> tf.Tensor:
        rows = tf.gather(self._embedding, words)
        sources = self._weights if self._frozen else [*self._weights, rows]
        with tf.GradientTape() as tape:
            tape.watch(sources)
            features = self._encode(tf.pad(rows + noise, [(1, 0), (0, 0)]), ids, lengths)
            logits = self._head(features * dropout)
            losses = weights * tf.nn.sigmoid_cross_entropy_with_logits(targets, logits)
            loss = tf.reduce_mean(tf.reduce_sum(losses, 1)) + sum(self._encoder.losses)
        gradients = tape.gradient(loss, sources, unconnected_gradients="zero")
        gradients = [tf.convert_to_tensor(gradient) for gradient in gradients]

        rate = corrected_rate(rate, number)
        for gradient, *state in zip(
            gradients, self._weights, self._means, self._squares, strict=False
        ):
            for variable, value in zip(state, update(gradient, rate, *state), strict=True):
                variable.assign(value)
        if not self._frozen:
            moments = [self._means[-1], self._squares[-1]]
            old = [rows, *(tf.gather(moment, words) for moment in moments)]
            new = update(gradients[-1], rate * embedding_rate, *old)
            for variable, value in zip([self._embedding, *moments], new, strict=True):
                variable.scatter_update(tf.IndexedSlices(value, words))
        return tf.reduce_sum(losses[:, : self._questions])

    def _encode(self, table: tf.Tensor, ids: tf.Tensor, lengths: tf.Tensor) -> tf.Tensor:
        if self._fast_path:
            return as_operation(self._fast_path, self._encoder, self._frozen, table, ids, lengths)
        mask = tf.sequence_mask(lengths, tf.shape(ids)[1])
        return self._encoder([tf.gather(table, ids), mask], training=True)


def as_operation(
    encode: FastPath,
    encoder: keras.Model,
    frozen: bool,
    table: tf.Tensor,
    ids: tf.Tensor,
    lengths: tf.Tensor,
) -> tf.Tensor:
    """`encoder`'s output for `table[ids]`, as a differentiable operation that runs `encode`."""
    pending: list[Backward] = []

    def forward(ids: np.ndarray, lengths: np.ndarray, *inputs: np.ndarray) -> np.ndarray:
        features, backward = encode(inputs[:-1], inputs[-1], ids, lengths)
        pending[:] = [backward]
        return features

    def backward(d_features: np.ndarray) -> list[np.ndarray]:
        return pending.pop()(d_features, frozen)

    @tf.custom_gradient
    def operation(*inputs: tf.Tensor) -> tuple[tf.Tensor, Callable[..., list[tf.Tensor]]]:
        def gradients(d_features: tf.Tensor) -> list[tf.Tensor]:
            values = tf.numpy_function(backward, [d_features], [tf.float32] * len(inputs))
            return [tf.ensure_shape(d, x.shape) for d, x in zip(values, inputs, strict=True)]

        features = tf.numpy_function(forward, [ids, lengths, *inputs], tf.float32)
        return tf.ensure_shape(features, encoder.output.shape), gradients

    return operation(*(tf.convert_to_tensor(weight.value) for weight in encoder.weights), table)


def corrected_rate(rate: tf.Tensor, step: tf.Tensor) -> tf.Tensor:
    """The learning rate of a step, counted from 1, with Adam's bias correction."""
    return rate * tf.sqrt(1 - BETA_2**step) / (1 - BETA_1**step)


def update(
    gradient: tf.Tensor, rate: tf.Tensor, value: tf.Tensor, mean: tf.Tensor, square: tf.Tensor
) -> list[tf.Tensor]:
    """The next value, and the next moving averages of the gradient and of its square."""
    mean = BETA_1 * mean + (1 - BETA_1) * gradient
    square = BETA_2 * square + (1 - BETA_2) * tf.square(gradient)
    return [value - rate * mean / (tf.sqrt(square) + EPSILON), mean, square]
