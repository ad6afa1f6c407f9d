"""A plain encoder becomes a teacher through a logistic regression on Train."""

import json
import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

from sswe.formats.gold import NEGATIVE, NEUTRAL, POSITIVE
from sswe.labels.gold import Gold
from sswe.teacher.answers import Answers
from sswe.teacher.folder import Teacher

STRENGTHS = (0.001, 0.003, 0.01, 0.03, 0.1)

logger = logging.getLogger(__name__)


def fit_head(
    *,
    teacher: Path | None = None,
    questions: Path | None = None,
    answers: Sequence[Path] = (),
    train: Path | None = None,
    folds: Path | None = None,
    neutral: bool,
    fitted: Path,
    head: Path,
) -> None:
    """Labels all that was asked once without each fold, and then with all of Train.

    `fitted` also has the fold that each text comes from, or -1, since the student that leaves a
    fold out must not learn its texts.
    """
    fold_of = np.load(folds) if folds else np.zeros(0, int)
    texts, origins = list[str](), np.zeros(0, int)
    heads, probabilities = [np.zeros((0, 3))], np.zeros((fold_of.max(initial=-1) + 2, 0, 3))
    if teacher and questions and train and not Teacher.load(teacher).classes:
        asked = pq.read_table(questions).to_pandas()
        texts, origins = list(asked.text), np.append(fold_of, -1)[asked.row]
        vectors = Answers.to(texts, answers).vectors
        heads = _heads(vectors[asked.kind == "train"], Gold.load(train), fold_of, neutral)
        probabilities = np.array([apply_head(weights, vectors) for weights in heads])
    with fitted.open("wb") as file:
        np.savez(
            file,
            texts=np.frombuffer(json.dumps(texts, ensure_ascii=False).encode(), np.uint8),
            folds=origins,
            probabilities=probabilities.astype(np.float32),
        )
    with head.open("wb") as file:
        np.save(file, heads[-1])


def apply_head(head: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """The probabilities of negative, neutral and positive. A head's last row is its intercept."""
    return softmax(vectors @ head[:-1].astype(vectors.dtype) + head[-1], axis=1)


def _heads(vectors: np.ndarray, gold: Gold, fold_of: np.ndarray, neutral: bool) -> list[np.ndarray]:
    """With the penalty that gives the held-out folds their lowest loss."""
    counts = gold.targets(neutral).weights.max(axis=1)
    used = counts > 0
    labels = np.argmax(gold.labels[:, None] == [NEGATIVE, NEUTRAL, POSITIVE], axis=1)[used]
    folds, vectors, fold_of = range(fold_of.max() + 1), vectors[used], fold_of[used]
    counts, tried = counts[used], []
    for c in STRENGTHS:
        heads = [_fit(vectors[r], labels[r], counts[r], c) for r in (fold_of != k for k in folds)]
        held = np.stack([apply_head(h, vectors) for h in heads])[fold_of, np.arange(len(labels))]
        loss = -counts @ np.log(held[np.arange(len(labels)), labels] + 1e-9)
        tried.append((loss, c, f1_score(labels, held.argmax(1), average="macro"), heads))
    _, c, f1, heads = min(tried)
    logger.info("Chose C = %g: macro-F1 %.1f in cross-validation.", c, 100 * f1)
    return [*heads, _fit(vectors, labels, counts, c)]


def _fit(vectors: np.ndarray, labels: np.ndarray, counts: np.ndarray, c: float) -> np.ndarray:
    centre, scale = vectors.mean(0), vectors.std(0) + 1e-6
    fit = LogisticRegression(C=c, max_iter=300).fit((vectors - centre) / scale, labels, counts)
    weights = fit.coef_ / scale
    head = np.zeros((len(centre) + 1, 3))
    head[-1] = np.where(np.isin(range(3), labels), 0, -np.inf)
    # Of two classes, only the second has weights.
    head[:, fit.classes_[-len(weights) :]] = np.c_[weights, fit.intercept_ - weights @ centre].T
    return head
