"""Sorts scored posts into cells, each a group's posts of one period, and counts them."""

import json
import re
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from sswe.errors import InputError
from sswe.model.model import CLASSES
from sswe.text.characters import UNSPACED, lower, normalise
from sswe.text.columns import each, rewrite
from sswe.text.keys import scramble
from sswe.text.markup import unescape
from sswe.trends.view import View

ALL, NO_GROUP = "(all)", "(none)"
PERIODS = {"day": "%Y-%m-%d", "week": "%G-W%V", "month": "%Y-%m"}
LABELS = pa.array([*CLASSES, None])
MAX_GROUPS = 1000
BATCH_POSTS = 8192
BUCKETS = 64
RESPELT = r"[^\x00-\x7f]|[&\\`]"  # Any other text differs from `_plain` only in case.
SPILLED = np.dtype([("slot", np.int32), ("key", np.uint64)])


class Members(NamedTuple):
    """The arrays run in parallel. A post is there once for each of its groups."""

    batch: pa.RecordBatch
    rows: np.ndarray
    cells: np.ndarray
    labels: np.ndarray  # Into LABELS.
    keys: np.ndarray


class Cells:
    """`index` numbers each pair of a group and a period that `members` has come across."""

    def __init__(self, shards: Mapping[str, Path], view: View) -> None:
        self.shards, self.view = shards, view
        self.about = {
            name: json.loads(pq.read_metadata(path).metadata[b"sswe"])
            for name, path in shards.items()
        }
        self.by_column = any(about["split"] for about in self.about.values())
        if self.by_column and view.keywords:
            raise InputError("Split the periods by a `group` column or by keywords, not by both.")
        self.index: dict[tuple[str, str], int] = {}
        self._patterns = {
            _as_group(" / ".join(words)): "|".join(map(_whole_word, words))
            for words in view.keywords
        }
        self.groups = dict.fromkeys([ALL, *self._patterns])
        self._days: set[date] = set()

    @property
    def periods(self) -> list[str]:
        """Each from the first to the last, and then each shard that has no times."""
        first, last = min(self._days, default=date.max), max(self._days, default=date.min)
        days = (first + timedelta(n) for n in range((last - first).days + 1))
        undated = [name for name, about in self.about.items() if not about["dated"]]
        return list(dict.fromkeys([*map(self._period, days), *undated]))

    def count(self) -> np.ndarray:
        """Shape (cells, LABELS, 3): distinct texts, posts, and each text's posts squared.

        Copies meet in one of many files on disk, so that only a small part is ever in memory.
        """
        with TemporaryDirectory() as scratch:
            for members in self.members():
                spilled = np.empty(len(members.rows), SPILLED)
                spilled["slot"] = members.cells * len(LABELS) + members.labels
                spilled["key"] = members.keys + scramble(spilled["slot"].astype(np.uint64))
                buckets = spilled["key"] % BUCKETS
                for bucket in np.unique(buckets):
                    with Path(scratch, str(bucket)).open("ab") as file:
                        file.write(spilled[buckets == bucket].tobytes())
            sums = np.zeros((len(self.index) * len(LABELS), 3), np.int64)
            for path in Path(scratch).iterdir():
                spilled = np.fromfile(path, SPILLED)
                _, first, copies = np.unique(spilled["key"], return_index=True, return_counts=True)
                np.add.at(sums, spilled["slot"][first], copies[:, None] ** [0, 1, 2])
        return sums.reshape(-1, len(LABELS), 3)

    def members(self, *more: str) -> Iterator[Members]:
        """Streams every post that has a period. Its batch also has the columns named."""
        columns = {"time", "zoned", "group", "label", "key", *more}
        columns |= {"text"} if self.view.keywords else set()
        for name, path in self.shards.items():
            with pq.ParquetFile(path, buffer_size=1 << 18, pre_buffer=False) as file:
                for batch in file.iter_batches(BATCH_POSTS, columns=columns, use_threads=False):
                    if self.about[name]["dated"]:
                        batch = batch.filter(batch["time"].is_valid())
                    yield from self._sorted(batch, name) if len(batch) else []

    def _sorted(self, batch: pa.RecordBatch, shard: str) -> Iterator[Members]:
        periods, period = [shard], np.zeros(len(batch), int)
        if self.about[shard]["dated"]:
            times = batch["time"]
            local = pc.local_timestamp(times.cast(pa.timestamp("ms", self.view.zone)))
            wall = pc.if_else(batch["zoned"], local, times.cast(pa.timestamp("ms"))).to_numpy()
            days, period = np.unique(wall.astype("datetime64[D]"), return_inverse=True)
            self._days.update(days.tolist())
            periods = list(map(self._period, days.tolist()))
        labels, keys = pc.index_in(batch["label"], LABELS).to_numpy(), batch["key"].to_numpy()
        for groups, rows, group in self._groups(batch):
            pairs, pair = np.unique(group * len(periods) + period[rows], return_inverse=True)
            named = ((groups[i // len(periods)], periods[i % len(periods)]) for i in pairs.tolist())
            cells = np.array([self.index.setdefault(cell, len(self.index)) for cell in named], int)
            yield Members(batch, rows, cells[pair], labels[rows], keys[rows])

    def _groups(self, batch: pa.RecordBatch) -> Iterator[tuple[list[str], np.ndarray, np.ndarray]]:
        """Names, rows, and which of the names each of the rows has."""
        everyone = np.arange(len(batch))
        yield [ALL], everyone, np.zeros_like(everyone)
        if self.by_column:
            column = batch["group"].dictionary_encode("encode")
            names = list(map(_as_group, column.dictionary.to_pylist()))
            self.groups |= dict.fromkeys(names)
            if len(self.groups) > MAX_GROUPS + 1:
                raise InputError(f"The `group` column has more than {MAX_GROUPS:,} values.")
            yield names, everyone, column.indices.to_numpy().astype(int)
        elif self._patterns:
            texts = rewrite(batch["text"], RESPELT, each(_plain))
            for name, pattern in self._patterns.items():
                rows = np.flatnonzero(pc.match_substring_regex(texts, pattern, ignore_case=True))
                yield [name], rows, np.zeros_like(rows)

    def _period(self, day: date) -> str:
        return day.strftime(PERIODS[self.view.by])


def _as_group(name: str | None) -> str:
    """A user's name must not pass for one of ours."""
    return f"'{name}'" if name in (ALL, NO_GROUP) else name or NO_GROUP


def _plain(text: str) -> str:
    return lower(normalise(unescape(text)))


def _whole_word(keyword: str) -> str:
    """An emoji, or a word of a script without spaces, may stand anywhere."""
    keyword = _plain(keyword).strip() or keyword
    apart = rf"[^\pL\pN\pM]|[{UNSPACED}]"
    ends = pc.match_substring_regex([keyword[0], keyword[-1]], apart).to_pylist()
    before, after = (
        "" if free else f"(?:{edge}|{apart})" for free, edge in zip(ends, "^$", strict=True)
    )
    return before + r"\s+".join(map(re.escape, keyword.split())) + after
