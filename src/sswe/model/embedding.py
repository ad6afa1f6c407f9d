"""A vector for any word: its own if it has one, else one composed from its spelling."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import repeat
from typing import Self

import numpy as np

from sswe.model.packed import Packed
from sswe.text.characters import UNSPACED
from sswe.text.ngrams import look_up, occurrences, run_starts
from sswe.text.sequences import Sequences
from sswe.text.tokens import Tokens
from sswe.text.units import Units

SHORTEST, LONGEST = 3, 5
_NO_TEXTS = Sequences.from_lists([])
_UNSPACED = re.compile(f"[{UNSPACED}]")

Embedded = tuple[np.ndarray, Sequences]


@dataclass(frozen=True)
class Subwords:
    keys: np.ndarray
    matrix: Packed

    def __call__(self, words: list[str]) -> np.ndarray:
        """A word with no known n-gram gets zeros."""
        known = spellings(words, self.keys)
        return known.totals(self.matrix) / np.sqrt(np.maximum(known.lengths, 1), dtype="f")[:, None]


def spelling_ngrams(words: list[str]) -> tuple[np.ndarray, ...]:
    return occurrences(Tokens(words, _NO_TEXTS), "spelling", LONGEST, SHORTEST)[:2]


def spellings(words: list[str], vocabulary: np.ndarray) -> Sequences:
    """Each word's n-grams. Each counts once, so a stretched word is like its plain form."""
    rows, keys = spelling_ngrams(words)
    columns, known = look_up(vocabulary, keys)
    pairs = np.sort(rows[known] << 32 | columns[known])
    pairs = pairs[run_starts(pairs)[:-1]]
    return Sequences(pairs.astype(np.int32), pairs.searchsorted(np.arange(len(words) + 1) << 32))


def with_vectors(table: np.ndarray, texts: Sequences) -> Embedded:
    """The texts without the words that have no vector."""
    known = table.any(axis=1)
    return table, texts if known.all() else texts.keep(np.take(known, texts.ids))


@dataclass(frozen=True)
class Embedding:
    """`before` has the rows that tuning moved, and the vectors that they had."""

    words: list[str]
    matrix: Packed
    subwords: Subwords
    before: tuple[np.ndarray, Packed] | None = None

    @cached_property
    def _rows(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def _moved(self) -> dict[str, int]:
        return {self.words[row]: i for i, row in enumerate(self.before[0] if self.before else [])}

    @cached_property
    def _units(self) -> Units:
        return Units(self.words)

    def in_units(self, tokens: Tokens) -> Tokens:
        return self._units(tokens) if _UNSPACED.search("".join(tokens.words)) else tokens

    def __call__(self, tokens: Tokens) -> Embedded:
        """A vector for each of the batch's words, and the texts without the words that got none."""
        rows = np.fromiter(map(self._rows.get, tokens.words, repeat(-1)), np.intp)
        table = self.matrix[rows]
        if len(unseen := (rows < 0).nonzero()[0]):
            table[unseen] = self.subwords([tokens.words[i] for i in unseen.tolist()])
        return with_vectors(table, tokens.sequences)

    def with_untuned(self, tokens: Tokens) -> tuple[Embedded, Embedded]:
        """That answer, and the one that pretraining gave, with no trace of Train's labels."""
        now = self(tokens)
        if not self.before:
            return now, now
        places = np.fromiter(map(self._moved.get, tokens.words, repeat(-1)), np.intp)
        table = np.where(places[:, None] < 0, now[0], self.before[1][places])
        return now, with_vectors(table, tokens.sequences)

    def lists(self, words: list[str]) -> np.ndarray:
        return np.fromiter(map(self._rows.__contains__, words), bool)

    def spells(self, words: list[str], share: float) -> np.ndarray:
        """Whether that share of each word's n-grams is known."""
        rows, keys = spelling_ngrams(words)
        found = np.bincount(rows, look_up(self.subwords.keys, keys)[1], len(words))
        return (found > 0) & (found >= share * np.bincount(rows, None, len(words)))

    def tuned(self, words: list[str], matrix: np.ndarray) -> Self:
        """A copy in which these words, old or new, have these vectors."""
        if not words:
            return self
        index = {word: i for i, word in enumerate(dict.fromkeys([*self.words, *words]))}
        rows = np.array([index[word] for word in words])
        grown = np.pad(self.matrix[:], [(0, len(index) - len(self.words)), (0, 0)])
        grown[rows] = matrix
        before = self(Tokens(words, _NO_TEXTS))[0]
        return type(self)(list(index), Packed.of(grown), self.subwords, (rows, Packed.of(before)))

    def to_arrays(self) -> dict[str, np.ndarray]:
        arrays = {
            "words": np.frombuffer("\n".join(self.words).encode(), np.uint8),
            "subword_keys": self.subwords.keys,
            **self.matrix.to_arrays("vectors"),
            **self.subwords.matrix.to_arrays("subword_vectors"),
        }
        if self.before:
            arrays |= {"tuned_rows": self.before[0], **self.before[1].to_arrays("untuned_vectors")}
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        read = partial(Packed.from_arrays, arrays)
        words = arrays["words"].tobytes().decode().split("\n")
        subwords = Subwords(arrays["subword_keys"], read("subword_vectors"))
        tuned = "tuned_rows" in arrays
        before = (arrays["tuned_rows"], read("untuned_vectors")) if tuned else None
        return cls(words, read("vectors"), subwords, before)
