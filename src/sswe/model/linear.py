"""A linear member of the model, over n-grams and perhaps the mean word vector."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from sswe.text.ngrams import Tfidf, Unit
from sswe.text.tokens import Tokens

LONGEST: dict[Unit, int] = {"word": 2, "char": 5}


@dataclass(frozen=True)
class LinearMember:
    """`weights` has one entry for each n-gram of each block, then any for the dimensions."""

    ngrams: list[Tfidf]
    weights: np.ndarray

    def __call__(self, tokens: Tokens, mean_vectors: np.ndarray) -> np.ndarray:
        ends = np.cumsum([len(tfidf.keys) for tfidf in self.ngrams], dtype=int)
        *blocks, dense = np.split(self.weights, ends)
        scores = mean_vectors @ dense if len(dense) else np.zeros(len(tokens))
        for tfidf, weights in zip(self.ngrams, blocks, strict=True):
            scores += tfidf(tokens) @ weights
        return scores

    def to_arrays(self) -> dict[str, np.ndarray]:
        arrays = {"weights": self.weights}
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
        return cls(ngrams, arrays["weights"])
