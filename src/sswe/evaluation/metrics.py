"""AUC, F1 and accuracy, in percent."""

import numpy as np


def auc(labels: np.ndarray, scores: np.ndarray) -> float:
    """NaN when a class is missing."""
    return float(weighted_auc(labels, scores, np.ones((1, len(labels))))[0])


def weighted_auc(labels: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The AUC under each row of `weights`. A tie counts half."""
    positive = labels == 1
    order = np.flatnonzero(~positive)[np.argsort(scores[~positive])]
    below = np.pad(np.cumsum(weights[:, order], axis=1), [(0, 0), (1, 0)])
    beaten = sum(
        below[:, np.searchsorted(scores[order], scores[positive], side)]
        for side in ("left", "right")
    )
    pairs = weights[:, positive].sum(axis=1) * below[:, -1]
    wins = (weights[:, positive] * beaten).sum(axis=1) / 2
    return 100 * np.divide(wins, pairs, out=np.full(len(weights), np.nan), where=pairs > 0)


def f1(truth: np.ndarray, predicted: np.ndarray) -> float:
    """Of the class that the two boolean arrays mark."""
    return float(200 * (truth & predicted).sum() / max(truth.sum() + predicted.sum(), 1))


def binary_metrics(labels: np.ndarray, scores: np.ndarray) -> dict[str, float]:
    """A score above 0 is a positive prediction, and F1 is that of the positive class."""
    truth, predicted = labels == 1, scores > 0
    accuracy = float(100 * (truth == predicted).mean())
    return {"auc": auc(labels, scores), "f1": f1(truth, predicted), "accuracy": accuracy}
