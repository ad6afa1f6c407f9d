"""The CNN: filters are applied once per distinct word, and only maxima pass a gradient back."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from scipy import sparse

from sswe.networks.fast import Backward, compiled, workers


def encode(
    weights: Sequence[np.ndarray],
    table: np.ndarray,
    ids: np.ndarray,
    lengths: np.ndarray,
    filters: int,
    widths: Sequence[int],
    summed: bool = False,
) -> tuple[np.ndarray, Backward]:
    branches = workers.map(partial(_branch, table, ids, lengths), weights[::2], weights[1::2])
    if summed:
        branches.append(_sum(table, ids, lengths))

    def backward(d_features: np.ndarray, frozen: bool) -> list[np.ndarray]:
        parts = np.split(d_features, filters * np.arange(1, len(branches)), axis=1)
        results = workers.map(lambda branch, d: branch[1](d, frozen), branches, parts)
        d_table = results[0].pop()
        for result in results[1:]:
            d_table += result.pop()
        return [*(gradient for result in results for gradient in result), d_table]

    return np.hstack([features for features, _ in branches]), backward


def _sum(table: np.ndarray, ids: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, Backward]:
    shares = (lengths.astype(np.float32) ** -0.5).repeat(ids.shape[1])
    offsets = np.arange(0, ids.size + 1, ids.shape[1])
    bags = sparse.csr_array((shares, ids.ravel(), offsets), (len(ids), len(table)))
    return bags @ table, lambda d_sums, frozen: [bags.T @ (d_sums * (not frozen))]


def _branch(
    table: np.ndarray, ids: np.ndarray, lengths: np.ndarray, kernel: np.ndarray, bias: np.ndarray
) -> tuple[np.ndarray, Backward]:
    """One convolution, its ReLU and its maximum."""
    width, dimension, filters = kernel.shape
    # With the taps reversed, a word's shares are in the order of the windows that hold it.
    shares = table @ np.hstack(list(kernel[::-1]))
    maxima = np.full((len(ids), filters), -np.inf, np.float32)
    positions = np.zeros(maxima.shape, np.int32)
    _best_windows(shares, ids, lengths, maxima, positions)
    features = np.maximum(maxima + bias, 0)

    def backward(d_features: np.ndarray, frozen: bool) -> list[np.ndarray]:
        d_maxima = d_features * (features > 0)
        rows = np.ascontiguousarray(kernel.reshape(-1, filters).T)
        d_rows, d_table = np.zeros_like(rows), np.zeros_like(table)
        _spread(d_maxima, positions, table, ids, lengths, rows, frozen, d_rows, d_table)
        return [d_rows.T.reshape(width, dimension, filters), d_maxima.sum(axis=0), d_table]

    return features, backward


@compiled
def _best_windows(
    shares: np.ndarray,
    ids: np.ndarray,
    lengths: np.ndarray,
    maxima: np.ndarray,
    positions: np.ndarray,
) -> None:
    filters = maxima.shape[1]
    width = shares.shape[1] // filters
    sums = np.empty((ids.shape[1] + width - 1) * filters, np.float32)
    for text in range(len(ids)):
        sums[: (lengths[text] + width - 1) * filters] = 0
        for t in range(lengths[text]):
            _add(sums[t * filters :], shares[ids[text, t]], np.float32(1))
        best, where = maxima[text], positions[text]
        for t in range(lengths[text]):
            window = sums[(t + width // 2) * filters :]
            for f in range(filters):
                value, old, position = window[f], best[f], where[f]
                where[f] = np.int32(t) if value > old else position
                best[f] = max(value, old)


@compiled
def _spread(
    d_maxima: np.ndarray,
    positions: np.ndarray,
    table: np.ndarray,
    ids: np.ndarray,
    lengths: np.ndarray,
    rows: np.ndarray,
    frozen: bool,
    d_rows: np.ndarray,
    d_table: np.ndarray,
) -> None:
    """Adds each maximum's gradient to its filter, a row of `rows`, and to its window's words."""
    dimension = table.shape[1]
    width = rows.shape[1] // dimension
    left = (width - 1) // 2
    # A text's padded vectors lie end to end, which makes each window one run of memory.
    vectors = np.empty((ids.shape[1] + width - 1) * dimension, np.float32)
    d_vectors = np.empty_like(vectors)
    for text in range(len(ids)):
        size = (lengths[text] + width - 1) * dimension
        vectors[:size] = 0
        d_vectors[:size] = 0
        for t in range(lengths[text]):
            _add(vectors[(t + left) * dimension :], table[ids[text, t]], np.float32(1))
        for f in range(len(rows)):
            gradient, start = d_maxima[text, f], positions[text, f] * dimension
            if gradient != 0:
                _add(d_rows[f], vectors[start:], gradient)
                if not frozen:
                    _add(d_vectors[start:], rows[f], gradient)
        if not frozen:
            for t in range(lengths[text]):
                _add(d_table[ids[text, t]], d_vectors[(t + left) * dimension :], np.float32(1))


@compiled
def _add(target: np.ndarray, source: np.ndarray, factor: np.float32) -> None:
    """`target += factor * source`, as far as the shorter one reaches."""
    for i in range(min(len(target), len(source))):
        target[i] += factor * source[i]
