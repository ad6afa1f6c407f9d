"""A batch of tokenised texts."""

import re
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sswe.text import columns
from sswe.text.emojis import EMOJI_TOKEN, is_emoji
from sswe.text.sequences import Sequences


class Tokens:
    """Texts as ids into the batch's own distinct words.

    `dictionary` holds the words in Arrow; the list `words` is built only when asked for.
    """

    def __init__(self, words: list[str] | pa.Array, sequences: Sequences) -> None:
        self.dictionary = words if isinstance(words, pa.Array) else columns.from_strings(words)
        self.sequences = sequences

    @classmethod
    def from_arrow(cls, column: pa.Array | pa.ChunkedArray) -> Self:
        return cls(*columns.encode(columns.whole(column).cast(pa.list_(pa.string()))))

    def __len__(self) -> int:
        return len(self.sequences)

    @cached_property
    def words(self) -> list[str]:
        return self.dictionary.to_pylist()

    def matching(self, pattern: str) -> np.ndarray:
        """For each word, whether Arrow finds the regular expression in it."""
        found = pc.match_substring_regex(self.dictionary, pattern)
        return columns.to_numpy(found.cast(pa.uint8())).view(bool)

    @property
    def emojis(self) -> np.ndarray:
        """For each word, `is_emoji`."""
        return self.matching(f"^(?:{EMOJI_TOKEN})$")

    @property
    def lexical(self) -> np.ndarray:
        """For each word, whether it is one indeed, and not an emoji or punctuation."""
        return self.matching(r"^[\pL\pN]") & ~self.emojis

    def alone(self) -> Self:
        """A text for each word."""
        ids = np.arange(len(self.dictionary))
        return type(self)(self.dictionary, Sequences.from_lengths(ids, np.ones_like(ids)))

    def compact(self) -> Self:
        """With only the words that the texts hold."""
        used, ids = np.unique(self.sequences.ids, return_inverse=True)
        words = self.dictionary.take(columns.from_numpy(used))
        return type(self)(words, Sequences(ids.astype(np.int32), self.sequences.offsets))

    def without_emojis(self) -> Self:
        """Preprocessing A."""
        kept = ~self.emojis
        ids = np.where(kept, np.cumsum(kept) - 1, -1)
        words = self.dictionary.filter(columns.from_numpy(kept))
        return type(self)(words, self.sequences.recode(ids))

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
