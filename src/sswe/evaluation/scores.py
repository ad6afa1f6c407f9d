"""A model's scores on labelled texts."""

import json
from pathlib import Path

import numpy as np

from sswe.evaluation.metrics import binary_metrics, f1
from sswe.evaluation.scored import write_predictions
from sswe.labels.gold import Gold
from sswe.model.folder import read_model
from sswe.model.model import Model

CLASSES = {1: "positive", 0: "negative", -1: "neutral"}


def gold_scores(model: Model, labels: np.ndarray, logits: np.ndarray) -> dict[str, float | None]:
    """The table's metrics on the polar texts, and macro-F1 if both sides know three classes."""
    polar = labels >= 0
    three_classes = model.manifest.neutral != (0, 0) and not polar.all()
    predicted = model.labels(logits)
    by_class = [f1(labels == label, predicted == name) for label, name in CLASSES.items()]
    return {
        "n": int(polar.sum()),
        **binary_metrics(labels[polar], logits[polar]),
        "macro_f1": float(np.mean(by_class)) if three_classes else None,
    }


def score_model(*, model: Path, tests: list[Path], predictions: Path, scores: Path) -> None:
    loaded = read_model(model)
    polar, summary = {}, {}
    for gold in map(Gold.load, tests):
        logits = loaded.decision_function(gold.texts)
        polar[gold.name] = logits[gold.labels >= 0]
        summary[gold.name] = gold_scores(loaded, gold.labels, logits)
    write_predictions(predictions, polar)
    scores.write_text(json.dumps({"tests": summary}, indent=2))
