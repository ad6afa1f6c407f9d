"""ROC, calibration and training curves."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.metrics import roc_curve

from sswe.evaluation.scored import Scored
from sswe.report.charts import PERCENT, Chart, Points, Scale

MAX_POINTS = 400
BINS = 10
TEXTS_PER_BIN = 25
LOSSES = {"loss": "Training", "held_out_loss": "Held out"}


def roc_chart(scored: Scored, rows: Sequence[str]) -> Chart:
    series = {row: roc(scored.gold.labels, scored.scores[row][0]) for row in rows}
    return Chart(scored.gold.name, PERCENT, PERCENT, series)


def calibration_chart(scored: Scored, rows: Sequence[str]) -> Chart:
    series = {row: calibration(scored.gold.labels, scored.scores[row][0]) for row in rows}
    return Chart(scored.gold.name, PERCENT, PERCENT, series)


def roc(labels: np.ndarray, scores: np.ndarray) -> Points:
    points = 100 * np.column_stack(roc_curve(labels, scores)[:2])
    kept = np.unique(np.linspace(0, len(points) - 1, MAX_POINTS).round().astype(int))
    return [(x, y) for x, y in points[kept].tolist()]


def calibration(labels: np.ndarray, log_odds: np.ndarray) -> Points:
    """The mean probability and the share of positives, in bins of about equal size."""
    count = int(np.clip(len(labels) // TEXTS_PER_BIN, 1, BINS))
    # Cutting at values, not ranks, keeps equal scores in one bin whatever their order.
    bins = np.searchsorted(np.quantile(log_odds, np.arange(1, count) / count), log_odds)
    return [
        (100 * float(expit(log_odds[bins == i]).mean()), 100 * float(labels[bins == i].mean()))
        for i in np.unique(bins)
    ]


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
