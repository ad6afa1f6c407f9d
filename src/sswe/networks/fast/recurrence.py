"""One direction of an LSTM through time, and back, with the gate arithmetic fused.

Tokens are packed by time step: `spans` gives each step's (start, stop) in the order of reading.
Texts are sorted longest first, so a step of n tokens belongs to the first n texts.
"""

import numpy as np

from sswe.networks.fast import compiled

HALF, ONE = np.float32(0.5), np.float32(1)

# The rational approximation of tanh that Eigen, and so TensorFlow, uses. Unlike the C library's
# function it compiles to vector code, and it is as exact as a float32.
LIMIT = np.float32(7.90531110763549805)
_ODD = [
    -2.76076847742355e-16,
    2.00018790482477e-13,
    -8.60467152213735e-11,
    5.12229709037114e-08,
    1.48572235717979e-05,
    6.37261928875436e-04,
    4.89352455891786e-03,
]
_EVEN = [1.19825839466702e-06, 1.18534705686654e-04, 2.26843463243900e-03, 4.89352518554385e-03]
NUMERATOR, DENOMINATOR = tuple(map(np.float32, _ODD)), tuple(map(np.float32, _EVEN))


@compiled
def tanh(x: np.float32) -> np.float32:
    x = min(max(x, -LIMIT), LIMIT)
    p, q, s = NUMERATOR, DENOMINATOR, x * x
    odd = (((((p[0] * s + p[1]) * s + p[2]) * s + p[3]) * s + p[4]) * s + p[5]) * s + p[6]
    return x * odd / (((q[0] * s + q[1]) * s + q[2]) * s + q[3])


@compiled
def forward(
    gates: np.ndarray,
    recurrent: np.ndarray,
    bias: np.ndarray,
    spans: np.ndarray,
    texts: int,
    outputs: np.ndarray,
    side: int,
    h_before: np.ndarray,
    c_before: np.ndarray,
) -> None:
    """Turns `gates` from the inputs' projections into activations, in Keras's order: i, f, g, o.

    Fills `outputs[:, side]`, and the state that each token found.
    """
    units = len(recurrent)
    h, c = np.zeros((texts, units), np.float32), np.zeros((texts, units), np.float32)
    feedback = np.empty((texts, 4 * units), np.float32)
    # sigmoid(x) = tanh(x / 2) / 2 + 1 / 2, so one loop serves all four gates.
    scale = np.full(4 * units, HALF)
    scale[2 * units : 3 * units] = ONE
    by_gate = gates.reshape(len(gates), 4, units)
    for step in range(len(spans)):
        start, count = spans[step, 0], spans[step, 1] - spans[step, 0]
        np.dot(h[:count], recurrent, feedback[:count])
        for text in range(count):
            token = start + text
            for j in range(4 * units):
                x = gates[token, j] + feedback[text, j] + bias[j]
                gates[token, j] = tanh(x * scale[j]) * scale[j] + (ONE - scale[j])
            z = by_gate[token]
            for j in range(units):
                c_before[token, j] = c[text, j]
                c[text, j] = z[1, j] * c[text, j] + z[0, j] * z[2, j]
            for j in range(units):
                h_before[token, j] = h[text, j]
                h[text, j] = outputs[token, side, j] = z[3, j] * tanh(c[text, j])


@compiled
def backward(
    gates: np.ndarray,
    transposed: np.ndarray,
    spans: np.ndarray,
    texts: int,
    d_outputs: np.ndarray,
    side: int,
    c_before: np.ndarray,
) -> None:
    """Turns `gates` from activations into the gradient of the inputs' projections."""
    units = transposed.shape[1]
    d_h, d_c = np.zeros((texts, units), np.float32), np.zeros((texts, units), np.float32)
    by_gate = gates.reshape(len(gates), 4, units)
    for step in range(len(spans) - 1, -1, -1):
        start, count = spans[step, 0], spans[step, 1] - spans[step, 0]
        for text in range(count):
            token = start + text
            z = by_gate[token]
            for j in range(units):
                i, f, g, o, c = z[0, j], z[1, j], z[2, j], z[3, j], c_before[token, j]
                squashed = tanh(f * c + i * g)
                d_output = d_h[text, j] + d_outputs[token, side, j]
                d_cell = d_c[text, j] + d_output * o * (ONE - squashed * squashed)
                d_c[text, j] = d_cell * f
                z[0, j] = d_cell * g * i * (ONE - i)
                z[1, j] = d_cell * c * f * (ONE - f)
                z[2, j] = d_cell * i * (ONE - g * g)
                z[3, j] = d_output * squashed * o * (ONE - o)
        np.dot(gates[start : start + count], transposed, d_h[:count])
