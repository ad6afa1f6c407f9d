"""Texts with their targets, as jobs pass them on. Unlike `Examples` they need no vocabulary."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from sswe.labels.targets import Examples, Targets
from sswe.text.tokens import Tokens
from sswe.text.units import encode

# The columns of `Targets.answers`, and then of `Targets.weights`.
COLUMNS = ("positive", "neutral", "polar_weight", "neutral_weight")


@dataclass(frozen=True)
class Lessons:
    tokens: Tokens
    targets: Targets

    @classmethod
    def of(cls, words: list[str], examples: Examples) -> Self:
        return cls(Tokens(words, examples.sequences), examples.targets)

    @classmethod
    def concatenate(cls, parts: Sequence[Self]) -> Self:
        tokens = joined([part.tokens for part in parts])
        return cls(tokens, Targets.concatenate([part.targets for part in parts]))

    def __len__(self) -> int:
        return len(self.tokens)

    def take(self, rows: np.ndarray, max_tokens: int | None = None) -> Self:
        texts = self.tokens.sequences.take(rows, max_tokens)
        return type(self)(Tokens(self.tokens.dictionary, texts), self.targets[rows])

    def draw(self, count: int, rng: np.random.Generator, max_tokens: int | None = None) -> Self:
        return self.take(rng.permutation(len(self))[:count], max_tokens)

    def in_words(self, words: list[str]) -> Examples:
        return Examples(encode(self.tokens, words), self.targets)

    def read_as(self, read: Callable[[Tokens], Tokens]) -> Self:
        return type(self)(read(self.tokens), self.targets)


def joined(parts: Sequence[Tokens]) -> Tokens:
    """One batch of all these texts, with only the words that they hold."""
    return Tokens.from_arrow(pa.concat_arrays([part.to_arrow() for part in parts]))


def targets_in(table: pa.Table) -> Targets:
    return Targets(*np.hsplit(np.column_stack([table[name].to_numpy() for name in COLUMNS]), 2))


def write_lessons(path: Path, **parts: Lessons) -> None:
    whole = Lessons.concatenate(list(parts.values()))
    values = np.hstack([whole.targets.answers, whole.targets.weights]).T
    names = np.repeat(list(parts), list(map(len, parts.values())))
    columns = {"part": pa.array(names, pa.string()), "tokens": whole.tokens.to_arrow()}
    pq.write_table(pa.table(columns | dict(zip(COLUMNS, values, strict=True))), path)


def read_lessons(path: Path, part: str) -> Lessons:
    table = pq.ParquetFile(path).read()
    table = table.filter(table["part"].to_numpy() == part)
    return Lessons(Tokens.from_arrow(table["tokens"]), targets_in(table))
