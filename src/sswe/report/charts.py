"""The curves and the map of words, as points. templates/charts.html draws them as SVG.

scikit-learn takes a second to import, which the page of trends should not pay.
"""

import math
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.special import expit

from sswe.evaluation.scored import Scored

MAX_POINTS = 400
BINS = 10
TEXTS_PER_BIN = 25
LOSSES = {"loss": "Training", "held_out_loss": "Held out"}


class Scale(NamedTuple):
    low: float
    high: float
    step: float

    @classmethod
    def around(cls, values: Iterable[float], steps: int = 5) -> Self:
        """The shortest scale with round ticks that holds `values`."""
        finite = [value for value in values if math.isfinite(value)]
        least = (max(finite) - min(finite) or 1) / steps
        power = 10.0 ** math.floor(math.log10(least))
        step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)
        low = math.floor(min(finite) / step) * step
        return cls(low, max(math.ceil(max(finite) / step) * step, low + step), step)

    @property
    def ticks(self) -> list[float]:
        count = round((self.high - self.low) / self.step)
        return [round(self.low + i * self.step, 10) for i in range(count + 1)]

    def at(self, value: float, start: float = 0, end: float = 100) -> float:
        """Where `value` falls on an axis drawn from `start` to `end`."""
        return round(start + (end - start) * (value - self.low) / (self.high - self.low), 1)


PERCENT = Scale(0, 100, 25)


class Chart(NamedTuple):
    title: str
    x: Scale
    y: Scale
    series: dict[str, Any]  # Pairs of x and y, by name.
    note: str = ""


def curves(scored: Scored, rows: Sequence[str], curve: Callable[..., np.ndarray]) -> Chart:
    series = {row: curve(scored.gold.labels, scored.scores[row][0]).tolist() for row in rows}
    return Chart(scored.gold.name, PERCENT, PERCENT, series)


def roc(labels: np.ndarray, scores: np.ndarray) -> np.ndarray:
    from sklearn.metrics import roc_curve

    points = 100 * np.column_stack(roc_curve(labels, scores)[:2])
    return points[np.unique(np.linspace(0, len(points) - 1, MAX_POINTS).round().astype(int))]


def calibration(labels: np.ndarray, log_odds: np.ndarray) -> np.ndarray:
    """The mean probability and the share of positives, in bins of about equal size."""
    from sklearn.calibration import calibration_curve

    bins = int(np.clip(len(labels) // TEXTS_PER_BIN, 1, BINS))
    shares, means = calibration_curve(labels, expit(log_odds), n_bins=bins, strategy="quantile")
    return 100 * np.column_stack([means, shares])


def training_charts(histories: Mapping[str, Sequence[Mapping[str, Any]]]) -> list[Chart]:
    """Loss after each epoch, on one scale for all."""
    losses = [r[name] for records in histories.values() for r in records for name in LOSSES]
    y = Scale.around([0, *(loss for loss in losses if loss is not None)], steps=4)
    charts = []
    for title, records in histories.items():
        series = {
            name: [(float(i), r[name]) for i, r in enumerate(records, 1) if r[name] is not None]
            for name in LOSSES
        }
        auc = records[-1]["held_out_auc"] if records else None
        note = "" if auc is None else f"held-out AUC {100 * auc:.1f}"
        charts.append(Chart(title, Scale.around([0, max(len(records), 3)]), y, series, note))
    return charts


class Mark(NamedTuple):
    """A word's dot, and the centre of its label if there is room for one."""

    word: str
    x: float
    y: float
    label_x: float | None


def word_map(points: Mapping[str, Sequence[float]], size: int, font: int) -> list[Mark]:
    """Fits the points in a square. Earlier words have the first claim on room for a label."""
    places = np.array(list(points.values()))
    places -= places.min(axis=0)
    margin = 2 * font
    places = margin + (size - 2 * margin) * places / np.maximum(places.max(axis=0), 1e-9)
    marks = []
    taken: list[tuple[float, float, float]] = []
    for word, (x, y) in zip(points, places.round(1).tolist(), strict=True):
        reach = font * sum(map(_width, word)) / 2 + 3
        centre = min(max(x, reach), size - reach)
        free = 2 * reach < size and all(
            abs(centre - other_x) > reach + other_reach or abs(y - other_y) > 1.6 * font
            for other_x, other_y, other_reach in taken
        )
        if free:
            taken.append((centre, y, reach))
        marks.append(Mark(word, x, y, round(centre, 1) if free else None))
    return marks


def _width(character: str) -> float:
    """A generous guess, in ems, since only the browser knows."""
    return 1.05 if unicodedata.east_asian_width(character) in "WF" else 0.62
