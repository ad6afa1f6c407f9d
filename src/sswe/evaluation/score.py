"""Scores the test sets with a row that a classifier was fitted for."""

import pickle
from pathlib import Path

from sswe.evaluation.features import DenseFeatures
from sswe.evaluation.gold import Gold
from sswe.evaluation.predictions import write_predictions


def score_classifier(
    *,
    fitted: Path,
    tests: list[Path],
    vectors: Path | None = None,
    lexicon: Path | None = None,
    emojis: bool,
    preprocessing_b: bool,
    predictions: Path,
) -> None:
    model, dense = pickle.loads(fitted.read_bytes()), DenseFeatures(vectors, emojis, lexicon)
    sets = [Gold.load(path, preprocessing_b).polar() for path in tests]
    write_predictions(predictions, {gold.name: model(gold, dense(gold.tokens)) for gold in sets})
