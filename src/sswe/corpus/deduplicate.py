"""Which posts stay, judged across all shards at once, and each shard without the others."""

import json
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from sswe.corpus.clean import SCHEMA, TOKENS_LEAF, parquet_writer
from sswe.progress import Progress
from sswe.text import columns
from sswe.text.seeds import UNLABELLED

# Duplicates share a template, so the corpus can be judged in parts of about this size.
PART_POSTS = 4_000_000


def find_duplicates(
    *,
    cleaned: list[Path],
    cleaned_counts: list[Path],
    max_per_template: int,
    seed: int,
    survivors: Path,
    counts: Path,
) -> None:
    """`survivors` marks the kept posts and the balanced sample. Both outputs go by shard name."""
    summaries = [json.loads(path.read_text()) for path in cleaned_counts]
    starts = np.cumsum([0, *(summary["kept"] for summary in summaries)])
    all_first, all_kept = _survivors(cleaned, starts, max_per_template)
    marks = []
    for path, summary, (start, end) in zip(cleaned, summaries, pairwise(starts), strict=True):
        first, kept = all_first[start:end], all_kept[start:end]
        [labels] = _read(path, "label")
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
    schema = SCHEMA.set(SCHEMA.get_field_index("key"), pa.field("balanced", pa.bool_()))
    with parquet_writer(corpus, schema) as writer:
        for posts in map(source.read_row_group, range(source.num_row_groups)):
            rows = slice(progress.done, progress.done + len(posts))
            posts = posts.append_column("balanced", columns.from_numpy(balanced[rows]))
            if len(staying := posts.select(schema.names).filter(columns.from_numpy(kept[rows]))):
                writer.write_table(staying)
            progress.advance(len(posts))


def _survivors(cleaned: list[Path], starts: np.ndarray, limit: int) -> np.ndarray:
    """Which posts stand for their duplicates, and which of those fit under the cap."""
    marks = np.zeros((2, starts[-1]), bool)
    parts = -(-int(starts[-1]) // PART_POSTS)

    def posts_of(part: int) -> Iterator[tuple[np.ndarray, ...]]:
        for path, start in zip(cleaned, starts, strict=False):
            keys, templates, labels = _read(path, "key", "template", "label")
            rows = np.flatnonzero(templates % parts == part)
            yield rows + start, keys[rows], templates[rows], labels[rows]

    for part in range(parts):
        rows, keys, templates, labels = map(np.concatenate, zip(*posts_of(part), strict=True))
        chosen = _chosen_twins(keys, labels)
        # Labelled posts take their template's places first.
        chosen = chosen[np.argsort(labels[chosen] == UNLABELLED, kind="stable")]
        marks[0, rows[chosen]] = True
        marks[1, rows[chosen]] = _ranks(templates[chosen]) < limit
    return marks


def _chosen_twins(keys: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Of equal keys, the earliest with the commoner label, or the earliest if none has a label.

    On a tie one of each label stays: such words tell nothing, and the two cancel.
    """
    order = np.argsort(keys, kind="stable")
    twins = np.cumsum(np.diff(keys[order], prepend=np.uint64(0)) > 0, dtype=np.int32)
    labels = labels[order]
    negative, positive = (np.bincount(twins[labels == c], minlength=len(keys) + 1) for c in (0, 1))
    wins = np.stack([negative >= positive, positive >= negative, negative + positive == 0])
    rows = wins[labels, twins]  # UNLABELLED is the last index.
    _, first = np.unique(2 * twins[rows] + (labels[rows] == 1), return_index=True)
    return np.sort(order[rows][first])


def _read(path: Path, *names: str) -> list[np.ndarray]:
    found = map(columns.whole, pq.ParquetFile(path).read(list(names)).columns)
    return [columns.to_numpy(c.fill_null(UNLABELLED) if c.null_count else c) for c in found]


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
