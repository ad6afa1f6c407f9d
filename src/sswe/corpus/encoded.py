"""Shards as integer ids: written once, and read by every job that trains."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from sswe.corpus.vocabulary import BATCH_POSTS, encode, token_batches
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


def encode_shard(*, shard: Path, vocabulary: Path, preprocessing_b: bool, encoded: Path) -> None:
    words = pq.ParquetFile(vocabulary).read()["word"].combine_chunks()
    with pq.ParquetWriter(encoded, SCHEMA, use_dictionary=False) as writer:
        for tokens, batch in token_batches(shard, preprocessing_b):
            sequences = encode(tokens, words)
            ids = pa.ListArray.from_arrays(sequences.offsets.astype(np.int32), sequences.ids)
            writer.write(pa.record_batch([ids, *batch.select(SCHEMA.names[1:])], SCHEMA))


def read_encoded(encoded: Path) -> Iterator[Posts]:
    for batch in pq.ParquetFile(encoded).iter_batches(BATCH_POSTS):
        lengths = pc.list_value_length(batch["ids"]).to_numpy()
        yield Posts(
            Sequences.from_lengths(batch["ids"].flatten().to_numpy(), lengths),
            batch["label"].fill_null(UNLABELLED).to_numpy(),
            batch["balanced"].to_numpy(zero_copy_only=False),
            batch["template"].to_numpy(),
        )
