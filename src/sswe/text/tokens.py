"""A batch of tokenised texts."""

import re
from collections.abc import Iterable
from copy import copy
from functools import cached_property
from itertools import compress, pairwise
from typing import Self

import numpy as np
import pyarrow as pa

from sswe.text import columns
from sswe.text.emojis import EMOJI_TOKEN, is_emoji
from sswe.text.sequences import Sequences

MAX_LETTERS = 100  # A longer token is a pasted blob, and is known by its start.


class Tokens:
    """Texts as ids into the batch's own distinct words.

    `dictionary` holds the words in Arrow and `words` in a list. Either is made from the other
    only when asked for.
    """

    def __init__(self, words: list[str] | pa.Array, sequences: Sequences) -> None:
        setattr(self, "dictionary" if isinstance(words, pa.Array) else "words", words)
        self.sequences = sequences

    @classmethod
    def from_arrow(cls, column: pa.Array | pa.ChunkedArray) -> Self:
        return cls(*columns.encode(columns.whole(column).cast(pa.list_(pa.string()))))

    def __len__(self) -> int:
        return len(self.sequences)

    @cached_property
    def words(self) -> list[str]:
        return self.dictionary.to_pylist()

    @cached_property
    def dictionary(self) -> pa.Array:
        return columns.from_strings(self.words)

    @cached_property
    def letters(self) -> Sequences:
        """Each word's code points, between two spaces."""
        words, lengths = self.words, np.fromiter(map(len, self.words), int, len(self.words))
        if lengths.max(initial=0) > MAX_LETTERS:
            words = [word[:MAX_LETTERS] for word in words]
        spaced = "  ".join(["", *words, ""])[1:-1]
        codes = np.frombuffer(spaced.encode("utf-32-le"), np.int32)
        return Sequences.from_lengths(codes, np.minimum(lengths, MAX_LETTERS) + 2)

    def matching(self, pattern: str) -> np.ndarray:
        """For each word, whether it holds the regular expression."""
        return columns.matches(vars(self).get("dictionary") or self.words, pattern)

    def among(self, words: Iterable[str]) -> np.ndarray:
        """For each word, whether it is one of these."""
        return np.fromiter(map(set(words).__contains__, self.words), bool, len(self.words))

    @cached_property
    def emojis(self) -> np.ndarray:
        """For each word, `is_emoji`."""
        return self.matching(f"^(?:{EMOJI_TOKEN})$")

    @cached_property
    def lexical(self) -> np.ndarray:
        """For each word, whether it is one indeed, and not an emoji or punctuation."""
        return np.array([word[:1].isalnum() for word in self.words], bool) & ~self.emojis

    def over(self, sequences: Sequences) -> Self:
        """Other texts in the same words."""
        other = copy(self)
        other.sequences = sequences
        return other

    def alone(self) -> Self:
        """A text for each word."""
        ids = np.arange(len(self.words))
        return self.over(Sequences.from_lengths(ids, np.ones_like(ids)))

    def compact(self) -> Self:
        """With only the words that the texts hold."""
        return self._with_only(np.bincount(self.sequences.ids, minlength=len(self.words)) > 0)

    def without_emojis(self) -> Self:
        """Preprocessing A."""
        if not self.emojis.any():
            return self
        plain = self._with_only(kept := ~self.emojis)
        plain.emojis, plain.lexical = self.emojis[kept], self.lexical[kept]
        return plain

    def _with_only(self, kept: np.ndarray) -> Self:
        words = list(compress(self.words, kept.tolist()))
        return type(self)(words, self.sequences.recode(kept.cumsum() * kept - 1))

    def to_arrow(self, encoded: bool = False) -> pa.Array:
        """Lists of strings. Parquet writes them faster if they stay dictionary-`encoded`."""
        ids = columns.from_numpy(self.sequences.ids)
        offsets = columns.from_numpy(self.sequences.offsets).cast(pa.int32())
        values = pa.DictionaryArray.from_arrays(ids, self.dictionary)
        return pa.ListArray.from_arrays(offsets, values if encoded else values.dictionary_decode())

    def to_lists(self) -> list[list[str]]:
        flat = np.array(self.words, object)[self.sequences.ids].tolist()
        return [flat[start:end] for start, end in pairwise(self.sequences.offsets.tolist())]


def with_runs_cut(tokens: Tokens) -> Tokens:
    """Preprocessing B."""
    merged = pa.array(map(cut_runs, tokens.words), pa.string()).dictionary_encode()
    return Tokens(merged.dictionary, tokens.sequences.recode(merged.indices.to_numpy()))


_RUN = re.compile(r"(\D)\1{2,}")


def cut_runs(word: str) -> str:
    """Three or more of a character become two. Digits, emojis and emoticons are spared."""
    return word if not _RUN.search(word) or is_emoji(word) else _RUN.sub(r"\1\1", word)
