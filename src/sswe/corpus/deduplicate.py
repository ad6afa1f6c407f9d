"""Which posts stay, judged across all shards at once, and each shard without the others."""

import json
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from sswe.corpus.clean import BATCH_POSTS, TOKENS, TOKENS_LEAF, parquet_writer
from sswe.progress import Progress
from sswe.text import columns
from sswe.text.seeds import UNLABELLED

SCHEMA = pa.schema(
    {"tokens": TOKENS, "label": pa.int8(), "balanced": pa.bool_(), "template": pa.uint64()}
)
# Duplicates share a template, so the corpus can be judged in parts of about this size.
PART_POSTS = 5_000_000


def find_duplicates(
    *,
    cleaned: list[Path],
    cleaned_counts: list[Path],
    max_per_template: int,
    seed: int,
    survivors: Path,
    counts: Path,
) -> None:
    """The earliest of each duplicate stays, and the earliest `max_per_template` of a template.

    `survivors` marks each shard's kept posts and balanced sample. Both outputs go by shard name.
    """
    summaries = [json.loads(path.read_text()) for path in cleaned_counts]
    starts = np.cumsum([0, *(summary["kept"] for summary in summaries)])
    all_first, all_kept = _survivors(cleaned, starts, max_per_template)
    marks = []
    for path, summary, (start, end) in zip(cleaned, summaries, pairwise(starts), strict=True):
        first, kept = all_first[start:end], all_kept[start:end]
        labels = _column(pq.ParquetFile(path).read(["label"])["label"].fill_null(UNLABELLED))
        balanced = _balance(np.where(kept, labels, UNLABELLED), seed)
        marks.append(np.packbits([kept, balanced], axis=1))
        summary["dropped"] |= {
            "duplicate": int(np.sum(~first)),
            "template": int(np.sum(first & ~kept)),
        }
        summary |= {
            "kept": int(kept.sum()),
            "positive": int(np.sum(labels[kept] == 1)),
            "negative": int(np.sum(labels[kept] == 0)),
            "unlabelled": int(np.sum(labels[kept] == UNLABELLED)),
            "balanced": int(balanced.sum()),
        }
    names = [path.stem for path in cleaned]
    with survivors.open("wb") as file:
        np.savez(file, *marks, names=names)
    counts.write_text(json.dumps(dict(zip(names, summaries, strict=True)), indent=2) + "\n")


def deduplicate_shard(*, cleaned: Path, survivors: Path, corpus: Path) -> None:
    source = pq.ParquetFile(cleaned, read_dictionary=[TOKENS_LEAF])
    with np.load(survivors) as file:
        marks = file[f"arr_{file['names'].tolist().index(cleaned.stem)}"]
    kept, balanced = np.unpackbits(marks, axis=1).astype(bool)
    progress = Progress("Dropping duplicates", source.metadata.num_rows)
    with parquet_writer(corpus, SCHEMA) as writer:
        for group in range(source.num_row_groups):
            posts = source.read_row_group(group, ["tokens", "label", "template"])
            rows = slice(progress.done, progress.done + len(posts))
            posts = posts.add_column(2, "balanced", columns.from_numpy(balanced[rows]))
            if kept[rows].any():
                writer.write_table(posts.filter(columns.from_numpy(kept[rows])), BATCH_POSTS)
            progress.advance(len(posts))


def _survivors(cleaned: list[Path], starts: np.ndarray, limit: int) -> np.ndarray:
    """Which posts are the first with their words, and which of those fit under the cap."""
    marks = np.zeros((2, starts[-1]), bool)
    parts = -(-int(starts[-1]) // PART_POSTS)

    def posts_of(part: int) -> Iterator[tuple[np.ndarray, ...]]:
        for path, start in zip(cleaned, starts, strict=False):
            keys, templates = map(_column, pq.ParquetFile(path).read(["key", "template"]).columns)
            rows = np.flatnonzero(templates % parts == part)
            yield rows + start, keys[rows], templates[rows]

    for part in range(parts):
        rows, keys, templates = map(np.concatenate, zip(*posts_of(part), strict=True))
        first = _ranks(keys) == 0
        marks[0, rows] = first
        marks[1, rows[first]] = _ranks(templates[first]) < limit
    return marks


def _column(column: pa.ChunkedArray) -> np.ndarray:
    return columns.to_numpy(columns.whole(column))


def _ranks(values: np.ndarray) -> np.ndarray:
    """For each value, how many equal ones come before it."""
    order = np.argsort(values, kind="stable")
    ordered = values[order]
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(values)) - np.searchsorted(ordered, ordered)
    return ranks


def _balance(labels: np.ndarray, seed: int) -> np.ndarray:
    """Marks all of the rarer class, and as many of the other."""
    classes = [np.flatnonzero(labels == label) for label in (0, 1)]
    random = np.random.default_rng(seed)
    balanced = np.zeros(len(labels), bool)
    for rows in classes:
        balanced[random.choice(rows, min(map(len, classes)), replace=False)] = True
    return balanced
