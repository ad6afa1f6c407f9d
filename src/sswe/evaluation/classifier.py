"""The rows that train a classifier on n-grams, mean vectors and the lexicon's histogram."""

import pickle
from pathlib import Path
from typing import Any

from sswe.evaluation.features import DenseFeatures
from sswe.evaluation.folds import CrossValidation
from sswe.evaluation.gold import Gold
from sswe.evaluation.sweep import Sweep


def fit_classifier(
    *,
    train: Path,
    vectors: Path | None = None,
    lexicon: Path | None = None,
    emojis: bool,
    preprocessing_b: bool,
    classifier: str,
    grid: dict[str, list[Any]],
    folds: int,
    seed: int,
    fitted: Path,
    choice: Path,
    validation: Path,
) -> None:
    gold = Gold.load(train, preprocessing_b).polar()
    dense = DenseFeatures(vectors, emojis, lexicon)(gold.tokens)
    sweep, search = Sweep(gold, dense, classifier, grid, seed), CrossValidation(gold, folds, seed)
    sweep.search(search)
    fitted.write_bytes(pickle.dumps(sweep.fit(search.conclude(choice, validation))))
