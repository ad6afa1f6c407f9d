"""A linear member of the model, over n-grams and perhaps the mean word vector."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self, get_args

import numpy as np

from sswe.text.ngrams import Found, Tfidf, Unit
from sswe.text.sequences import Sequences
from sswe.text.tokens import Tokens


def sigmoid(logits: np.ndarray) -> np.ndarray:
    """SciPy's would add a tenth of a second to the first answer."""
    return np.exp(-np.logaddexp(0, -logits))


@dataclass(frozen=True)
class LinearMember:
    """`weights` has a row for each n-gram of each block, then any for the dimensions.

    It has a column, and `bias` an entry, for each log-odds that the member gives. In format 1,
    `gate` scales these: it is a logistic regression on the mean vector, its intercept last.
    """

    ngrams: list[Tfidf]
    weights: np.ndarray
    bias: np.ndarray
    gate: np.ndarray | None = None

    def __call__(
        self, tokens: Tokens, found: Mapping[Unit, Found], table: np.ndarray, texts: Sequences
    ) -> np.ndarray:
        """`found` has the n-grams of `tokens`, and `table[texts.ids]` are their vectors."""

        def of_mean(weights: np.ndarray) -> np.ndarray:
            return texts.sum(table @ weights) / np.maximum(texts.lengths, 1)

        scores, start = self.bias, 0
        for tfidf in self.ngrams:
            scores = scores + tfidf.scores(tokens, found[tfidf.unit], self.weights[start:])
            start += len(tfidf.keys)
        if start < len(self.weights):
            scores += np.array([of_mean(weights) for weights in self.weights[start:].T]).T
        if self.gate is not None:
            scores *= sigmoid(of_mean(self.gate[:-1]) + self.gate[-1])[:, None]
        return scores

    def to_arrays(self) -> dict[str, np.ndarray]:
        arrays = {"weights": self.weights, "bias": self.bias}
        for tfidf in self.ngrams:
            arrays[f"{tfidf.unit}_longest"] = np.array(tfidf.longest)
            arrays |= {f"{tfidf.unit}_keys": tfidf.keys, f"{tfidf.unit}_idf": tfidf.idf}
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        ngrams = [
            Tfidf(u, int(arrays[f"{u}_longest"]), arrays[f"{u}_keys"], arrays[f"{u}_idf"])
            for u in get_args(Unit)
            if f"{u}_keys" in arrays
        ]
        return cls(ngrams, np.c_[arrays["weights"]], arrays["bias"], arrays.get("gate"))
