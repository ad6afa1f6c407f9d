"""Word and character n-grams, weighed by TF-IDF. An n-gram is known by a 64-bit hash."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

import numpy as np

from sswe.text.keys import scramble
from sswe.text.sequences import running
from sswe.text.tokens import Tokens

# The last two are both of characters. "char" weighs their counts in a whole text. "spelling" weighs
# each word's apart and adds up the words, so that a batch's distinct words are all the work.
Unit = Literal["word", "char", "spelling"]


def occurrences(
    tokens: Tokens, unit: Unit, longest: int, shortest: int = 2
) -> tuple[np.ndarray, ...]:
    """Each n-gram's row, hash and size. A row is a text, or for characters a distinct word."""
    sequences = tokens.letters
    values = sequences.ids.astype(np.uint64)
    if unit == "word":
        terms = running(scramble(values + (sequences.positions.view(np.uint64) << np.uint64(32))))
        ends, sequences, shortest = terms[sequences.offsets], tokens.sequences, 1
        values = (ends[1:] - ends[:-1])[sequences.ids]
    rows, keys, found = sequences.rows, scramble(values), []
    for size in range(1, longest + 1):
        if size > 1:
            keys = scramble(keys[:-1] + values[size - 1 :])
        if size >= shortest:
            within = rows[: len(keys)] == rows[size - 1 :]
            found.append((rows[size - 1 :][within], keys[within]))
    by_row, by_key = zip(*found, strict=True)
    sizes = np.arange(shortest, longest + 1, dtype=np.int16).repeat(list(map(len, by_row)))
    return np.concatenate(by_row), np.concatenate(by_key), sizes


def look_up(vocabulary: np.ndarray, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each key's place in the sorted `vocabulary`, and whether it is there at all."""
    order, columns = keys.argsort(), np.empty(len(keys), np.intp)
    columns[order] = vocabulary.searchsorted(keys[order])  # In order, which suits the cache.
    return columns, _at(vocabulary, columns, ~keys) == keys


def _at(values: np.ndarray, places: np.ndarray, default: np.ndarray) -> np.ndarray:
    return values.take(places, mode="clip") if len(values) else default


def sublinear(counts: np.ndarray) -> np.ndarray:
    return 1 + np.log(counts, dtype=np.float32)


class Found(NamedTuple):
    """The n-grams of a batch: each once in `keys`, and then once for each row that holds it.

    A row's number takes the place of a key's bits under `mask`, so that one sort counts them all.
    """

    mask: np.uint64
    keys: np.ndarray
    columns: np.ndarray
    rows: np.ndarray
    values: np.ndarray

    @classmethod
    def of(cls, tokens: Tokens, unit: Unit, longest: int) -> Self:
        texts = tokens.sequences
        if unit == "char":
            tokens = tokens.over(texts)
            tokens.letters = tokens.letters.take(texts.ids)
        rows, keys, _ = occurrences(tokens, unit, longest)
        rows = texts.rows[rows] if unit == "char" else rows
        mask = np.uint64(2 ** max(len(texts), len(tokens.words)).bit_length() - 1)
        pairs = keys & ~mask | rows.view(np.uint64)
        pairs.sort()
        bounds = run_starts(pairs).nonzero()[0]
        pairs, counts = pairs[bounds[:-1]], bounds[1:] - bounds[:-1]
        firsts = run_starts(keys := pairs & ~mask)[:-1]
        rows = (pairs & mask).view(np.int64)
        return cls(mask, keys[firsts], firsts.cumsum() - 1, rows, sublinear(counts))


def run_starts(values: np.ndarray) -> np.ndarray:
    """Whether a run starts at each value, and True for the end."""
    starts = np.ones(len(values) + 1, bool)
    np.not_equal(values[1:], values[:-1], starts[1:-1])
    return starts


@dataclass(frozen=True)
class Tfidf:
    """A fitted vocabulary of n-grams. `keys` is sorted."""

    unit: Unit
    longest: int
    keys: np.ndarray
    idf: np.ndarray


class Weighed:
    """Vocabularies of one unit as one table, so that an n-gram is looked up once for them all.

    Each comes with its weights: a row for each key, and a column for each of its outputs.
    """

    def __init__(self, blocks: Sequence[tuple[Tfidf, np.ndarray]]) -> None:
        self._unit, self._longest = blocks[0][0].unit, max(tfidf.longest for tfidf, _ in blocks)
        keys = np.sort(np.concatenate([tfidf.keys for tfidf, _ in blocks]), kind="stable")
        self._keys = keys[run_starts(keys)[:-1]]
        self._owners = np.arange(len(blocks)).repeat([weights.shape[1] for _, weights in blocks])
        # A column of each vocabulary's squared IDF, and then those of its IDF times its weights.
        self._count = len(blocks)
        self._table = np.zeros((len(self._keys), self._count + len(self._owners)), np.float32)
        for owner, (tfidf, weights) in enumerate(blocks):
            rows, first = (
                self._keys.searchsorted(tfidf.keys),
                self._count + self._owners.searchsorted(owner),
            )
            self._table[rows, owner] = tfidf.idf**2
            self._table[rows, first : first + weights.shape[1]] = weights * tfidf.idf[:, None]

    def __call__(self, tokens: Tokens) -> np.ndarray:
        """The texts' features, as `features.Counts` gives them, times each one's weights."""
        found, count = Found.of(tokens, self._unit, self._longest), self._count
        places = self._keys.searchsorted(found.keys)
        known = _at(self._keys, places, ~found.keys) ^ found.keys <= found.mask
        held = known[found.columns].nonzero()[0]
        rows, values = found.rows[held], found.values[held]
        terms, spelt = (
            self._table.take(places[found.columns[held]], axis=0),
            self._unit == "spelling",
        )
        terms[:, :count] *= values[:, None]
        if len(tokens) == 1:  # Which speeds one text a call.
            times = np.bincount(tokens.sequences.ids, None, len(tokens.words))[rows] if spelt else 1
            sums = (values * times @ terms)[:, None]
        else:
            size = len(tokens.words if spelt else tokens)
            by_row = [np.bincount(rows, column * values, size) for column in terms.T]
            sums = np.array([*map(tokens.sequences.sum, by_row)] if spelt else by_row)
        return (sums[count:] / np.sqrt(sums[self._owners] + 1e-30)).T
