"""A cleaned shard without its duplicates, and with its balanced sample marked."""

import json
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from sswe.corpus.clean import BATCH_POSTS, TOKENS, TOKENS_LEAF, parquet_writer
from sswe.progress import Progress
from sswe.text import columns
from sswe.text.labels import UNLABELLED

SCHEMA = pa.schema(
    {"tokens": TOKENS, "label": pa.int8(), "balanced": pa.bool_(), "template": pa.uint64()}
)


def _keys(path: Path) -> pa.Table:
    return pq.ParquetFile(path).read(["key", "template"])


def _rivals(shard: pa.Table, earlier: list[Path], limit: int) -> pa.Table:
    """The earlier posts that bear on this shard: its duplicates, and enough to fill its templates.

    Holding only these keeps memory from growing with the number of shards.
    """
    rivals = shard.slice(0, 0)
    for path in earlier:
        posts = _keys(path)
        posts = posts.filter(pc.is_in(posts["template"], shard["template"]))
        rivals = pa.concat_tables([rivals, posts])
        rivals = rivals.filter(columns.from_numpy(_ranks(_numbers(rivals, "key")) == 0))
        filling = _ranks(_numbers(rivals, "template")) < limit
        repeated = pc.is_in(rivals["key"], shard["key"])
        rivals = rivals.filter(pc.or_(columns.from_numpy(filling), repeated))
    return rivals


def _numbers(table: pa.Table, name: str) -> np.ndarray:
    return columns.to_numpy(columns.whole(table[name]))


def _ranks(values: np.ndarray) -> np.ndarray:
    """For each value, how many equal ones come before it."""
    order = np.argsort(values, kind="stable")
    ordered = values[order]
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(values)) - np.searchsorted(ordered, ordered)
    return ranks


def _survivors(cleaned: Path, earlier: list[Path], limit: int) -> tuple[np.ndarray, np.ndarray]:
    """Which posts are the first with their words, and which of those fit under the cap."""
    shard = _keys(cleaned)
    rivals = _rivals(shard, earlier, limit)
    posts = pa.concat_tables([rivals, shard])
    first = _ranks(_numbers(posts, "key")) == 0
    kept = first.copy()
    kept[first] = _ranks(_numbers(posts, "template")[first]) < limit
    return first[len(rivals) :], kept[len(rivals) :]


def _balance(labels: np.ndarray, seed: int) -> np.ndarray:
    """Marks all of the rarer class, and as many of the other."""
    classes = [np.flatnonzero(labels == label) for label in (0, 1)]
    random = np.random.default_rng(seed)
    balanced = np.zeros(len(labels), bool)
    for rows in classes:
        balanced[random.choice(rows, min(map(len, classes)), replace=False)] = True
    return balanced


def _write(cleaned: Path, kept: np.ndarray, balanced: np.ndarray, corpus: Path) -> None:
    source = pq.ParquetFile(cleaned, read_dictionary=[TOKENS_LEAF])
    progress = Progress("Dropping duplicates", len(kept))
    with parquet_writer(corpus, SCHEMA) as writer:
        for group in range(source.num_row_groups):
            posts = source.read_row_group(group, ["tokens", "label", "template"])
            rows = slice(progress.done, progress.done + len(posts))
            posts = posts.add_column(2, "balanced", columns.from_numpy(balanced[rows]))
            if kept[rows].any():
                writer.write_table(posts.filter(columns.from_numpy(kept[rows])), BATCH_POSTS)
            progress.advance(len(posts))


def deduplicate_shard(
    *,
    cleaned: Path,
    cleaned_counts: Path,
    earlier: list[Path],
    max_per_template: int,
    seed: int,
    corpus: Path,
    counts: Path,
) -> None:
    """The earliest of each duplicate stays, and the earliest `max_per_template` of a template."""
    first, kept = _survivors(cleaned, earlier, max_per_template)
    labels = pq.ParquetFile(cleaned).read(["label"])["label"].fill_null(UNLABELLED).to_numpy()
    balanced = _balance(np.where(kept, labels, UNLABELLED), seed)
    _write(cleaned, kept, balanced, corpus)

    summary = json.loads(cleaned_counts.read_text())
    summary["dropped"] |= {"duplicate": int(np.sum(~first)), "template": int(np.sum(first & ~kept))}
    summary |= {
        "kept": int(kept.sum()),
        "positive": int(np.sum(labels[kept] == 1)),
        "negative": int(np.sum(labels[kept] == 0)),
        "unlabelled": int(np.sum(labels[kept] == UNLABELLED)),
        "balanced": int(balanced.sum()),
    }
    counts.write_text(json.dumps(summary, indent=2) + "\n")
