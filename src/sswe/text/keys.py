"""Hashes of a text's words, without emojis or punctuation, under which duplicates meet.

Keys are stored and compared between jobs, so they depend on nothing but the words.
"""

import numpy as np
import pyarrow as pa

from sswe.text.characters import UNSPACED
from sswe.text.columns import compute
from sswe.text.sequences import Sequences, running
from sswe.text.tokens import Tokens

WORD = 6  # The size of a word, in units that halve and third evenly.
# As arrays, which NumPy takes in half the time of scalars.
_ONE, _SHIFT, _MULTIPLIER = (np.array(n, np.uint64) for n in (1, 29, 0x9E3779B97F4A7C15))


def scramble(values: np.ndarray) -> np.ndarray:
    """The one hash mixer. Saved models know their n-grams by it, so it must never change."""
    values = (values + _ONE) * _MULTIPLIER
    return (values ^ (values >> _SHIFT)) * _MULTIPLIER


def _hashes(sequences: Sequences, values: np.ndarray) -> np.ndarray:
    """For each sequence, a sum of its ids' values, weighted by position."""
    weights = scramble(np.arange(sequences.lengths.max(initial=0), dtype=np.uint64)) | np.uint64(1)
    terms = values.take(sequences.ids) * weights.take(sequences.positions)
    return scramble(np.diff(running(terms)[sequences.offsets]))


def _hash_words(words: pa.Array) -> np.ndarray:
    _, offsets, data = compute().ascii_rtrim(words, "'").buffers()
    ends = np.frombuffer(offsets, np.int32, len(words) + 1)
    letters = Sequences(np.frombuffer(data, np.uint8, ends[-1]), ends)
    return _hashes(letters, scramble(np.arange(256, dtype=np.uint64)))


class Keys:
    """For several keys of one batch. `lengths` counts each text's words."""

    def __init__(self, tokens: Tokens) -> None:
        self._dictionary = tokens.dictionary
        self._words = words = tokens.sequences.keep(tokens.lexical.take(tokens.sequences.ids))
        # In scripts without spaces a token is one character, and so only part of a word.
        sizes = np.where(tokens.matching(f"^[{UNSPACED}]"), WORD // 3, WORD)
        sizes[tokens.matching(r"^\p{Han}")] = WORD // 2
        self._before = running(sizes.take(words.ids))
        self.lengths = -(-np.diff(self._before[words.offsets]) // WORD)

    def whole(self) -> np.ndarray:
        return _hashes(self._words, _hash_words(self._dictionary))

    def templates(self, size: int) -> np.ndarray:
        """Of the first `size` words, with all numbers alike, since a bot's posts count up."""
        starts = self._words.offsets[:-1]
        ends = np.searchsorted(self._before, self._before[starts] + size * WORD)
        heads = self._words.keep(
            np.arange(len(self._words.ids)) < np.repeat(ends, self._words.lengths)
        )
        folded = compute().replace_substring_regex(self._dictionary, r"\p{Nd}+", "0")
        return _hashes(heads, _hash_words(folded))

    def shingles(self, size: int) -> tuple[np.ndarray, np.ndarray]:
        """Every run of `size` words: the text that holds it, and its hash."""
        values, rows = _hash_words(self._dictionary).take(self._words.ids), self._words.rows
        ends = np.searchsorted(self._before, self._before[:-1] + size * WORD)
        fits = np.flatnonzero(ends <= self._words.offsets[1:][rows])
        # A sum over neighbouring pairs tells their order, and is the same wherever the run starts.
        sums = running(scramble(scramble(values[:-1]) + values[1:]))
        return rows[fits], sums[ends[fits] - 1] - sums[fits]


def duplicate_keys(tokens: Tokens) -> np.ndarray:
    return Keys(tokens).whole()


def token_keys(tokens: Tokens) -> np.ndarray:
    """Of all the tokens given, be they words or not."""
    return _hashes(tokens.sequences, _hash_words(tokens.dictionary))
