"""Keys under which duplicates meet: hashes of a text's words, without emojis or punctuation.

Keys are stored and compared between jobs, so they depend on nothing but the words.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sswe.text.characters import UNSPACED
from sswe.text.sequences import Sequences
from sswe.text.tokens import Tokens

WORD = 6  # The size of a word, in units that halve and third evenly.


def _mix(values: np.ndarray) -> np.ndarray:
    """SplitMix64, after which every bit depends on every bit."""
    values = values + np.uint64(0x9E3779B97F4A7C15)
    values = (values ^ (values >> 30)) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ (values >> 27)) * np.uint64(0x94D049BB133111EB)
    return values ^ (values >> 31)


class _PrefixHashes:
    """Hashes of the start of each sequence: a sum of its values, weighted by position."""

    def __init__(self, sequences: Sequences, values: np.ndarray) -> None:
        self._starts = sequences.offsets[:-1]
        weights = _mix(np.arange(sequences.lengths.max(initial=0), dtype=np.uint64)) | np.uint64(1)
        terms = values.take(sequences.ids) * weights.take(sequences.positions)
        self._sums = np.zeros(len(terms) + 1, np.uint64)
        np.cumsum(terms, out=self._sums[1:])

    def hashes(self, lengths: np.ndarray) -> np.ndarray:
        return _mix(self._sums[self._starts + lengths] - self._sums[self._starts])


def _hash_words(words: pa.Array) -> np.ndarray:
    folded = pc.replace_substring_regex(pc.ascii_rtrim(words, "'"), r"\p{Nd}+", "0")
    _, offsets, data = folded.buffers()
    ends = np.frombuffer(offsets, np.int32, len(folded) + 1)
    letters = Sequences(np.frombuffer(data, np.uint8, ends[-1]), ends)
    return _PrefixHashes(letters, _mix(np.arange(256, dtype=np.uint64))).hashes(letters.lengths)


class Keys(_PrefixHashes):
    """For several keys of one batch. `lengths` counts each text's words."""

    def __init__(self, tokens: Tokens) -> None:
        self._words = words = tokens.sequences.keep(tokens.lexical.take(tokens.sequences.ids))
        super().__init__(words, _hash_words(tokens.dictionary))
        # In scripts without spaces a token is one character, and so only part of a word.
        sizes = np.where(tokens.matching(f"^[{UNSPACED}]"), WORD // 3, WORD)
        sizes[tokens.matching(r"^\p{Han}")] = WORD // 2
        self._before = np.concatenate([[0], np.cumsum(sizes.take(words.ids))])
        self.lengths = -(-np.diff(self._before[words.offsets]) // WORD)

    def __call__(self, first: int | None = None) -> np.ndarray:
        lengths = self._words.lengths
        if first is not None:
            ends = np.searchsorted(self._before, self._before[self._starts] + first * WORD)
            lengths = np.minimum(lengths, ends - self._starts)
        return self.hashes(lengths)


def duplicate_keys(tokens: Tokens, first_words: int | None = None) -> np.ndarray:
    return Keys(tokens)(first_words)


def word_counts(tokens: Tokens) -> np.ndarray:
    return Keys(tokens).lengths
