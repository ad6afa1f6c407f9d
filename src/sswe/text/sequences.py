"""Texts as runs of integer ids, held in two flat arrays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

CACHED_TOKENS = 1024  # The vectors of as many stay in the processor's cache.
INFERENCE_TOKENS = 16_384


def running(terms: np.ndarray) -> np.ndarray:
    """The sum before each term, and then that of them all."""
    sums = np.zeros(len(terms) + 1, terms.dtype if terms.itemsize == 8 else np.int64)
    terms.cumsum(out=sums[1:])
    return sums


@dataclass(frozen=True)
class Sequences:
    """Text `i` is `ids[offsets[i]:offsets[i + 1]]`. An id is a 0-based index into a word list."""

    ids: np.ndarray
    offsets: np.ndarray

    @classmethod
    def from_lengths(cls, ids: ArrayLike, lengths: ArrayLike) -> Self:
        return cls(np.asarray(ids, np.int32), running(np.asarray(lengths, np.int64)))

    @classmethod
    def from_lists(cls, texts: Sequence[Sequence[int]]) -> Self:
        return cls.from_lengths([i for text in texts for i in text], [len(t) for t in texts])

    @classmethod
    def concatenate(cls, parts: Sequence[Self]) -> Self:
        ids = np.concatenate([part.ids for part in parts])
        return cls.from_lengths(ids, np.concatenate([part.lengths for part in parts]))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def lengths(self) -> np.ndarray:
        return self.offsets[1:] - self.offsets[:-1]

    @cached_property
    def rows(self) -> np.ndarray:
        """For each token, the text that it belongs to."""
        return np.arange(len(self)).repeat(self.lengths)

    @property
    def positions(self) -> np.ndarray:
        """For each token, its place in its text."""
        return np.arange(len(self.ids)) - self.offsets[:-1].repeat(self.lengths)

    def take(self, rows: np.ndarray, max_tokens: int | None = None) -> Self:
        """The texts at `rows`, each cut after `max_tokens`."""
        starts = self.offsets[rows]
        lengths = self.offsets[rows + 1] - starts
        if max_tokens is not None:
            lengths = np.minimum(lengths, max_tokens)
        offsets = running(lengths)
        index = (starts - offsets[:-1]).repeat(lengths)
        index += np.arange(offsets[-1])
        return type(self)(self.ids.take(index), offsets)

    def keep(self, tokens: np.ndarray) -> Self:
        """The same texts with only the tokens that the boolean mask marks."""
        kept = tokens.nonzero()[0]
        return type(self)(self.ids.take(kept), kept.searchsorted(self.offsets))

    def recode(self, table: np.ndarray) -> Self:
        """Each id replaced by `table[id]`, and dropped where that is negative."""
        ids = table.astype(np.int32, copy=False)[self.ids]
        return type(self)(ids, self.offsets).keep(ids >= 0)

    def expanded(self, parts: Self) -> Self:
        """Each id replaced by that sequence of `parts`."""
        flat = parts.take(self.ids)
        return type(self)(flat.ids, flat.offsets[self.offsets])

    def windows(self, most: int) -> tuple[Self, np.ndarray]:
        """Each text cut evenly into the fewest windows of `most` tokens, and each window's text."""
        counts = -(-self.lengths // most)
        parts = type(self).from_lengths(np.zeros(counts.sum()), counts)
        owners = parts.rows
        starts = self.offsets[owners] + self.lengths[owners] * parts.positions // counts[owners]
        return type(self)(self.ids, np.append(starts, len(self.ids))), owners

    def sum(self, values: np.ndarray) -> np.ndarray:
        """For each text, the sum of `values[id]` over its tokens."""
        return np.bincount(self.rows, values[self.ids], len(self))

    @cached_property
    def by_length(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """Rows of texts of one length, a few at a time, and a matrix of their ids.

        Empty texts are left out.
        """
        if len(self) == 1 and len(self.ids):  # Which speeds one text a call.
            return [(np.zeros(1, int), self.ids[None])]
        order, bounds = self.lengths.argsort(), np.bincount(self.lengths).cumsum().tolist()
        groups = []
        for length, (first, last) in enumerate(pairwise(bounds), 1):
            for start in range(first, last, size := max(CACHED_TOKENS // length, 1)):
                rows = order[start : min(start + size, last)]
                groups.append((rows, self.ids[self.offsets[rows, None] + np.arange(length)]))
        return groups

    def totals(self, table: Any) -> np.ndarray:
        """For each text, the sum of the rows `table[id]`."""
        sums = np.zeros((len(self), table.shape[1]), table[:0].dtype)
        for rows, ids in self.by_length:
            sums[rows] = table[ids.T].sum(axis=0)
        return sums

    def means(self, table: np.ndarray) -> np.ndarray:
        """Each text's mean of the rows `table[id]`, or zeros if it is empty."""
        return self.totals(table) / np.maximum(self.lengths, 1).astype(np.float32)[:, None]

    def padded(self) -> np.ndarray:
        """A matrix of `id + 1`, right-padded with 0, at least one column wide."""
        lengths = self.lengths
        matrix = np.zeros((len(self), lengths.max(initial=1)), np.int32)
        matrix[np.arange(matrix.shape[1]) < lengths[:, None]] = self.ids + 1
        return matrix


def inference_batches(lengths: np.ndarray, tokens: int = INFERENCE_TOKENS) -> Iterator[np.ndarray]:
    """Rows, longest first, in batches of bounded padded size. A longer text goes alone."""
    rows = np.argsort(-lengths, kind="stable")
    while len(rows):
        size = max(tokens // max(lengths[rows[0]], 1), 1)
        yield rows[:size]
        rows = rows[size:]
