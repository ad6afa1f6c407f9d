"""The stacked BiLSTM on packed texts, with its first projection once per distinct word."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

import numpy as np

from sswe.networks.architectures import Pooling
from sswe.networks.fast import Backward, compiled, recurrence, workers


class Packing(NamedTuple):
    """Texts, longest first, laid out as all first tokens, then all second tokens, and so on."""

    lengths: np.ndarray
    texts: np.ndarray  # For each token, its text.
    times: np.ndarray  # For each token, its place in that text.
    spans: np.ndarray  # For each time step, the start and stop of its tokens.

    @classmethod
    def of(cls, lengths: np.ndarray) -> Self:
        present = np.arange(lengths[0])[:, None] < lengths
        times, texts = np.nonzero(present)
        counts = present.sum(axis=1)
        stops = counts.cumsum()
        return cls(lengths, texts.copy(), times, np.column_stack([stops - counts, stops]))


def encode(
    weights: Sequence[np.ndarray],
    table: np.ndarray,
    ids: np.ndarray,
    lengths: np.ndarray,
    units: int,
    layers: int,
    pooling: Pooling,
) -> tuple[np.ndarray, Backward]:
    # A slice a thread, dealt like cards, so that each is sorted and all take equally long.
    order = np.argsort(-lengths, kind="stable")
    slices = [order[i :: workers.count] for i in range(min(workers.count, len(order)))]
    parts = workers.map(lambda s: _slice(weights, table, ids[s], lengths[s], pooling), slices)
    features = np.empty((len(ids), 2 * units), np.float32)
    for rows, (values, _, _) in zip(slices, parts, strict=True):
        features[rows] = values

    def backward(d_features: np.ndarray, frozen: bool) -> list[np.ndarray]:
        results = workers.map(lambda rows, part: part[2](d_features[rows], frozen), slices, parts)
        d_table = np.zeros_like(table)
        for (_, words, _), result in zip(parts, results, strict=True):
            _add_rows(d_table, words, result.pop())
        return [*(sum(rest, first) for first, *rest in zip(*results, strict=True)), d_table]

    return features, backward


def _slice(
    weights: Sequence[np.ndarray],
    table: np.ndarray,
    ids: np.ndarray,
    lengths: np.ndarray,
    pooling: Pooling,
) -> tuple[np.ndarray, np.ndarray, Backward]:
    """The features, the rows of `table` that were read, and a gradient that ends with theirs."""
    packing = Packing.of(lengths)
    words, tokens = np.unique(ids[packing.texts, packing.times], return_inverse=True)
    x, layers = table[words], []
    for first in range(0, len(weights), 6):
        x, layer = _layer(weights[first : first + 6], x, None if first else tokens, packing)
        layers.append(layer)
    features, unpool = _pool(x, packing, pooling)

    def backward(d_features: np.ndarray, frozen: bool) -> list[np.ndarray]:
        gradients: list[np.ndarray] = []
        d_x = unpool(d_features)
        while layers:
            layer = layers.pop()
            *d_weights, d_x = layer(d_x, frozen and not layers)
            gradients = d_weights + gradients
        return [*gradients, d_x]

    return features, words, backward


def _layer(
    weights: Sequence[np.ndarray], x: np.ndarray, tokens: np.ndarray | None, packing: Packing
) -> tuple[np.ndarray, Backward]:
    """Both directions. The input is `x[tokens]`, or `x` itself."""
    size, texts, units = len(packing.texts), len(packing.lengths), len(weights[1])
    outputs = np.empty((size, 2, units), np.float32)
    sides = []
    for side, spans in enumerate([packing.spans, packing.spans[::-1].copy()]):
        kernel, recurrent, bias = weights[3 * side : 3 * side + 3]
        gates = x @ kernel if tokens is None else (x @ kernel).take(tokens, axis=0)
        h, c = np.empty((2, size, units), np.float32)
        recurrence.forward(gates, recurrent, bias, spans, texts, outputs, side, h, c)
        sides.append((kernel, recurrent, spans, gates, h, c))

    def backward(d_outputs: np.ndarray, frozen: bool) -> list[np.ndarray]:
        d_outputs = d_outputs.reshape(size, 2, units)
        gradients, d_x = [], np.zeros_like(x)
        for side, (kernel, recurrent, spans, gates, h, c) in enumerate(sides):
            recurrence.backward(gates, recurrent.T.copy(), spans, texts, d_outputs, side, c)
            d_projected = gates if tokens is None else _sum_by(tokens, gates, len(x))
            gradients += [x.T @ d_projected, h.T @ gates, d_projected.sum(axis=0)]
            if not frozen:
                d_x += d_projected @ kernel.T
        return [*gradients, d_x]

    return outputs.reshape(size, -1), backward


def _pool(
    x: np.ndarray, packing: Packing, pooling: Pooling
) -> tuple[np.ndarray, Callable[[np.ndarray], np.ndarray]]:
    """The features, and the function from their gradient to that of `x`."""
    lengths, texts, _, spans = packing
    if pooling == "avg":
        counts = lengths[:, None].astype(np.float32)
        return _sum_by(texts, x, len(lengths)) / counts, lambda d: (d / counts).take(texts, axis=0)

    # Both other poolings pick one token for each feature. Text i's first token is token i.
    picks = np.arange(len(lengths), dtype=np.int32)[:, None].repeat(x.shape[1], axis=1)
    if pooling == "last":
        picks[:, : x.shape[1] // 2] += spans[lengths - 1, :1]
    else:
        _pick_maxima(x, texts, x[: len(lengths)].copy(), picks)

    def unpool(d_features: np.ndarray) -> np.ndarray:
        d_x = np.zeros_like(x)
        np.put_along_axis(d_x, picks, d_features, axis=0)
        return d_x

    return np.take_along_axis(x, picks, axis=0), unpool


def _sum_by(groups: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    sums = np.zeros((count, values.shape[1]), np.float32)
    _add_rows(sums, groups, values)
    return sums


@compiled
def _add_rows(target: np.ndarray, rows: np.ndarray, values: np.ndarray) -> None:
    for i in range(len(rows)):
        row = rows[i]
        for j in range(values.shape[1]):
            target[row, j] += values[i, j]


@compiled
def _pick_maxima(x: np.ndarray, texts: np.ndarray, maxima: np.ndarray, picks: np.ndarray) -> None:
    for token in range(len(texts)):
        text = texts[token]
        for j in range(x.shape[1]):
            value, old, pick = x[token, j], maxima[text, j], picks[text, j]
            picks[text, j] = np.int32(token) if value > old else pick
            maxima[text, j] = max(value, old)
