"""Adam as a pure function, since Keras's optimiser rewrites a whole embedding at every step."""

import tensorflow as tf

BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-7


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
