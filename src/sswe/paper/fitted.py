"""A fitted row. A linear one is plain arrays, so that scoring it does not import scikit-learn."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from sswe.labels.gold import Gold
from sswe.text.ngrams import Scaler, Tfidf, join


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
