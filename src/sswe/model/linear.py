"""A linear member of the model, over n-grams and perhaps the mean word vector."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from sswe.text.ngrams import Tfidf, Unit
from sswe.text.tokens import Tokens

LONGEST: dict[Unit, int] = {"word": 2, "char": 5}


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -logits))


@dataclass(frozen=True)
class LinearMember:
    """`weights` has one entry for each n-gram of each block, then any for the dimensions.

    `gate` is a logistic regression on the mean vector, its intercept last. It gives the chance that
    a text is like those that the member learnt from, and scales the member's score by that.
    """

    ngrams: list[Tfidf]
    weights: np.ndarray
    bias: float = 0
    gate: np.ndarray | None = None

    def __call__(self, tokens: Tokens, mean_vectors: np.ndarray) -> np.ndarray:
        ends = np.cumsum([len(tfidf.keys) for tfidf in self.ngrams], dtype=int)
        *blocks, dense = np.split(self.weights, ends)
        scores = mean_vectors @ dense if len(dense) else np.zeros(len(tokens))
        for tfidf, weights in zip(self.ngrams, blocks, strict=True):
            scores += tfidf(tokens) @ weights
        return (scores + self.bias) * self.relevance(mean_vectors)

    def relevance(self, mean_vectors: np.ndarray) -> np.ndarray | float:
        return 1 if self.gate is None else sigmoid(mean_vectors @ self.gate[:-1] + self.gate[-1])

    def to_arrays(self) -> dict[str, np.ndarray]:
        arrays = {"weights": self.weights, "bias": np.array(self.bias)}
        if self.gate is not None:
            arrays["gate"] = self.gate
        for tfidf in self.ngrams:
            arrays[f"{tfidf.unit}_longest"] = np.array(tfidf.longest)
            arrays |= {f"{tfidf.unit}_keys": tfidf.keys, f"{tfidf.unit}_idf": tfidf.idf}
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        ngrams = [
            Tfidf(
                unit, int(arrays[f"{unit}_longest"]), arrays[f"{unit}_keys"], arrays[f"{unit}_idf"]
            )
            for unit in LONGEST
            if f"{unit}_keys" in arrays
        ]
        return cls(ngrams, arrays["weights"], float(arrays["bias"]), arrays.get("gate"))
