"""Scores a model folder on the test sets, from their raw texts, as a user would."""

import json
from pathlib import Path

from sswe.evaluation.gold import Gold
from sswe.evaluation.predictions import write_predictions
from sswe.model.folder import read_model
from sswe.model.scores import gold_scores


def score_model(*, model: Path, tests: list[Path], predictions: Path, scores: Path) -> None:
    loaded = read_model(model)
    polar, summary = {}, {}
    for gold in map(Gold.load, tests):
        logits = loaded.decision_function(gold.texts)
        polar[gold.name] = logits[gold.labels >= 0]
        summary[gold.name] = gold_scores(loaded, gold.labels, logits)
    write_predictions(predictions, polar)
    scores.write_text(json.dumps({"tests": summary}, indent=2))
