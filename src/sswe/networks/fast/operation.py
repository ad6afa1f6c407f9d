"""A fast path as a differentiable operation in a TensorFlow graph."""

from collections.abc import Callable

import keras
import numpy as np
import tensorflow as tf

from sswe.networks.fast import Backward, FastPath


def as_operation(
    encode: FastPath,
    encoder: keras.Model,
    frozen: bool,
    table: tf.Tensor,
    ids: tf.Tensor,
    lengths: tf.Tensor,
) -> tf.Tensor:
    """What `encoder` gives for `table[ids]`, worked out by `encode` from the same variables."""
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
