"""A vector for any word: its own if it has one, else one composed from its spelling."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from sswe.text.characters import UNSPACED
from sswe.text.ngrams import look_up, occurrences
from sswe.text.sequences import Sequences
from sswe.text.tokens import Tokens
from sswe.text.units import Units

SHORTEST, LONGEST = 3, 5
BEFORE = ("tuned_rows", "untuned_vectors")


@dataclass(frozen=True)
class Subwords:
    keys: np.ndarray
    matrix: np.ndarray

    def __call__(self, words: list[str]) -> np.ndarray:
        """A word with no known n-gram gets zeros."""
        design = spelling_design(words, self.keys)
        used, columns = np.unique(design.indices, return_inverse=True)
        narrow = sparse.csr_array((design.data, columns, design.indptr), (len(words), len(used)))
        return narrow @ self.matrix[used].astype(np.float32)


def spelling_ngrams(words: list[str]) -> tuple[np.ndarray, np.ndarray]:
    rows, keys, sizes = occurrences(Tokens(words, Sequences.from_lists([])), "char", LONGEST)
    return rows[sizes >= SHORTEST], keys[sizes >= SHORTEST]


def spelling_design(words: list[str], vocabulary: np.ndarray) -> sparse.csr_array:
    rows, keys = spelling_ngrams(words)
    columns, known = look_up(vocabulary, keys)
    counts = sparse.csr_array(
        (np.ones(known.sum(), np.float32), (rows[known], columns[known])),
        (len(words), len(vocabulary)),
    )
    # An n-gram counts once, so that a stretched word is no longer than its plain form.
    sizes = np.diff(counts.indptr)
    counts.data[:] = np.repeat(1 / np.sqrt(np.maximum(sizes, 1)), sizes)
    return counts


class Embedding:
    """Held in 16-bit floats, which halves a model folder.

    `before` has the rows that tuning moved, and the vectors that they had.
    """

    def __init__(
        self,
        words: list[str],
        matrix: np.ndarray,
        subwords: Subwords,
        before: tuple[np.ndarray, np.ndarray] | None = None,
    ) -> None:
        self.words, self.matrix = words, matrix.astype(np.float16, copy=False)
        self.subwords = Subwords(subwords.keys, subwords.matrix.astype(np.float16, copy=False))
        self.before = before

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
        rows = np.array([self._rows.get(word, -1) for word in tokens.words], np.int64)
        table = self.matrix[rows].astype(np.float32)
        if len(unseen := np.flatnonzero(rows < 0)):
            table[unseen] = self.subwords([tokens.words[i] for i in unseen])
        return table, tokens.sequences.keep(np.take(table.any(axis=1), tokens.sequences.ids))

    def lists(self, words: list[str]) -> np.ndarray:
        return np.array([word in self._rows for word in words], bool)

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
        before = self(Tokens(words, Sequences.from_lists([])))[0].astype(np.float16)
        return type(self)(list(index), grown, self.subwords, (rows, before))

    def to_arrays(self) -> dict[str, np.ndarray]:
        return {
            "words": np.frombuffer("\n".join(self.words).encode(), np.uint8),
            "vectors": self.matrix,
            "subword_keys": self.subwords.keys,
            "subword_vectors": self.subwords.matrix,
            **dict(zip(BEFORE, self.before or (), strict=False)),
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        words = arrays["words"].tobytes().decode().split("\n")
        subwords = Subwords(arrays["subword_keys"], arrays["subword_vectors"])
        before = (arrays[BEFORE[0]], arrays[BEFORE[1]]) if BEFORE[0] in arrays else None
        return cls(words, arrays["vectors"], subwords, before)
