"""Scores every row's predictions, and writes the results table in each of its forms."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from sswe.evaluation.metrics import auc, binary_metrics
from sswe.evaluation.scored import Scored, load_scored, write_per_text
from sswe.evaluation.statistics import auc_intervals, holm
from sswe.formats.tables import write_table
from sswe.paper.latex import render_latex
from sswe.paper.layout import BASELINE, Line, paper_tables
from sswe.paper.markdown import render_markdown

METRICS = ("auc", "f1", "accuracy")
COLUMNS = (
    *("id", "features", "classifier", "test_set", "n", "auc", "auc_low", "auc_high", "f1"),
    *("accuracy", "overlap", "auc_unseen", "runs", "auc_sd", "f1_sd", "accuracy_sd"),
    *("auc_gain", "p_value", "p_holm"),
)


def assemble_table(
    *,
    rows: list[dict[str, str]],
    predictions: list[Path],
    tests: list[Path],
    overlaps: list[Path],
    train: Path | None = None,
    counts: Path | None = None,
    bootstrap: int,
    seed: int,
    demo: bool,
    csv: Path,
    markdown: Path,
    latex: Path,
    per_text: Path,
    unrounded: Path,
) -> None:
    """`rows` gives each row's id, features and classifier."""
    sets = load_scored(predictions, tests, overlaps, train)
    figures = [_figures(scored, bootstrap, seed) for scored in sets]
    lines = [row | by_row[row["id"]] for row in rows for by_row in figures]
    write_table(csv, {name: [_rounded(name, line[name]) for line in lines] for name in COLUMNS})
    unrounded.write_text(json.dumps(lines))
    write_per_text(per_text, sets)
    tables = paper_tables(counts, train, tests, lines)
    markdown.write_text(render_markdown(tables, demo), "utf-8")
    latex.write_text(render_latex(tables, demo), "utf-8")


def _figures(scored: Scored, bootstrap: int, seed: int) -> dict[str, Line]:
    """Each row's figures on one set. NaN marks those that do not apply."""
    gold, scores = scored.gold, scored.scores
    lines = {row: _means(scored, runs) for row, runs in scores.items()}
    intervals = auc_intervals(gold.labels, list(scores.values()), gold.groups, bootstrap, seed)
    for line, (low, high) in zip(lines.values(), intervals.tolist(), strict=True):
        line |= {"auc_low": low, "auc_high": high}
    rivals = [row for row in scores if row != BASELINE and BASELINE in scores]
    tests = [scored.compare([(row, BASELINE)]) for row in rivals]
    for row, test, adjusted in zip(rivals, tests, holm([test.p for test in tests]), strict=True):
        lines[row] |= {"auc_gain": test.gain, "p_value": test.p, "p_holm": adjusted}
    return lines


def _means(scored: Scored, runs: np.ndarray) -> Line:
    gold = scored.gold
    line: Line = dict.fromkeys(COLUMNS[COLUMNS.index("auc") :], np.nan)
    line |= {"test_set": gold.name, "n": len(gold), "runs": len(runs)}
    metrics = [binary_metrics(gold.labels, run) for run in runs]
    for name in METRICS:
        values = [run[name] for run in metrics]
        line[name] = float(np.mean(values))
        if len(runs) > 1:
            line[f"{name}_sd"] = float(np.std(values, ddof=1))
    if scored.overlap is not None:
        unseen = ~scored.overlap
        line["overlap"] = int(scored.overlap.sum())
        line["auc_unseen"] = float(np.mean([auc(gold.labels[unseen], r[unseen]) for r in runs]))
    return line


def _rounded(name: str, value: Any) -> Any:
    if not isinstance(value, float):
        return value
    return float(f"{value:.3g}") if name.startswith("p_") else round(value, 2)
