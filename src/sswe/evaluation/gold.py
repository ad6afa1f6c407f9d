"""A prepared gold set."""

import json
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from sswe.corpus.vocabulary import with_runs_cut
from sswe.text.tokens import Tokens


@dataclass(frozen=True)
class Gold:
    """Labels are 1, 0, or -1 for neutral. A group is a review, with any duplicates of its texts."""

    name: str
    left_out: dict[str, int]
    table: pa.Table
    preprocessing_b: bool

    @classmethod
    def load(cls, path: Path, preprocessing_b: bool = False) -> Self:
        table = pq.ParquetFile(path).read()
        about = table.schema.metadata
        return cls(about[b"name"].decode(), json.loads(about[b"left_out"]), table, preprocessing_b)

    def __len__(self) -> int:
        return len(self.table)

    def polar(self) -> Self:
        return replace(self, table=self.table.filter(self.labels >= 0))

    @cached_property
    def labels(self) -> np.ndarray:
        return self.table["label"].to_numpy()

    @cached_property
    def groups(self) -> np.ndarray:
        return self.table["group"].to_numpy()

    @cached_property
    def texts(self) -> list[str]:
        return self.table["text"].to_pylist()

    @cached_property
    def tokens(self) -> Tokens:
        return self._tokens("tokens")

    @cached_property
    def cased(self) -> Tokens:
        return self._tokens("cased")

    def _tokens(self, column: str) -> Tokens:
        tokens = Tokens.from_arrow(self.table[column])
        return with_runs_cut(tokens) if self.preprocessing_b else tokens
