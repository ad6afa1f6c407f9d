"""Vectors for unseen words, from their character n-grams.

The n-grams' vectors are fitted to reproduce finished word vectors (Zhao et al., 2018). That takes
seconds, and a misspelling inherits the sentiment that training gave the right spelling.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from sswe.text.ngrams import look_up, occurrences
from sswe.text.sequences import Sequences
from sswe.text.tokens import Tokens

SHORTEST, LONGEST = 3, 5
MIN_WORDS = 2
MAX_NGRAMS = 100_000
RIDGE = 1.5
ITERATIONS = 6


@dataclass(frozen=True)
class Subwords:
    keys: np.ndarray
    matrix: np.ndarray

    @classmethod
    def fit(cls, words: list[str], vectors: np.ndarray) -> Self:
        keys, counts = np.unique(_ngrams(words)[1], return_counts=True)
        commonest = np.argsort(-counts, kind="stable")[:MAX_NGRAMS]
        keys = np.sort(keys[commonest[counts[commonest] >= MIN_WORDS]])
        return cls(keys, _ridge(_design(words, keys), vectors))

    def __call__(self, words: list[str]) -> np.ndarray:
        """A word with no known n-gram gets zeros."""
        design = _design(words, self.keys)
        used, columns = np.unique(design.indices, return_inverse=True)
        narrow = sparse.csr_array((design.data, columns, design.indptr), (len(words), len(used)))
        return narrow @ self.matrix[used].astype(np.float32)


def _ngrams(words: list[str]) -> tuple[np.ndarray, np.ndarray]:
    rows, keys, sizes = occurrences(Tokens(words, Sequences.from_lists([])), "char", LONGEST)
    return rows[sizes >= SHORTEST], keys[sizes >= SHORTEST]


def _design(words: list[str], vocabulary: np.ndarray) -> sparse.csr_array:
    rows, keys = _ngrams(words)
    columns, known = look_up(vocabulary, keys)
    counts = sparse.csr_array(
        (np.ones(known.sum(), np.float32), (rows[known], columns[known])),
        (len(words), len(vocabulary)),
    )
    # An n-gram counts once, so that a stretched word is no longer than its plain form.
    sizes = np.diff(counts.indptr)
    counts.data[:] = np.repeat(1 / np.sqrt(np.maximum(sizes, 1)), sizes)
    return counts


def _ridge(design: sparse.csr_array, targets: np.ndarray) -> np.ndarray:
    """Preconditioned conjugate gradients on every column at once, where SciPy takes one."""
    transposed = design.T.tocsr()
    diagonal = (design.power(2).sum(axis=0)[:, None] + RIDGE).astype(np.float32)
    residual = transposed @ targets
    solution, direction = np.zeros_like(residual), np.zeros_like(residual)
    last = np.float32(1)
    for _ in range(ITERATIONS):
        scaled = residual / diagonal
        size = np.einsum("ij,ij->j", residual, scaled) + np.float32(1e-30)
        direction = scaled + direction * (size / last)
        image = transposed @ (design @ direction) + RIDGE * direction
        step = size / (np.einsum("ij,ij->j", direction, image) + np.float32(1e-30))
        solution += step * direction
        residual -= step * image
        last = size
    return solution
