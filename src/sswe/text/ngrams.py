"""Word and character n-grams as TF-IDF features. An n-gram is known by a 64-bit hash."""

from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np
from scipy import sparse

from sswe.text.keys import scramble
from sswe.text.sequences import Sequences, running
from sswe.text.tokens import Tokens

Unit = Literal["word", "char"]

SHORTEST = {"word": 1, "char": 2}


def _windows(sequences: Sequences, values: np.ndarray, sizes: range) -> list[np.ndarray]:
    """Every run of `values` within one sequence: where it starts, its hash and its size."""
    room = np.repeat(sequences.offsets[1:], sequences.lengths) - np.arange(len(values))
    starts, keys = np.arange(len(values)), np.zeros(len(values), np.uint64)
    found = []
    for size in range(1, sizes.stop):
        fits = room[starts] >= size
        starts = starts[fits]
        keys = scramble(keys[fits] + values[starts + size - 1])
        if size in sizes:
            found.append((starts, keys, np.full(len(keys), size, np.int16)))
    return [np.concatenate(parts) for parts in zip(*found, strict=True)]


def occurrences(tokens: Tokens, unit: Unit, longest: int) -> tuple[np.ndarray, ...]:
    """Each n-gram's row, hash and size. A row is a text, or for characters a distinct word."""
    letters = tokens.letters
    sequences, values = letters, letters.ids.astype(np.uint64)
    if unit == "word":
        terms = scramble(values + (letters.positions.astype(np.uint64) << np.uint64(32)))
        sequences = tokens.sequences
        values = np.diff(running(terms)[letters.offsets])[sequences.ids]
    starts, keys, sizes = _windows(sequences, values, range(SHORTEST[unit], longest + 1))
    return sequences.rows[starts], keys, sizes


def look_up(vocabulary: np.ndarray, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each key's place in the sorted `vocabulary`, and whether it is there at all."""
    order, columns = np.argsort(keys), np.empty(len(keys), np.intp)
    columns[order] = vocabulary.searchsorted(keys[order])  # In order, which suits the cache.
    known = columns < len(vocabulary)
    known[known] = vocabulary[columns[known]] == keys[known]
    return columns, known


def bag(sequences: Sequences, width: int) -> sparse.csr_array:
    """How often each text holds each id."""
    ones = np.ones(len(sequences.ids), np.float32)
    # Copied, since SciPy sorts a matrix's indices in place.
    parts = (ones, sequences.ids, sequences.offsets)
    return sparse.csr_array(parts, (len(sequences), width), copy=True)


def mean_rows(table: np.ndarray, sequences: Sequences) -> np.ndarray:
    """Each text's mean of `table[id]`, or zeros if it is empty."""
    counts = np.maximum(sequences.lengths, 1).astype(np.float32)
    return bag(sequences, len(table)) @ table / counts[:, None]


def _count(
    tokens: Tokens, unit: Unit, rows: np.ndarray, columns: np.ndarray, width: int
) -> sparse.csr_array:
    height = len(tokens) if unit == "word" else len(tokens.words)
    counts = sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), (height, width))
    # Character n-grams are worked out once for each distinct word.
    return counts if unit == "word" else bag(tokens.sequences, height) @ counts


def _weigh(counts: sparse.csr_array, idf: np.ndarray) -> sparse.csr_array:
    """Sublinear TF-IDF, with each row of unit length."""
    values = (1 + np.log(counts.data)) * idf[counts.indices]
    rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    values /= np.sqrt(np.bincount(rows, values**2)).astype(np.float32)[rows]
    return sparse.csr_array((values, counts.indices, counts.indptr), counts.shape)


@dataclass(frozen=True)
class Tfidf:
    """A fitted vocabulary of n-grams. `keys` is sorted."""

    unit: Unit
    longest: int
    keys: np.ndarray
    idf: np.ndarray

    def __call__(self, tokens: Tokens) -> sparse.csr_array:
        rows, keys, _ = occurrences(tokens, self.unit, self.longest)
        columns, known = look_up(self.keys, keys)
        counts = _count(tokens, self.unit, rows[known], columns[known], len(self.keys))
        return _weigh(counts, self.idf)


@dataclass(frozen=True)
class Counts:
    """All the n-grams of some texts, counted once for every size and fold that is tried."""

    unit: Unit
    keys: np.ndarray
    sizes: np.ndarray
    matrix: sparse.csr_array

    @classmethod
    def of(cls, tokens: Tokens, unit: Unit, longest: int) -> Self:
        rows, keys, sizes = occurrences(tokens, unit, longest)
        keys, first, columns = np.unique(keys, return_index=True, return_inverse=True)
        return cls(unit, keys, sizes[first], _count(tokens, unit, rows, columns, len(keys)))

    def fit(
        self, rows: np.ndarray, longest: int, most: int | None = None
    ) -> tuple[Tfidf, sparse.csr_array]:
        """The vocabulary and IDF of the texts at `rows` alone, and every text's features."""
        texts = np.bincount(self.matrix[rows].indices, minlength=len(self.keys))
        columns = np.flatnonzero((texts > 0) & (self.sizes <= longest))
        if most is not None:
            columns = np.sort(columns[np.argsort(-texts[columns], kind="stable")[:most]])
        idf = (np.log((1 + len(rows)) / (1 + texts[columns])) + 1).astype(np.float32)
        tfidf = Tfidf(self.unit, longest, self.keys[columns], idf)
        return tfidf, _weigh(self.matrix[:, columns], idf)


@dataclass(frozen=True)
class Scaler:
    """Standardises dense features, then makes them half as strong as a block of n-grams."""

    mean: np.ndarray
    scale: np.ndarray

    @classmethod
    def fit(cls, block: np.ndarray) -> Self:
        deviation = block.std(axis=0)
        deviation[deviation < 1e-9] = 1
        return cls(block.mean(axis=0), deviation * np.sqrt(2 * block.shape[1]))

    def __call__(self, block: np.ndarray) -> np.ndarray:
        return ((block - self.mean) / self.scale).astype(np.float32)


def join(blocks: list[Any]) -> Any:
    if not any(map(sparse.issparse, blocks)):
        return np.hstack(blocks)
    joined = sparse.hstack([sparse.csr_array(block) for block in blocks], "csr")
    joined.indices, joined.indptr = sparse.safely_cast_index_arrays(joined)  # For liblinear.
    return joined
