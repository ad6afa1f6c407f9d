"""Vectors for unseen words, from their character n-grams.

The n-grams' vectors are fitted to reproduce finished word vectors (Zhao et al., 2018). That takes
seconds, and a misspelling inherits the sentiment that training gave the right spelling.
"""

import numpy as np
from scipy import sparse

from sswe.model.embedding import Subwords, spelling_ngrams, spellings
from sswe.model.packed import Packed
from sswe.text.features import bag

MIN_WORDS = 2
MAX_NGRAMS = 40_000
RIDGE = 1.5
ITERATIONS = 6


def fit_subwords(words: list[str], vectors: np.ndarray) -> Subwords:
    keys, counts = np.unique(spelling_ngrams(words)[1], return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[:MAX_NGRAMS]
    keys = np.sort(keys[commonest[counts[commonest] >= MIN_WORDS]])
    known = spellings(words, keys)
    design = bag(known, len(keys))
    design.data /= np.sqrt(known.lengths)[known.rows]
    return Subwords(keys, Packed.of(_ridge(design, vectors)))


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
