"""Which estimate of a period's shares is best: python benchmarks/shares.py MODEL GOLD...

A gold set with times is taken by month. From any other, 200 periods of 500 texts are drawn twice:
with shares uniform over all that are possible ("wide"), which favours a correction, and with shares
near a third each ("mild"), which does not. For each estimator, in points: the mean error of the
shares and of net sentiment, the error of net about its own mean (that of a curve's shape), and the
slope and correlation of estimated on true net. The folder needs its confusion.json, or the last
three estimators only count labels.
"""

import sys
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path

import numpy as np

import sswe
from sswe.formats.gold import NAMES, read_gold
from sswe.formats.posts import read_posts
from sswe.formats.source import Source
from sswe.formats.tally import Tally
from sswe.trends.shares import Estimator

CLASSES = ["negative", "neutral", "positive"]
PERIODS, TEXTS = 200, 500
MIXTURES = {"wide": 1, "mild": 8}  # The concentration of a Dirichlet distribution.


def estimators(folder: Path, p: np.ndarray, like_train: np.ndarray) -> dict[str, Callable]:
    """Each takes the rows of a period, and gives three shares."""
    full, damped = Estimator.of(folder, trusted=1e-6), Estimator.of(folder)

    def count(rows: np.ndarray) -> np.ndarray:
        return np.bincount(p[rows].argmax(axis=1), minlength=3) / len(rows)

    def reweigh(rows: np.ndarray) -> np.ndarray:
        """Expectation-maximisation, as if the probabilities assumed equal shares."""
        shares, own = np.ones(3), p[rows]
        for _ in range(50):
            shares = shares * (own.T @ (1 / (own @ shares))) / len(own)
        return shares

    def correct(estimator: Estimator, rows: np.ndarray, extent: float = 1) -> np.ndarray:
        counted = count(rows)
        return extent * estimator(counted, counted).shares / 100 + (1 - extent) * counted

    return {
        "count labels": count,
        "average probabilities": lambda rows: p[rows].mean(axis=0),
        "EM": reweigh,
        "confusion matrix, in full": lambda rows: correct(full, rows),
        "confusion matrix, damped": lambda rows: correct(damped, rows),
        "damped, as far as like Train": lambda rows: correct(damped, rows, like_train[rows].mean()),
    }


def periods(source: Source, truth: np.ndarray) -> dict[str, list[np.ndarray]]:
    posts = [] if source.path.endswith(".xml") else read_posts([source], Tally())
    times = [time for batch in posts for time in batch.table["time"].to_pylist() if time]
    if len(times) == len(truth):
        months = np.array([time[:7] for time in times])
        return {"months": [np.flatnonzero(months == month) for month in np.unique(months)]}
    rng = np.random.default_rng(0)
    pools = [np.flatnonzero(truth == label) for label in np.unique(truth)]

    def draw(concentration: float) -> np.ndarray:
        counts = rng.multinomial(TEXTS, rng.dirichlet([concentration] * len(pools)))
        return np.concatenate(list(map(rng.choice, pools, counts)))

    return {kind: [draw(each) for _ in range(PERIODS)] for kind, each in MIXTURES.items()}


def compare(folder: Path, golds: list[str]) -> Iterator[str]:
    model = sswe.load(folder, threads=1)
    yield "| Set | Periods | Estimator | Shares | Net | Shape | Slope | r | Positive of polar |"
    for source in (Source(path=path) for path in golds):
        gold = read_gold(source)
        truth = np.array([CLASSES.index(NAMES[label]) for label in gold.labels])
        answers = model.classify(gold.texts)
        p = np.column_stack([answers[f"p_{name}"] for name in CLASSES])
        read = answers["label"].astype(bool)
        like_train = model.map(lambda tokens: model.evidence(tokens).like_train, gold.texts)
        cases = product(periods(source, truth).items(), estimators(folder, p, like_train).items())
        for (kind, all_rows), (name, estimate) in cases:
            drawn = [rows[read[rows]] for rows in all_rows]
            true = np.array([100 * np.bincount(truth[r], minlength=3) / len(r) for r in drawn])
            shares = np.array([estimate(rows) for rows in drawn])
            shares *= 100 / shares.sum(axis=1, keepdims=True)
            net, true_net = shares[:, 2] - shares[:, 0], true[:, 2] - true[:, 0]
            off = net - true_net
            errors = [shares - true, off, off - off.mean()]
            fit = np.polyfit(true_net, net, 1)[0], np.corrcoef(true_net, net)[0, 1]
            cells = [f"{np.abs(error).mean():.1f}" for error in errors] + [f"{x:.3f}" for x in fit]
            polar = 100 * shares[:, 2] / np.maximum(shares[:, 0] + shares[:, 2], 1e-12)
            cells += [f"{polar.min():.0f}-{polar.max():.0f}"]
            yield f"| {Path(source.path).name} | {kind} | {name} | {' | '.join(cells)} |"


if __name__ == "__main__":
    print(*compare(Path(sys.argv[1]), sys.argv[2:]), sep="\n")
