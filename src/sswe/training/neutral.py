"""The two thresholds between which a text is neutral."""

import math

import numpy as np

STEPS = 100


def band_logits(band: tuple[float, float] | None) -> tuple[float, float]:
    """Two probabilities as log-odds. With none, only an empty text is neutral."""
    low, high = (math.log(p / (1 - p)) for p in band or (0.5, 0.5))
    return low, high


def fit_thresholds(labels: np.ndarray, logits: np.ndarray) -> tuple[float, float]:
    """The pair around 0 with the best three-class macro-F1. Label -1 is neutral."""
    cuts = np.quantile(logits, np.linspace(0, 1, STEPS + 1))
    lows, highs = np.append(cuts[cuts < 0], 0), np.append(0, cuts[cuts > 0])

    def called(rows: np.ndarray | slice) -> list[np.ndarray]:
        """How many of the rows each pair calls negative, positive and neutral."""
        scores = np.sort(logits[rows])
        negative = np.searchsorted(scores, lows)[:, None]
        positive = len(scores) - np.searchsorted(scores, highs, "right")[None, :]
        return [negative, positive, len(scores) - negative - positive]

    everything = called(slice(None))
    f1 = sum(
        2 * called(labels == label)[i] / np.maximum((labels == label).sum() + everything[i], 1)
        for i, label in enumerate((0, 1, -1))
    )
    low, high = np.unravel_index(np.argmax(f1), np.shape(f1))
    return float(lows[low]), float(highs[high])
