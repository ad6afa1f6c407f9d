"""Texts as sparse matrices, to fit regressions on. A model runs without them, and SciPy."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy import sparse

from sswe.text.ngrams import Tfidf, Unit, look_up, occurrences, sublinear
from sswe.text.sequences import Sequences
from sswe.text.tokens import Tokens


def bag(sequences: Sequences, width: int) -> sparse.csr_array:
    """How often each text holds each id."""
    ones = np.ones(len(sequences.ids), np.float32)
    # Copied, since SciPy sorts a matrix's indices in place.
    parts = (ones, sequences.ids, sequences.offsets)
    return sparse.csr_array(parts, (len(sequences), width), copy=True)


@dataclass(frozen=True)
class Counts:
    """All the n-grams of some texts, counted once for every size and fold that is tried.

    The rows of `matrix` are the texts or, given their `bags`, the words.
    """

    unit: Unit
    keys: np.ndarray
    sizes: np.ndarray
    matrix: sparse.csr_array
    bags: sparse.csr_array | None = None

    @classmethod
    def of(cls, tokens: Tokens, unit: Unit, longest: int) -> Self:
        rows, keys, sizes = occurrences(tokens, unit, longest)
        keys, first, columns = np.unique(keys, return_index=True, return_inverse=True)
        shape = len(tokens) if unit == "word" else len(tokens.words), len(keys)
        matrix = sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape)
        bags = None if unit == "word" else bag(tokens.sequences, shape[0])
        if unit == "char":
            matrix, bags = bags @ matrix, None
        return cls(unit, keys, sizes[first], matrix, bags)

    def fit(
        self, rows: np.ndarray, longest: int, most: int | None = None
    ) -> tuple[Tfidf, sparse.csr_array]:
        """The vocabulary and IDF of the texts at `rows` alone, and every text's features."""
        seen = self.matrix[rows] if self.bags is None else self.bags[rows] @ self.matrix
        texts = np.bincount(seen.indices, minlength=len(self.keys))
        columns = np.flatnonzero((texts > 0) & (self.sizes <= longest))
        if most is not None:
            columns = np.sort(columns[np.argsort(-texts[columns], kind="stable")[:most]])
        idf = (np.log((1 + len(rows)) / (1 + texts[columns])) + 1).astype(np.float32)
        tfidf = Tfidf(self.unit, longest, self.keys[columns], idf)
        return tfidf, self._weighed(self.matrix[:, columns], idf)

    def under(self, tfidf: Tfidf) -> sparse.csr_array:
        """Every text's features, by a vocabulary that was fitted on others."""
        columns, known = look_up(tfidf.keys, self.keys)
        found = self.matrix[:, known]
        parts = found.data, columns[known][found.indices], found.indptr
        return self._weighed(sparse.csr_array(parts, (found.shape[0], len(tfidf.keys))), tfidf.idf)

    def _weighed(self, counts: sparse.csr_array, idf: np.ndarray) -> sparse.csr_array:
        counts.data = sublinear(counts.data) * idf[counts.indices]
        squares = counts.power(2).sum(axis=1)
        if self.bags is not None:
            counts, squares = self.bags @ counts, self.bags @ squares
        counts.data /= np.sqrt(squares).repeat(np.diff(counts.indptr))
        return counts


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
