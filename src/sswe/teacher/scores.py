"""The teacher's own scores on the test sets."""

from pathlib import Path

import numpy as np

from sswe.evaluation.scores import write_scores
from sswe.labels.gold import Gold
from sswe.teacher.answers import Answers
from sswe.teacher.folder import Teacher
from sswe.teacher.head import apply_head
from sswe.teacher.questions import plain


def score_teacher(
    *,
    teacher: Path,
    head: Path,
    tests: list[Path],
    answers: list[Path],
    predictions: Path,
    scores: Path,
) -> None:
    loaded, weights, sets = Teacher.load(teacher), np.load(head), []
    for gold, file in zip(map(Gold.load, tests), answers, strict=True):
        _, logits, vectors = Answers.to(plain(gold.texts), [file])
        found = loaded.probabilities(logits) if loaded.classes else apply_head(weights, vectors)
        negative, neutral, positive = np.log(found.T + 1e-12)
        neutrality = neutral - np.logaddexp(negative, positive)
        sets.append((gold, np.column_stack([positive - negative, neutrality, np.ones(len(gold))])))
    write_scores(sets, predictions, scores)
