"""Scores every row's predictions, and writes the results table."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from sswe.evaluation.gold import Gold
from sswe.evaluation.markdown import render_markdown
from sswe.evaluation.metrics import auc, auc_interval, binary_metrics
from sswe.evaluation.predictions import read_predictions
from sswe.formats.tables import write_table


def assemble_table(
    *,
    rows: list[dict[str, str]],
    predictions: list[Path],
    tests: list[Path],
    overlaps: list[Path],
    train: Path | None = None,
    counts: list[Path],
    bootstrap: int,
    seed: int,
    demo: bool,
    csv: Path,
    markdown: Path,
) -> None:
    """`rows` gives the id, features and classifier behind each file of `predictions`.

    With no `tests`, the predictions are those of cross-validation on `train`.
    """
    test_sets = [Gold.load(path) for path in tests]
    train_sets = [Gold.load(train)] if train else []
    scored = [gold.polar() for gold in test_sets or train_sets]
    seen = [np.load(path) for path in overlaps] or [None]
    lines = []
    for row, path in zip(rows, predictions, strict=True):
        scores = read_predictions(path)
        for gold, overlap in zip(scored, seen, strict=True):
            lines.append(row | _line(gold, scores[gold.name], overlap, bootstrap, seed))
    write_table(csv, {name: [_rounded(line[name]) for line in lines] for name in lines[0]})
    shards = {path.stem: json.loads(path.read_text()) for path in counts}
    markdown.write_text(render_markdown(shards, train_sets, test_sets, lines, demo), "utf-8")


def _line(
    gold: Gold, scores: np.ndarray, overlap: np.ndarray | None, bootstrap: int, seed: int
) -> dict[str, Any]:
    metrics = binary_metrics(gold.labels, scores)
    low, high = auc_interval(gold.labels, scores, gold.groups, bootstrap, seed)
    return {
        "test_set": gold.name,
        "n": len(gold),
        "auc": metrics["auc"],
        "auc_low": low,
        "auc_high": high,
        "f1": metrics["f1"],
        "accuracy": metrics["accuracy"],
        "overlap": None if overlap is None else int(overlap.sum()),
        "auc_unseen": None if overlap is None else auc(gold.labels[~overlap], scores[~overlap]),
    }


def _rounded(value: Any) -> Any:
    if isinstance(value, float):
        return None if np.isnan(value) else round(value, 2)
    return value
