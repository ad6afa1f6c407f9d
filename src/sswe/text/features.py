"""Texts as sparse matrices, to fit regressions on. A model runs without them, and SciPy."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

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


def holders(matrix: sparse.csr_array) -> np.ndarray:
    """How many rows have each column."""
    matrix.sum_duplicates()
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


class Product(NamedTuple):
    """Features as `left @ right`. Texts by words and words by n-grams take far less room."""

    left: sparse.csr_array
    right: sparse.csr_array

    @classmethod
    def of(cls, matrix: Any) -> Self:
        return cls(matrix, sparse.eye_array(matrix.shape[1], dtype=np.float32, format="csr"))

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        lefts, rights = zip(*parts, strict=True)
        return cls(join(list(lefts)), sparse.block_diag(rights, "csr"))

    def __matmul__(self, weights: np.ndarray) -> np.ndarray:
        return self.left @ (self.right @ weights)

    def totals(self, by_text: np.ndarray) -> np.ndarray:
        return self.right.T @ (self.left.T @ by_text)

    def holders(self, rows: np.ndarray) -> np.ndarray:
        """How many of these texts have each feature, a text counting once for each word with it."""
        return holders(self.left[rows]) @ self.right.astype(bool)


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

    def fit(self, rows: np.ndarray, longest: int) -> tuple[Tfidf, sparse.csr_array]:
        """The vocabulary and IDF of the texts at `rows` alone, and every text's features."""
        tfidf, weighed = self._vocabulary(holders(self.matrix[rows]), len(rows), longest, None)
        return tfidf, _normalised(weighed)

    def factors(self, rows: np.ndarray, longest: int, most: int) -> tuple[Tfidf, Product]:
        """The same, of the `most` commonest n-grams. Spelling is never multiplied out."""
        whole = Product.of(self.matrix) if self.bags is None else Product(self.bags, self.matrix)
        tfidf, weighed = self._vocabulary(whole.holders(rows), len(rows), longest, most)
        if self.bags is None:
            return tfidf, Product.of(_normalised(weighed))
        squares = self.bags @ weighed.power(2).sum(axis=1)
        return tfidf, Product(_normalised(self.bags.copy(), squares), weighed)

    def under(self, tfidf: Tfidf) -> sparse.csr_array:
        """Every text's features, by a vocabulary that was fitted on others."""
        columns, known = look_up(tfidf.keys, self.keys)
        found = self.matrix[:, known]
        parts = found.data, columns[known][found.indices], found.indptr
        counts = sparse.csr_array(parts, (found.shape[0], len(tfidf.keys)))
        return _normalised(_weighed(counts, tfidf.idf))

    def _vocabulary(
        self, texts: np.ndarray, count: int, longest: int, most: int | None
    ) -> tuple[Tfidf, sparse.csr_array]:
        columns = np.flatnonzero((texts > 0) & (self.sizes <= longest))
        if most is not None:
            columns = np.sort(columns[np.argsort(-texts[columns], kind="stable")[:most]])
        idf = (np.log((1 + count) / (1 + texts[columns].clip(max=count))) + 1).astype(np.float32)
        tfidf = Tfidf(self.unit, longest, self.keys[columns], idf)
        return tfidf, _weighed(self.matrix[:, columns], idf)


def _weighed(counts: sparse.csr_array, idf: np.ndarray) -> sparse.csr_array:
    counts.data = sublinear(counts.data) * idf[counts.indices]
    return counts


def _normalised(matrix: sparse.csr_array, squares: np.ndarray | None = None) -> sparse.csr_array:
    squares = matrix.power(2).sum(axis=1) if squares is None else squares
    matrix.data /= np.sqrt(np.where(squares, squares, 1)).repeat(np.diff(matrix.indptr))
    return matrix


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
