"""Scores every row's predictions, and writes the results table in each of its forms."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from sswe.evaluation.metrics import auc, binary_metrics
from sswe.evaluation.scored import Scored, load_scored
from sswe.evaluation.statistics import auc_intervals, holm
from sswe.formats.writers import write_table
from sswe.paper.layout import BASELINE, as_latex, as_markdown, gold_sets, posts, results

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
    figures = pd.concat(_figures(scored, bootstrap, seed) for scored in sets)
    lines = pd.DataFrame(rows).join(figures, on="id").reindex(columns=COLUMNS)
    write_table(csv, {name: [_rounded(name, value) for value in lines[name]] for name in COLUMNS})
    unrounded.write_text(json.dumps(lines.to_dict("records")))
    parts = [_per_text(scored, run) for scored in sets for run in range(lines.runs.max())]
    pq.write_table(pa.concat_tables(parts), per_text)
    tables = [posts(counts), gold_sets(train, tests), results(lines, cross_validated=not tests)]
    markdown.write_text(as_markdown(tables, demo), "utf-8")
    latex.write_text(as_latex(tables, demo), "utf-8")


def _figures(scored: Scored, bootstrap: int, seed: int) -> pd.DataFrame:
    """Each row's figures on one set, by its id."""
    gold, scores = scored.gold, scored.scores
    runs = pd.DataFrame(
        {"id": row} | _metrics(scored, run) for row in scores for run in scores[row]
    ).groupby("id", sort=False)
    lines = runs.mean().join(runs.std().add_suffix("_sd"))
    lines = lines.assign(test_set=gold.name, n=len(gold), runs=runs.size())
    intervals = auc_intervals(gold.labels, list(scores.values()), gold.groups, bootstrap, seed)
    lines[["auc_low", "auc_high"]] = intervals
    if scored.overlap is not None:
        lines["overlap"] = scored.overlap.sum()
    rivals = [row for row in scores if row != BASELINE and BASELINE in scores]
    tests = [scored.compare([(row, BASELINE)]) for row in rivals]
    gains = pd.DataFrame(tests, rivals, ["auc_gain", "error", "p_value"], float)
    return lines.join(gains.assign(p_holm=holm(gains.p_value)))


def _metrics(scored: Scored, scores: np.ndarray) -> dict[str, Any]:
    labels, seen = scored.gold.labels, scored.overlap
    unseen = np.nan if seen is None else auc(labels[~seen], scores[~seen])
    return binary_metrics(labels, scores) | {"auc_unseen": unseen}


def _per_text(scored: Scored, run: int) -> pa.Table:
    """In Arrow, since the types that pandas would write depend on its version."""
    gold, size = scored.gold, len(scored.gold)
    columns = {
        "test_set": pa.repeat(gold.name, size),
        "run": pa.repeat(run, size),
        **{name: gold.table[name] for name in ("text", "label", "group")},
        "overlap": pa.nulls(size, pa.bool_()) if scored.overlap is None else scored.overlap,
    }
    for row, runs in scored.scores.items():
        columns[row] = runs[run].astype(float) if run < len(runs) else pa.nulls(size, pa.float64())
    return pa.table(columns)


def _rounded(name: str, value: Any) -> Any:
    if not isinstance(value, float):
        return value
    return float(f"{value:.3g}") if name.startswith("p_") else round(value, 2)
