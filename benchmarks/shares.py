"""Which estimate of a period's shares is best: python benchmarks/shares.py MODEL GOLD...

A gold set with times is taken by month. From any other, 200 periods of 500 texts are drawn, with
shares of its classes that are uniform over all that are possible. For each estimator, in points:
the mean error of the shares and of net sentiment, the error of net about its own mean (that of a
curve's shape), and the slope and correlation of estimated on true net. The folder needs its
confusion.json, or the last two estimators only count labels.
"""

import sys
from collections.abc import Callable, Iterator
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


def estimators(folder: Path) -> dict[str, Callable[[np.ndarray], np.ndarray]]:
    """Each takes a period's probabilities, a row a text, and gives three shares."""

    def count(p: np.ndarray) -> np.ndarray:
        return np.bincount(p.argmax(axis=1), minlength=3) / len(p)

    def reweigh(p: np.ndarray) -> np.ndarray:
        """Expectation-maximisation, as if the probabilities assumed equal shares."""
        shares = np.ones(3)
        for _ in range(50):
            shares = shares * (p.T @ (1 / (p @ shares))) / len(p)
        return shares

    def corrected(estimator: Estimator) -> Callable[[np.ndarray], np.ndarray]:
        return lambda p: estimator(count(p), count(p)).shares

    return {
        "count labels": count,
        "average probabilities": lambda p: p.mean(axis=0),
        "EM": reweigh,
        "confusion matrix, in full": corrected(Estimator.of(folder, trusted=1e-6)),
        "confusion matrix, damped": corrected(Estimator.of(folder)),
    }


def periods(source: Source, truth: np.ndarray) -> Iterator[np.ndarray]:
    posts = [] if source.path.endswith(".xml") else read_posts([source], Tally())
    times = [time for batch in posts for time in batch.table["time"].to_pylist() if time]
    if len(times) == len(truth):
        months = np.array([time[:7] for time in times])
        yield from (np.flatnonzero(months == month) for month in np.unique(months))
        return
    rng = np.random.default_rng(0)
    pools = [np.flatnonzero(truth == label) for label in np.unique(truth)]
    for shares in rng.dirichlet(np.ones(len(pools)), PERIODS):
        counts = zip(pools, rng.multinomial(TEXTS, shares), strict=True)
        yield np.concatenate([rng.choice(pool, count) for pool, count in counts])


def compare(folder: Path, golds: list[str]) -> Iterator[str]:
    model = sswe.load(folder)
    yield "| Set | Estimator | Shares | Net | Shape | Slope | r | Positive of polar |"
    for source in (Source(path=path) for path in golds):
        gold = read_gold(source)
        truth = np.array([CLASSES.index(NAMES[label]) for label in gold.labels])
        answers = model.classify(gold.texts)
        p = np.column_stack([answers[f"p_{name}"] for name in CLASSES])
        read = answers["label"].astype(bool)
        drawn = [rows[read[rows]] for rows in periods(source, truth)]
        true = np.array([100 * np.bincount(truth[r], minlength=3) / len(r) for r in drawn])
        for name, estimate in estimators(folder).items():
            shares = np.array([estimate(p[rows]) for rows in drawn])
            shares *= 100 / shares.sum(axis=1, keepdims=True)
            net, true_net = shares[:, 2] - shares[:, 0], true[:, 2] - true[:, 0]
            off = net - true_net
            errors = [shares - true, off, off - off.mean()]
            fit = np.polyfit(true_net, net, 1)[0], np.corrcoef(true_net, net)[0, 1]
            cells = [f"{np.abs(error).mean():.1f}" for error in errors] + [f"{x:.3f}" for x in fit]
            polar = 100 * shares[:, 2] / np.maximum(shares[:, 0] + shares[:, 2], 1e-12)
            cells += [f"{polar.min():.0f}-{polar.max():.0f}"]
            yield f"| {Path(source.path).name} | {name} | {' | '.join(cells)} |"


if __name__ == "__main__":
    print(*compare(Path(sys.argv[1]), sys.argv[2:]), sep="\n")
