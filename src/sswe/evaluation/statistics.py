"""Intervals and paired tests for AUCs, in percent. docs/report.md gives the methods' limits.

`scores` always has a line for each run, and the AUC in question is the mean over those runs.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

LEVEL = 0.05
Z = float(ndtri(1 - LEVEL / 2))  # A 95% interval reaches this many standard errors to each side.


class Difference(NamedTuple):
    """`error` and `p` are NaN where the texts allow no test."""

    gain: float
    error: float
    p: float


def auc_intervals(
    labels: np.ndarray, rows: Sequence[np.ndarray], groups: np.ndarray, samples: int, seed: int
) -> np.ndarray:
    """The 95% percentile interval of each of the `rows` of scores, from resampling whole groups."""
    _, group = np.unique(groups, return_inverse=True)
    count = group.max() + 1
    rng = np.random.default_rng(seed)
    chunk = max(1, 1_000_000 // len(labels))
    parts = []
    for done in range(0, samples, chunk):
        draws = rng.integers(count, size=(min(chunk, samples - done), count))
        weights = np.stack([np.bincount(draw, minlength=count) for draw in draws])[:, group]
        parts.append([np.mean([weighted_auc(labels, s, weights) for s in r], 0) for r in rows])
    return np.nanpercentile(np.hstack(parts), [2.5, 97.5], axis=1).T


def weighted_auc(labels: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The AUC under each row of `weights`, or NaN where they leave out a class.

    One sort serves them all: 1,000 resamples of 1,800 texts take 0.02 s, against 3 s with
    scikit-learn, and a table needs that for each of its cells.
    """
    positive = labels == 1
    wins = (weights[:, positive] * _beaten(scores, positive, weights)).sum(axis=1)
    pairs = weights[:, positive].sum(axis=1) * weights[:, ~positive].sum(axis=1)
    return 100 * np.divide(wins, pairs, out=np.full(len(weights), np.nan), where=pairs > 0)


def placements(labels: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """For each text, the percentage of the other class that it is rightly ranked against.

    Their mean over either class is the AUC.
    """
    placed, weights = np.zeros(len(labels)), np.ones((1, len(labels)))
    for own, signed in ((labels == 1, scores), (labels == 0, -scores)):
        placed[own] = np.mean([_beaten(run, own, weights)[0] for run in signed], 0) / np.sum(~own)
    return 100 * placed


def _beaten(scores: np.ndarray, own: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The weight of the other texts that each of `own` outscores. A tie counts half."""
    order = np.flatnonzero(~own)[np.argsort(scores[~own])]
    below = np.pad(np.cumsum(weights[:, order], axis=1), [(0, 0), (1, 0)])
    left, right = (np.searchsorted(scores[order], scores[own], side) for side in ("left", "right"))
    return (below[:, left] + below[:, right]) / 2


def paired_test(
    labels: np.ndarray, groups: np.ndarray, first: np.ndarray, second: np.ndarray
) -> Difference:
    """DeLong's test on two sets of placements, in Obuchowski's (1997) form for clustered data."""
    _, group = np.unique(groups, return_inverse=True)
    gains = first - second
    gain = float(gains[labels == 1].mean())
    classes = [labels == 1, labels == 0]
    holders = np.array([len(np.unique(group[own])) for own in classes])
    if holders.min() < 2:
        return Difference(gain, np.nan, np.nan)
    sums = np.array([np.bincount(group, (gains - gain) * own) / own.sum() for own in classes])
    count = group.max() + 1
    within = (sums**2).sum(axis=1) @ (holders / (holders - 1))
    variance = within + 2 * count / (count - 1) * (sums[0] @ sums[1])
    if variance < 1e-12:
        # Equal rankings do not differ. Any other gap with no variance comes from too few texts.
        return Difference(0, 0, 1) if abs(gain) < 1e-9 else Difference(gain, np.nan, np.nan)
    error = float(np.sqrt(variance))
    return Difference(gain, error, float(2 * ndtr(-abs(gain) / error)))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjusted p-values, which SciPy lacks. A NaN stays, and counts as no comparison."""
    p = np.array(p_values, float)
    order = np.argsort(p)[: np.isfinite(p).sum()]
    p[order] = np.minimum(1, np.maximum.accumulate(p[order] * np.arange(len(order), 0, -1)))
    return p.tolist()


def direction(gain: float, p: float) -> int:
    """1 for a clear gain, -1 for a clear loss, and 0 for what could be chance."""
    return int(np.sign(gain)) if p < LEVEL else 0
