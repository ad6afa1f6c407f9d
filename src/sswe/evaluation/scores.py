"""A model's scores on labelled texts: those of the very labels that it returns."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from sswe.evaluation.metrics import auc
from sswe.evaluation.scored import write_predictions
from sswe.formats.gold import NAMES, NEUTRAL
from sswe.labels.gold import Gold
from sswe.model.folder import read_model
from sswe.model.model import CLASSES, as_columns

UNREAD = "unread"


def gold_scores(labels: np.ndarray, columns: dict[str, np.ndarray]) -> dict[str, Any]:
    """In percent. Averages are over the classes that the set has, and no label is a wrong one."""
    truth = np.array([NAMES[label] for label in labels])
    returned = np.array([label or UNREAD for label in columns["label"]])
    present, answers = [name for name in CLASSES if name in truth], [*CLASSES, UNREAD]
    # By hand, as importing scikit-learn would be most of `sswe evaluate`.
    pairs = Counter(zip(truth, returned, strict=True))
    confusion = {c: {a: pairs[c, a] for a in answers} for c in present}
    counts = [sum(confusion[c].values()) for c in present]
    called = [sum(row[c] for row in confusion.values()) for c in present]
    f1 = 200 * np.array([pairs[c, c] for c in present]) / np.add(counts, called)
    polar = labels != NEUTRAL
    return {
        "n": len(truth),
        "accuracy": 100 * float(np.mean(truth == returned)),
        "macro_f1": float(f1.mean()),
        "weighted_f1": float(np.average(f1, weights=counts)),
        "f1": float(f1[-1]),
        "n_polar": int(polar.sum()),
        "auc": auc(labels[polar], columns["score"][polar]),
        "classes": {
            c: {"n": n, "f1": float(f)} for c, n, f in zip(present, counts, f1, strict=True)
        },
        "confusion": confusion,
    }


def score_model(*, model: Path, tests: list[Path], predictions: Path, scores: Path) -> None:
    """From the test sets' raw texts, as a user would."""
    loaded = read_model(model)
    sets = [(gold, loaded.map(loaded.logits, gold.texts)) for gold in map(Gold.load, tests)]
    write_scores(sets, predictions, scores)


def write_scores(sets: Sequence[tuple[Gold, np.ndarray]], predictions: Path, scores: Path) -> None:
    """The table takes the log-odds of the polar texts, and the card and the report the rest."""
    write_predictions(predictions, {g.name: logits[g.labels != NEUTRAL, 0] for g, logits in sets})
    summary = {gold.name: gold_scores(gold.labels, as_columns(logits)) for gold, logits in sets}
    scores.write_text(json.dumps(summary, indent=2))
