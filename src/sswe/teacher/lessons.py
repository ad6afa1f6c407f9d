"""What teachers know without Train: targets for texts, and a vector for each word."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from sswe.embeddings.vectors import Vectors
from sswe.formats.gold import read_gold
from sswe.formats.source import Source
from sswe.labels.targets import POLARITY, Targets
from sswe.teacher.answers import Answers
from sswe.teacher.folder import Teacher
from sswe.text.columns import from_strings

NUMBERS = ("positive", "neutral", "polar_weight", "neutral_weight")


def write_lessons(
    *,
    teacher: Path | None = None,
    questions: Path | None = None,
    answers: Sequence[Path] = (),
    sources: list[Source],
    names: list[str],
    lessons: Path,
    words: Path,
) -> None:
    """`sources` are teacher.files, which go by `names`."""
    parts = [_lessons([], "file", np.zeros((0, 3)), False)]
    vectors = Vectors([], np.zeros((0, 0), np.float32))
    if teacher and questions:
        loaded = Teacher.load(teacher)
        names = [loaded.name, *names]
        asked = {kind: Answers.of_kind(kind, questions, answers) for kind in ("post", "word")}
        vectors = Vectors(asked["word"].texts, asked["word"].vectors)
        for kind, (texts, logits, _) in asked.items():
            if loaded.classes and texts:
                probabilities = loaded.probabilities(logits)
                parts.append(_lessons(texts, kind, probabilities, "neutral" in loaded.classes))
    for source in sources:
        file = read_gold(source, teacher=True)
        probabilities = np.array(file.probabilities)
        neutral = bool(probabilities[:, 1].any())
        parts.append(_lessons(file.texts, "file", probabilities, neutral, file.weights))
    table = pa.concat_tables(parts).replace_schema_metadata({"names": json.dumps(names)})
    pq.write_table(table, lessons)
    vectors.save(words)


def _lessons(
    texts: list[str],
    kind: str,
    probabilities: np.ndarray,
    knows_neutral: bool,
    weights: Sequence[float] = (1,),
) -> pa.Table:
    targets, spoken = Targets.of(probabilities), 1 if knows_neutral else POLARITY
    numbers = np.hstack([targets.answers * spoken, targets.weights * spoken * np.c_[weights]])
    columns = dict(zip(NUMBERS, numbers.T.astype(np.float32), strict=True))
    return pa.table({"text": from_strings(texts), "kind": pa.repeat(kind, len(texts)), **columns})
