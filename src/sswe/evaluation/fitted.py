"""A fitted row. A linear one is plain arrays, so that scoring it does not import scikit-learn."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy import sparse

from sswe.evaluation.gold import Gold
from sswe.text.ngrams import Tfidf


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


@dataclass(frozen=True)
class Linear:
    weights: np.ndarray
    bias: float

    def __call__(self, matrix: Any) -> np.ndarray:
        return matrix @ self.weights + self.bias


@dataclass(frozen=True)
class Forest:
    trees: Any

    def __call__(self, matrix: Any) -> np.ndarray:
        return self.trees.predict_proba(matrix)[:, 1] - 0.5


@dataclass(frozen=True)
class Fitted:
    lowercase: bool
    ngrams: list[Tfidf]
    scalers: list[Scaler]
    classifier: Callable[[Any], np.ndarray]

    def __call__(self, gold: Gold, dense: list[np.ndarray]) -> np.ndarray:
        blocks = [tfidf(gold.tokens if self.lowercase else gold.cased) for tfidf in self.ngrams]
        scaled = [scale(block) for scale, block in zip(self.scalers, dense, strict=True)]
        return self.classifier(join(blocks + scaled))


def join(blocks: list[Any]) -> Any:
    if not any(map(sparse.issparse, blocks)):
        return np.hstack(blocks)
    joined = sparse.hstack([sparse.csr_array(block) for block in blocks], "csr")
    joined.indices, joined.indptr = sparse.safely_cast_index_arrays(joined)  # For liblinear.
    return joined
