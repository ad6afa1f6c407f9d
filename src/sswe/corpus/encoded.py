"""Reading the corpus: its vocabulary, its texts as ids for all training, and a bounded sample."""

import json
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import partial
from itertools import chain, pairwise
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from sswe.errors import InputError
from sswe.text.seeds import UNLABELLED
from sswe.text.sequences import Sequences
from sswe.text.tokens import Tokens, with_runs_cut
from sswe.text.units import MAX_TOKENS, Units, learn_units

BATCH_POSTS = 100_000
# So that the report costs the same for any number of posts.
SAMPLE_POSTS, SAMPLE_TOKENS = 500_000, 10_000_000
CARRIED = {"label": pa.int8(), "balanced": pa.bool_(), "template": pa.uint64()}
SCHEMA = pa.schema({"ids": pa.list_(pa.int32()), **CARRIED})

Batches = Iterable[tuple[Tokens, pa.RecordBatch]]


@dataclass(frozen=True)
class Posts:
    """A label is 1, 0 or UNLABELLED: for a post no seed or both kinds, for a review mid-scale."""

    sequences: Sequences
    labels: np.ndarray
    balanced: np.ndarray
    templates: np.ndarray

    def __len__(self) -> int:
        return len(self.labels)

    def where(self, mask: np.ndarray) -> Self:
        sequences = self.sequences.take(np.flatnonzero(mask))
        return type(self)(sequences, self.labels[mask], self.balanced[mask], self.templates[mask])

    def held_out(self, share: float) -> np.ndarray:
        """Chosen by template, so that no held-out post has a near twin in training.

        These are the highest hashes, since a teacher labels the lowest.
        """
        return ~self.templates < share * 2.0**64


def encode_corpus(
    *,
    post_shards: list[Path],
    rating_shards: list[Path],
    min_count: int,
    max_words: int,
    labelled_only: bool,
    preprocessing_b: bool,
    vocabulary: Path,
    posts: Path,
    ratings: Path,
) -> None:
    shards = post_shards + rating_shards
    units = learn_units(sample_posts(shards, seed=0, most=MAX_TOKENS)[0])
    batches = partial(_batches, preprocessing_b=preprocessing_b, units=units)
    counted = _count_words(chain(*map(batches, shards)), min_count, max_words, labelled_only)
    pq.write_table(counted, vocabulary)
    ids = {word: i for i, word in enumerate(counted["word"].to_pylist())}
    batches = partial(batches, units=Units(list(ids)))  # As every later text will be read.
    _write(map(batches, post_shards), ids, posts)
    _write(map(batches, rating_shards), ids, ratings)


def _write(shards: Iterable[Batches], ids: dict[str, int], encoded: Path) -> None:
    groups = [0]
    with pq.ParquetWriter(encoded, SCHEMA, use_dictionary=False) as writer:
        for shard in shards:
            groups.append(groups[-1])
            for tokens, batch in shard:
                table = np.array([ids.get(word, -1) for word in tokens.words], np.int32)
                texts = tokens.sequences.recode(table)
                lists = pa.ListArray.from_arrays(texts.offsets.astype(np.int32), texts.ids)
                writer.write(pa.record_batch([lists, *batch.select(list(CARRIED))], SCHEMA))
                groups[-1] += 1
        writer.add_key_value_metadata({"shards": json.dumps(groups)})


class Encoded:
    """The posts of an encoded file, or of one of its shards, in batches."""

    def __init__(self, path: Path) -> None:
        self._file = pq.ParquetFile(path)
        self._groups = range(self._file.num_row_groups)

    def shards(self) -> Iterator[Self]:
        for start, end in pairwise(json.loads(self._file.metadata.metadata[b"shards"])):
            shard = copy(self)
            shard._groups = range(start, end)
            yield shard

    def __iter__(self) -> Iterator[Posts]:
        for group in self._groups:
            yield from map(_posts, self._file.read_row_group(group).to_batches())


def _posts(batch: pa.RecordBatch) -> Posts:
    lengths = pc.list_value_length(batch["ids"]).to_numpy()
    return Posts(
        Sequences.from_lengths(batch["ids"].flatten().to_numpy(), lengths),
        batch["label"].fill_null(UNLABELLED).to_numpy(),
        batch["balanced"].to_numpy(zero_copy_only=False),
        batch["template"].to_numpy(),
    )


def _count_words(batches: Batches, min_count: int, max_words: int, labelled_only: bool) -> pa.Table:
    """`word` and `count`, commonest first."""
    parts = [pa.table({"word": pa.array([], pa.string()), "count": pa.array([], pa.int64())})]
    for tokens, batch in batches:
        sequences = tokens.sequences
        if labelled_only:
            sequences = sequences.take(np.flatnonzero(batch["balanced"]))
        counts = np.bincount(sequences.ids, minlength=len(tokens.dictionary))
        parts.append(pa.table({"word": tokens.dictionary, "count": counts}))
        # Summing only when the parts outgrow the total keeps many small shards cheap.
        if sum(map(len, parts)) > 2 * len(parts[0]):
            parts = [_summed(parts)]
    kept = _summed(parts).filter(pc.field("count") >= min_count)
    if len(kept) < 2:
        raise InputError(
            f"Only {len(kept)} words occur {min_count} times or more. "
            "Add posts, or lower word2vec.min_count."
        )
    return kept.sort_by([("count", "descending"), ("word", "ascending")]).slice(0, max_words)


def _summed(parts: list[pa.Table]) -> pa.Table:
    total = pa.concat_tables(parts).group_by("word").aggregate([("count", "sum")])
    return total.rename_columns({"count_sum": "count"}).select(["word", "count"])


def read_words(vocabulary: Path) -> list[str]:
    return pq.ParquetFile(vocabulary).read(["word"])["word"].to_pylist()


def _batches(shard: Path, preprocessing_b: bool, units: Units) -> Batches:
    for batch in pq.ParquetFile(shard).iter_batches(BATCH_POSTS, columns=["tokens", *CARRIED]):
        tokens = Tokens.from_arrow(batch["tokens"])
        yield units(with_runs_cut(tokens) if preprocessing_b else tokens), batch


def sample_posts(
    shards: Sequence[Path], seed: int, most: int = SAMPLE_TOKENS
) -> tuple[Tokens, np.ndarray]:
    """Tokens and labels from random row groups, read until either limit is reached."""
    blocks = [(path, i) for path in shards for i in range(pq.read_metadata(path).num_row_groups)]
    parts: list[pa.Table] = []
    posts = tokens = 0
    for block in np.random.default_rng(seed).permutation(len(blocks)):
        path, number = blocks[block]
        parts.append(pq.ParquetFile(path).read_row_group(number, ["tokens", "label"]))
        posts += len(parts[-1])
        tokens += sum(len(chunk.values) for chunk in parts[-1]["tokens"].chunks)
        if posts >= SAMPLE_POSTS or tokens >= most:
            break
    table = pa.concat_tables(parts)
    return Tokens.from_arrow(table["tokens"]), table["label"].fill_null(UNLABELLED).to_numpy()
