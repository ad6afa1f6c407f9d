"""Cross-validation on Train, behind every choice of a setting."""

import json
import logging
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.model_selection import StratifiedGroupKFold

from sswe.errors import InputError
from sswe.evaluation.metrics import auc
from sswe.evaluation.scored import write_predictions
from sswe.labels.gold import Gold

logger = logging.getLogger(__name__)

Split = tuple[np.ndarray, np.ndarray]


def grouped_splits(gold: Gold, folds: int, seed: int) -> list[Split]:
    """Rows to fit on and rows held out, for each fold. A group is never divided."""
    fewest = min(len(set(gold.groups[gold.labels == label])) for label in (0, 1))
    if fewest >= folds:
        splitter = StratifiedGroupKFold(folds, shuffle=True, random_state=seed)
        splits = list(splitter.split(gold.labels, gold.labels == 1, gold.groups))
        if all({0, 1} <= set(gold.labels[fit]) and len(held) for fit, held in splits):
            return splits
    raise InputError(
        f"gold.train has only {fewest} independent texts or reviews of its rarer class, too few "
        f"for {folds} folds. Label more, or lower evaluation.folds."
    )


class CrossValidation:
    """Collects each candidate's held-out scores, and picks the best by mean AUC over folds."""

    def __init__(self, gold: Gold, folds: int, seed: int) -> None:
        self.gold = gold
        self.splits = grouped_splits(gold, folds, seed)
        self._scores: dict[str, np.ndarray] = {}

    def record(self, candidate: dict[str, Any], held: np.ndarray, scores: np.ndarray) -> None:
        self._scores.setdefault(json.dumps(candidate), np.zeros(len(self.gold)))[held] = scores

    def aucs(self) -> dict[str, float]:
        """By candidate, as JSON."""
        labels = self.gold.labels
        return {
            candidate: float(np.nanmean([auc(labels[h], scores[h]) for _, h in self.splits]))
            for candidate, scores in self._scores.items()
        }

    def conclude(self, validation: Path) -> dict[str, Any]:
        """Logs and returns the best candidate, and writes its held-out scores."""
        aucs = self.aucs()
        best = max(aucs, key=aucs.__getitem__)
        logger.info(
            "Chose %s of %d candidates: AUC %.1f in cross-validation.", best, len(aucs), aucs[best]
        )
        write_predictions(validation, {self.gold.name: self._scores[best]})
        return json.loads(best)


def split_train(*, train: Path, count: int, seed: int, folds: Path) -> None:
    """Writes each text's fold, so that all the model's members hold out the same ones."""
    gold = Gold.load(train)
    fold_of = np.zeros(len(gold), int)
    for fold, (_, held) in enumerate(grouped_splits(gold, count, seed)):
        fold_of[held] = fold
    with folds.open("wb") as file:
        np.save(file, fold_of)
