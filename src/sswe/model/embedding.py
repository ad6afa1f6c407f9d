"""A vector for any word: its own if it has one, else one composed from its spelling."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Self

import numpy as np
from scipy import sparse

from sswe.text.characters import UNSPACED
from sswe.text.ngrams import look_up, occurrences
from sswe.text.sequences import Sequences, running
from sswe.text.tokens import Tokens
from sswe.text.units import Units

SHORTEST, LONGEST = 3, 5


@dataclass(frozen=True)
class Subwords:
    keys: np.ndarray
    matrix: np.ndarray

    def __call__(self, words: list[str]) -> np.ndarray:
        """A word with no known n-gram gets zeros."""
        return spelling_design(words, self.keys) @ self.matrix


def spelling_ngrams(words: list[str]) -> tuple[np.ndarray, np.ndarray]:
    rows, keys, sizes = occurrences(Tokens(words, Sequences.from_lists([])), "char", LONGEST)
    return rows[sizes >= SHORTEST], keys[sizes >= SHORTEST]


def spelling_design(words: list[str], vocabulary: np.ndarray) -> sparse.csr_array:
    rows, keys = spelling_ngrams(words)
    columns, known = look_up(vocabulary, keys)
    # An n-gram counts once, so that a stretched word is no longer than its plain form.
    pairs = np.sort(rows[known] * len(vocabulary) + columns[known])
    rows, columns = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], max(len(vocabulary), 1))
    sizes = np.bincount(rows, minlength=len(words))
    values = (1 / np.sqrt(sizes[rows])).astype(np.float32)
    return sparse.csr_array((values, columns, running(sizes)), (len(words), len(vocabulary)))


@dataclass(frozen=True)
class Embedding:
    """`before` has the rows that tuning moved, and the vectors that they had."""

    words: list[str]
    matrix: np.ndarray
    subwords: Subwords
    before: tuple[np.ndarray, np.ndarray] | None = None

    @cached_property
    def untuned(self) -> Self:
        """As pretraining left it, and so with no trace of Train's labels."""
        if not self.before:
            return self
        matrix = self.matrix.copy()
        matrix[self.before[0]] = self.before[1]
        return type(self)(self.words, matrix, self.subwords)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def _units(self) -> Units:
        return Units(self.words)

    def in_units(self, tokens: Tokens) -> Tokens:
        return self._units(tokens) if tokens.matching(f"^[{UNSPACED}]").any() else tokens

    def __call__(self, tokens: Tokens) -> tuple[np.ndarray, Sequences]:
        """A vector for each of the batch's words, and the texts without the words that got none."""
        rows = np.fromiter(map(self._rows.get, tokens.words, repeat(-1)), np.intp)
        table = self.matrix[rows]
        if len(unseen := np.flatnonzero(rows < 0)):
            table[unseen] = self.subwords([tokens.words[i] for i in unseen.tolist()])
        return table, tokens.sequences.keep(np.take(table.any(axis=1), tokens.sequences.ids))

    def lists(self, words: list[str]) -> np.ndarray:
        return np.fromiter(map(self._rows.__contains__, words), bool)

    def knows(self, words: list[str], min_spelled: float) -> np.ndarray:
        """Whether each word has a vector of its own, or that share of its n-grams is known."""
        known = self.lists(words)
        unseen = np.flatnonzero(~known)
        rows, keys = spelling_ngrams([words[i] for i in unseen])
        found = np.bincount(rows, look_up(self.subwords.keys, keys)[1], len(unseen))
        known[unseen] = (found > 0) & (found >= min_spelled * np.bincount(rows, None, len(unseen)))
        return known

    def tuned(self, words: list[str], matrix: np.ndarray) -> Self:
        """A copy in which these words, old or new, have these vectors."""
        if not words:
            return self
        index = {word: i for i, word in enumerate(dict.fromkeys([*self.words, *words]))}
        rows = np.array([index[word] for word in words])
        grown = np.pad(self.matrix, [(0, len(index) - len(self.words)), (0, 0)])
        grown[rows] = matrix
        before = self(Tokens(words, Sequences.from_lists([])))[0]
        return type(self)(list(index), grown, self.subwords, (rows, before))

    def to_arrays(self) -> dict[str, np.ndarray]:
        arrays = {
            "words": np.frombuffer("\n".join(self.words).encode(), np.uint8),
            "subword_keys": self.subwords.keys,
            **_packed("vectors", self.matrix),
            **_packed("subword_vectors", self.subwords.matrix),
        }
        if self.before:
            arrays |= {"tuned_rows": self.before[0], **_packed("untuned_vectors", self.before[1])}
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        def unpacked(name: str) -> np.ndarray:
            return arrays[name] * arrays.get(f"{name}_scales", np.ones(1, np.float32))

        words = arrays["words"].tobytes().decode().split("\n")
        subwords = Subwords(arrays["subword_keys"], unpacked("subword_vectors"))
        tuned = "tuned_rows" in arrays
        before = (arrays["tuned_rows"], unpacked("untuned_vectors")) if tuned else None
        return cls(words, unpacked("vectors"), subwords, before)


def _packed(name: str, matrix: np.ndarray) -> dict[str, np.ndarray]:
    """In 8 bits, with a scale for each row. Format 1 has 16-bit floats and no scales."""
    scales = (np.abs(matrix).max(axis=1, keepdims=True, initial=1e-30) / 127).astype(np.float32)
    return {name: np.rint(matrix / scales).astype(np.int8), f"{name}_scales": scales}
