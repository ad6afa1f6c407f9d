"""Which test texts also occur in what the models learnt from."""

from pathlib import Path

import numpy as np
import pyarrow.parquet as pq

from sswe.labels.gold import Gold
from sswe.text.keys import duplicate_keys, word_counts

MIN_WORDS = 5  # Shorter texts coincide by chance.


def find_overlap(
    *, test: Path, cleaned: list[Path], train: Path | None = None, overlap: Path
) -> None:
    """Writes a flag for each polar text of the test set."""
    tokens = Gold.load(test).polar().tokens
    keys = duplicate_keys(tokens)
    seen = np.zeros(len(keys), bool)
    if train:
        seen |= np.isin(keys, duplicate_keys(Gold.load(train).tokens))
    for shard in cleaned:
        for batch in pq.ParquetFile(shard).iter_batches(1_000_000, columns=["key"]):
            seen |= np.isin(keys, batch["key"].to_numpy())
    with overlap.open("wb") as file:
        np.save(file, seen & (word_counts(tokens) >= MIN_WORDS))
