"""A bounded sample of the corpus, so that the report costs the same for any number of posts."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from sswe.text.seeds import UNLABELLED
from sswe.text.tokens import Tokens

POSTS = 500_000
TOKENS = 10_000_000


def sample_posts(shards: Sequence[Path], seed: int) -> tuple[Tokens, np.ndarray]:
    """Tokens and labels from random row groups, read until either limit above is reached."""
    blocks = [(path, i) for path in shards for i in range(pq.read_metadata(path).num_row_groups)]
    parts: list[pa.Table] = []
    posts = tokens = 0
    for block in np.random.default_rng(seed).permutation(len(blocks)):
        path, number = blocks[block]
        parts.append(pq.ParquetFile(path).read_row_group(number, ["tokens", "label"]))
        posts += len(parts[-1])
        tokens += sum(len(chunk.values) for chunk in parts[-1]["tokens"].chunks)
        if posts >= POSTS or tokens >= TOKENS:
            break
    table = pa.concat_tables(parts)
    return Tokens.from_arrow(table["tokens"]), table["label"].fill_null(UNLABELLED).to_numpy()
