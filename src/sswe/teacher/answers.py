"""Asks the teacher, through a cache that outlives every job, so that no text is asked twice."""

import logging
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple, Self
from uuid import uuid4

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from sswe.formats.atomic import drafting
from sswe.labels.gold import Gold
from sswe.progress import Progress
from sswe.teacher.folder import GRAPH, WEIGHTS, Engine, Teacher, onnx_engine
from sswe.teacher.questions import plain
from sswe.text.columns import from_strings

SAVE_SECONDS = 30
# A batch shares one scale for its 8-bit activations, so on a CPU a small one is more exact.
CPU_TOKENS, GPU_TOKENS = 512, 16_384
SCHEMA = pa.schema(
    {"text": pa.string(), "logits": pa.list_(pa.float32()), "vector": pa.list_(pa.float16())}
)

logger = logging.getLogger(__name__)


class Answers(NamedTuple):
    texts: list[str]
    logits: np.ndarray
    vectors: np.ndarray

    @classmethod
    def to(cls, texts: list[str], files: Sequence[Path]) -> Self:
        table = _read(files, texts)
        table = table.take(pc.index_in(from_strings(texts), table["text"]))
        flat = (pc.list_flatten(table[name]).to_numpy() for name in ("logits", "vector"))
        shape = len(texts), -1 if texts else 0
        return cls(texts, *(values.astype(np.float32).reshape(shape) for values in flat))

    @classmethod
    def of_kind(cls, kind: str, questions: Path, files: Sequence[Path]) -> Self:
        asked = pq.read_table(questions, filters=[("kind", "=", kind)])
        return cls.to(asked["text"].to_pylist(), files)


def answer_part(
    *,
    teacher: Path,
    questions: Path,
    part: int,
    parts: int,
    cache: Path,
    threads: int,
    gpu: bool,
    answers: Path,
) -> None:
    texts = list(dict.fromkeys(pq.read_table(questions)["text"].to_pylist()))[part::parts]
    pq.write_table(ask(Teacher.load(teacher), texts, cache, threads, gpu), answers)


def answer_test(
    *, teacher: Path, test: Path, cache: Path, threads: int, gpu: bool, answers: Path
) -> None:
    texts = list(dict.fromkeys(plain(Gold.load(test).texts)))
    pq.write_table(ask(Teacher.load(teacher), texts, cache, threads, gpu), answers)


def ask(teacher: Teacher, texts: list[str], cache: Path, threads: int, gpu: bool) -> pa.Table:
    """A row for each of the distinct `texts`. Jobs share the cache, as each only adds files."""
    folder = cache / teacher.key

    def cached() -> pa.Table:
        return _read(sorted(folder.glob("[!.]*.parquet")), texts)

    known = set(cached()["text"].to_pylist())
    if new := [text for text in texts if text not in known]:
        engine = _engine(teacher, threads, gpu)
        progress = Progress("Labelling", len(texts), "texts", done=len(known))
        held, saved = [], time.monotonic()
        for batch in answer(teacher, engine, new, GPU_TOKENS if gpu else CPU_TOKENS):
            held.append(batch)
            progress.advance(len(batch))
            if time.monotonic() - saved >= SAVE_SECONDS or progress.done == len(texts):
                with drafting(folder / f"{uuid4().hex}.parquet") as draft:
                    pq.write_table(pa.concat_tables(held).combine_chunks(), draft)
                held, saved = [], time.monotonic()
    logger.info("Labelled %d texts, and found %d in the cache.", len(new), len(known))
    table = cached()
    return table.take(pc.index_in(from_strings(texts), table["text"]))


def _read(files: Sequence[Path], texts: list[str]) -> pa.Table:
    wanted = pc.field("text").isin(from_strings(texts))
    if not files:
        return SCHEMA.empty_table()
    return pq.read_table(list(files), schema=SCHEMA, filters=wanted)


def _engine(teacher: Teacher, threads: int, gpu: bool) -> Engine:
    if not gpu:
        return onnx_engine(teacher.folder / GRAPH, threads)
    from sswe.teacher.network import Network, own_gpu

    return Network(str(teacher.folder / WEIGHTS), bool(teacher.classes)).engine(own_gpu())


def answer(teacher: Teacher, engine: Engine, texts: list[str], tokens: int) -> Iterator[pa.Table]:
    """In batches of like length, which need little padding."""
    tokenizer = teacher.tokenizer()
    ids = {text: tokenizer.encode(text).ids for text in texts}
    ordered, start, batches = sorted(texts, key=lambda text: -len(ids[text])), 0, []
    while start < len(ordered):
        batches.append(ordered[start : start + tokens // max(len(ids[ordered[start]]), 1)])
        start += len(batches[-1])
    Random(0).shuffle(batches)  # Or the time left would be reckoned from the longest texts.
    for batch in batches:
        logits, vectors = engine(*teacher.padded([ids[text] for text in batch]))
        yield pa.table([batch, list(logits), list(vectors.astype(np.float16))], schema=SCHEMA)
