"""The words that get a vector, and texts as ids into them."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from sswe.errors import InputError
from sswe.text.repeats import cut_runs
from sswe.text.sequences import Sequences
from sswe.text.tokens import Tokens

BATCH_POSTS = 100_000


def count_vocabulary(
    shards: list[Path], min_count: int, max_words: int, labelled_only: bool, preprocessing_b: bool
) -> pa.Table:
    """`word` and `count`, commonest first."""
    parts = [pa.table({"word": pa.array([], pa.string()), "count": pa.array([], pa.int64())})]
    for shard in shards:
        for tokens, batch in token_batches(shard, preprocessing_b):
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


def token_batches(shard: Path, preprocessing_b: bool) -> Iterator[tuple[Tokens, pa.RecordBatch]]:
    for batch in pq.ParquetFile(shard).iter_batches(BATCH_POSTS):
        tokens = Tokens.from_arrow(batch["tokens"])
        yield with_runs_cut(tokens) if preprocessing_b else tokens, batch


def with_runs_cut(tokens: Tokens) -> Tokens:
    """Preprocessing B."""
    merged = pa.array(map(cut_runs, tokens.words), pa.string()).dictionary_encode()
    return Tokens(merged.dictionary, tokens.sequences.recode(merged.indices.to_numpy()))


def encode(tokens: Tokens, words: list[str] | pa.Array) -> Sequences:
    """The texts as ids into `words`, without the words that it lacks."""
    ids = pc.index_in(tokens.dictionary, pa.array(words, pa.string())).fill_null(-1)
    return tokens.sequences.recode(ids.to_numpy())
