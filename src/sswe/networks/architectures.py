"""The paper's encoders, in Keras that runs on any backend.

A builder takes `vectors` (batch, time, dim) and `mask` (batch, time) and returns features
(batch, n). Texts are padded on the right with zero vectors, and each has at least one position.
"""

import runpy
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from keras import KerasTensor, layers, ops

from sswe.errors import InputError

Builder = Callable[..., KerasTensor]
Pooling = Literal["last", "avg", "max"]

# Keras warns that a recurrent layer drops its mask, even if the next layer is given it by hand.
warnings.filterwarnings(
    "ignore", r"Layer .* \(of type (Bidirectional|LSTM|GRU)\) was passed .* mask"
)


def cnn(
    vectors: KerasTensor,
    mask: KerasTensor,
    filters: int,
    widths: Sequence[int],
    summed: bool = False,
) -> KerasTensor:
    """Parallel convolutions, each followed by its maximum over the text.

    A maximum cannot count, so `summed` adds the vectors' sum, over the root of their number.
    """
    # A keras.json may make channels_first the default.
    options = {"padding": "same", "activation": "relu", "data_format": "channels_last"}
    maps = [layers.Conv1D(filters, width, **options)(vectors) for width in widths]
    maxima = masked_max(ops.concatenate(maps, axis=-1), mask)
    if not summed:
        return maxima
    roots = ops.sqrt(ops.sum(ops.cast(mask, vectors.dtype), axis=1, keepdims=True))
    return ops.concatenate([maxima, roots * masked_mean(vectors, mask)], axis=-1)


def rnn(
    vectors: KerasTensor, mask: KerasTensor, units: int, layers: int, pooling: Pooling
) -> KerasTensor:
    """Stacked bidirectional LSTMs. "last" is the final state of each direction."""
    for _ in range(layers - 1):
        vectors = _bilstm(vectors, mask, units, return_sequences=True)
    if pooling == "last":
        return _bilstm(vectors, mask, units, return_sequences=False)
    pool = {"avg": masked_mean, "max": masked_max}[pooling]
    return pool(_bilstm(vectors, mask, units, return_sequences=True), mask)


def _bilstm(x: KerasTensor, mask: KerasTensor, units: int, return_sequences: bool) -> KerasTensor:
    return layers.Bidirectional(layers.LSTM(units, return_sequences=return_sequences))(x, mask=mask)


def masked_max(x: KerasTensor, mask: KerasTensor) -> KerasTensor:
    """The maximum over time, padding left out."""
    return ops.max(ops.where(ops.expand_dims(mask, -1), x, float("-inf")), axis=1)


def masked_mean(x: KerasTensor, mask: KerasTensor) -> KerasTensor:
    """The mean over time, padding left out."""
    weights = ops.expand_dims(ops.cast(mask, x.dtype), -1)
    return ops.sum(x * weights, axis=1) / ops.sum(weights, axis=1)


BUILT_IN: dict[str, Builder] = {"cnn": cnn, "rnn": rnn}


def find_builder(name: str) -> Builder:
    """The built-in builder of that name, or the one at `path/to/file.py:function`."""
    if name in BUILT_IN:
        return BUILT_IN[name]
    path, _, function = name.rpartition(":")
    if not Path(path).is_file():
        raise InputError(
            f"No builder '{name}': give {', '.join(BUILT_IN)}, or an existing file and "
            "a function in it, as in path/to/file.py:build."
        )
    builder = runpy.run_path(path).get(function)
    if not callable(builder):
        raise InputError(f"{path} defines no function '{function}'. Check the builder's name.")
    return builder
