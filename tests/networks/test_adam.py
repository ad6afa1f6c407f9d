import keras
import numpy as np
import tensorflow as tf

from sswe.networks import learner as adam


def test_the_update_is_that_of_keras():
    variable, optimizer = keras.Variable(np.ones(4, np.float32)), keras.optimizers.Adam(0.01)
    state = [tf.ones(4), tf.zeros(4), tf.zeros(4)]
    for step, gradient in enumerate(tf.random.stateless_normal((5, 4), (0, 0)), start=1):
        optimizer.apply([gradient], [variable])
        state = adam.update(gradient, adam.corrected_rate(0.01, tf.cast(step, tf.float32)), *state)
    np.testing.assert_allclose(state[0], variable.numpy(), rtol=1e-6)
