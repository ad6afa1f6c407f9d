"""The rows that train a classifier on n-grams, mean vectors and the lexicon's histogram."""

import pickle
from pathlib import Path
from typing import Any

import numpy as np

from sswe.evaluation.folds import CrossValidation
from sswe.evaluation.scored import write_predictions
from sswe.labels.gold import Gold
from sswe.lexicon.lexicon import Lexicon
from sswe.paper.features import DenseFeatures, mean_of_known
from sswe.paper.sweep import Sweep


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


def score_vote(*, lexicon: Path, tests: list[Path], predictions: Path) -> None:
    """A text's score is (positive words - negative words) / known words, or 0."""
    loaded = Lexicon.load(lexicon)
    votes = np.sign(loaded.scores - 0.5)[:, None]
    sets = [Gold.load(path).polar() for path in tests]
    scores = {gold.name: mean_of_known(gold.tokens, loaded.words, votes)[:, 0] for gold in sets}
    write_predictions(predictions, scores)
