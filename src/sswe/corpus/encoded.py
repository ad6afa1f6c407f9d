"""The corpus as integer ids: written once, and read by every job that trains."""

import json
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from sswe.corpus.vocabulary import count_vocabulary, token_batches
from sswe.text.labels import UNLABELLED
from sswe.text.sequences import Sequences

SCHEMA = pa.schema(
    {
        "ids": pa.list_(pa.int32()),
        "label": pa.int8(),
        "balanced": pa.bool_(),
        "template": pa.uint64(),
    }
)


@dataclass(frozen=True)
class Posts:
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
        """Chosen by template, so that no held-out post has a near twin in training."""
        return self.templates < share * 2.0**64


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
    counted = count_vocabulary(shards, min_count, max_words, labelled_only, preprocessing_b)
    pq.write_table(counted, vocabulary)
    ids = {word: i for i, word in enumerate(counted["word"].to_pylist())}
    _write(post_shards, ids, preprocessing_b, posts)
    _write(rating_shards, ids, preprocessing_b, ratings)


def _write(shards: list[Path], ids: dict[str, int], preprocessing_b: bool, encoded: Path) -> None:
    groups = [0]
    with pq.ParquetWriter(encoded, SCHEMA, use_dictionary=False) as writer:
        for shard in shards:
            groups.append(groups[-1])
            for tokens, batch in token_batches(shard, preprocessing_b):
                table = np.array([ids.get(word, -1) for word in tokens.words], np.int32)
                texts = tokens.sequences.recode(table)
                lists = pa.ListArray.from_arrays(texts.offsets.astype(np.int32), texts.ids)
                writer.write(pa.record_batch([lists, *batch.select(SCHEMA.names[1:])], SCHEMA))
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
