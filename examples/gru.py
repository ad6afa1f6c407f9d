"""An architecture of one's own: a bidirectional GRU, pooled by its maximum.

sswe:
  architectures: [{name: gru, builder: examples/gru.py:build, options: {units: 64}}]
"""

from keras import KerasTensor, layers

from sswe.networks.architectures import masked_max


def build(vectors: KerasTensor, mask: KerasTensor, units: int) -> KerasTensor:
    states = layers.Bidirectional(layers.GRU(units, return_sequences=True))(vectors, mask=mask)
    return masked_max(states, mask)
