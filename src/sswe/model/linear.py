"""The linear members of the model, over n-grams and perhaps the mean word vector."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self, get_args

import numpy as np

from sswe.text.ngrams import Tfidf, Unit, Weighed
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


class Linears:
    """Linear members that are scored together."""

    def __init__(self, members: Sequence[LinearMember]) -> None:
        self._bias = np.hstack([member.bias for member in members], dtype=float)
        ends = np.cumsum([member.bias.size for member in members])
        self._outputs = [
            slice(end - m.bias.size, end) for m, end in zip(members, ends, strict=True)
        ]
        self._ngrams: list[tuple[np.ndarray, Weighed]] = []
        self._dense: list[tuple[slice, np.ndarray, np.ndarray | None]] = []
        blocks = []
        for member, outputs in zip(members, self._outputs, strict=True):
            *parts, dense = np.split(
                member.weights, np.cumsum([len(t.keys) for t in member.ngrams])
            )
            blocks += [(outputs, *block) for block in zip(member.ngrams, parts, strict=True)]
            if len(dense) or member.gate is not None:
                self._dense.append((outputs, dense, member.gate))
        for unit in get_args(Unit):
            if own := [block for block in blocks if block[1].unit == unit]:
                columns = np.r_[tuple(block[0] for block in own)]
                self._ngrams.append((columns, Weighed([block[1:] for block in own])))

    def __call__(self, tokens: Tokens, table: np.ndarray, texts: Sequences) -> list[np.ndarray]:
        """Each member's log-odds. `table[texts.ids]` are the vectors of the texts' words."""

        def of_mean(weights: np.ndarray) -> np.ndarray:
            return texts.sum(table @ weights) / np.maximum(texts.lengths, 1)

        scores = self._bias[None].repeat(len(tokens), axis=0)
        for columns, weighed in self._ngrams:
            scores[:, columns] += weighed(tokens)
        for outputs, dense, gate in self._dense:
            for column, weights in enumerate(dense.T if len(dense) else [], outputs.start):
                scores[:, column] += of_mean(weights)
            if gate is not None:
                scores[:, outputs] *= sigmoid(of_mean(gate[:-1]) + gate[-1])[:, None]
        return [scores[:, outputs] for outputs in self._outputs]
