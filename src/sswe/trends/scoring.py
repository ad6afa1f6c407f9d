"""One shard of posts, scored: results/scored/{shard}.parquet."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from sswe.formats.posts import details
from sswe.formats.records import Found, Walk
from sswe.formats.source import Source
from sswe.formats.streams import gathered
from sswe.formats.tally import Tally
from sswe.model.folder import read_model
from sswe.model.model import CLASSES, Model, as_columns
from sswe.progress import Progress
from sswe.text.columns import from_strings
from sswe.text.keys import token_keys
from sswe.text.marks import FORMS
from sswe.text.tokens import Tokens
from sswe.trends.times import Clock

ROW_GROUP_BYTES = 4 << 20  # Each group costs memory for as long as the file is open.
SCHEMA = pa.schema(
    {
        "id": pa.string(),
        "time": pa.timestamp("ms", "UTC"),
        "zoned": pa.bool_(),  # If not, the time is as it was written, and no zone shifts it.
        "text": pa.string(),
        "group": pa.string(),
        "label": pa.string(),
        **dict.fromkeys(["score", *(f"p_{name}" for name in CLASSES)], pa.float32()),
        "key": pa.uint64(),  # The same for a post, its reposts and its copies.
    }
)


def score_shard(
    *,
    model: Path,
    sources: list[Source],
    max_malformed: float,
    threads: int,
    scored: Path,
    rejects: Path,
) -> None:
    with Tally(rejects, max_malformed) as tally:
        write_scored(read_model(model, threads), sources, tally, scored)


def write_scored(model: Model, sources: Sequence[Source], tally: Tally, path: Path) -> None:
    """The file's metadata says, under `sswe`, what its rows cannot."""
    clock, progress = Clock(), Progress("Scoring", None)
    with pq.ParquetWriter(path, SCHEMA, compression="zstd", write_statistics=False) as writer:
        batches = (_scored(model, *posts, clock) for posts in posts_of(sources, tally))
        for group in gathered(batches, ROW_GROUP_BYTES, rows=sys.maxsize):
            writer.write(group)
            progress.advance(len(group))
        about = {
            "dated": clock.read > 0,
            "split": any(source.group for source in sources),
            "skipped": {reason: n for reason, n in tally.counts.items() if reason != "read"},
            "fault": clock.first_fault,
        }
        writer.add_key_value_metadata({"sswe": json.dumps(about)})


def posts_of(sources: Sequence[Source], tally: Tally) -> Iterator[tuple[Source, Found]]:
    for source in sources:
        named = [role for role in ("id", "time", "group") if getattr(source, role)]
        for found in Walk(source, tally, named):
            tally.counts["read"] += len(found.texts)
            yield source, found


def terms(tokens: Tokens) -> Tokens:
    """Each text's words and emojis, without its punctuation, mentions, links and marks of form."""
    kept = (tokens.lexical | tokens.emojis) & ~tokens.among(FORMS)
    return Tokens(tokens.dictionary, tokens.sequences.keep(kept[tokens.sequences.ids]))


def _scored(model: Model, source: Source, found: Found, clock: Clock) -> pa.RecordBatch:
    def answer(tokens: Tokens) -> np.ndarray:
        """Both from one tokenizing."""
        rows = np.empty(len(tokens), [("logits", float, 3), ("key", np.uint64)])
        rows["logits"], rows["key"] = model.logits(tokens), token_keys(terms(tokens))
        return rows

    times, answers = clock.times(found, source.time_format), model.map(answer, found.texts)
    columns = {
        "id": details(found, "id"),
        "time": times,
        "zoned": [bool(time and time.tzinfo) for time in times],
        "text": from_strings(found.texts),
        "group": details(found, "group") if source.group else [None] * len(times),
        **as_columns(answers["logits"]),
        "key": answers["key"],
    }
    return pa.record_batch(columns, SCHEMA)
