"""Gathers whatever the run has produced, and writes results/report.html."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path
from typing import Any

from sswe.evaluation.scored import Scored, load_scored
from sswe.formats.tables import read_table
from sswe.paper.layout import BASELINE, Line, gold_sets, result_notes
from sswe.paper.verdicts import judge
from sswe.report.audit import audit_seeds
from sswe.report.charts import Scale
from sswe.report.costs import costs_by_rule
from sswe.report.curves import calibration_chart, roc_chart, training_charts
from sswe.report.examples import strongest_words, worst_mistakes
from sswe.report.funnel import funnel
from sswe.report.html import render

# The first of these that a run has leads the report, and the first three get curves.
FEATURED = ("recommended", "recommended_zero_shot", BASELINE, "1", "22")
LOG_ODDS = ("model", "logistic_regression")


def write_report(
    *,
    counts: Path | None = None,
    rating_counts: Path | None = None,
    leanings: Path | None = None,
    neighbours: Path | None = None,
    histories: Sequence[Path] = (),
    lexicons: Sequence[Path] = (),
    lexicon_scores: Path | None = None,
    table: Path | None = None,
    predictions: Sequence[Path] = (),
    tests: Sequence[Path] = (),
    overlaps: Sequence[Path] = (),
    train: Path | None = None,
    model_histories: Sequence[Path] = (),
    model_scores: Path | None = None,
    record: dict[str, Any],
    benchmarks: Path,
    demo: bool,
    page: Path,
) -> None:
    records = {path.stem: _read(path) for path in histories}
    records |= {f"recommended: {path.stem}": _read(path) for path in model_histories}
    results = None
    if table:
        results = _results(_read(table), load_scored(predictions, tests, overlaps, train))
    context = {
        "demo": demo,
        "posts": funnel(counts),
        "ratings": funnel(rating_counts),
        "gold": gold_sets(train, tests),
        "has_train": bool(train),
        "audit": audit_seeds(_read(leanings)),
        "results": results,
        "model_scores": (_read(model_scores) or {}).get("tests", {}),
        "training": training_charts(records),
        "changed": _read(neighbours),
        "lexicons": {path.name: strongest_words(path) for path in lexicons},
        "lexicon_scores": read_table(lexicon_scores) if lexicon_scores else None,
        "costs": costs_by_rule(benchmarks),
        "record": record,
        "today": datetime.now(UTC).date(),
    }
    page.write_text(render(context), "utf-8", errors="replace")


def _results(lines: list[Line], sets: list[Scored]) -> dict[str, Any]:
    rows = {row: list(group) for row, group in groupby(lines, lambda line: line["id"])}
    featured = [row for row in FEATURED if row in rows][:3] or list(rows)[:1]
    probable = [row for row in featured if rows[row][0]["classifier"] in LOG_ODDS]
    cross_validated = sets[0].overlap is None
    return {
        "rows": rows,
        "sets": [scored.gold.name for scored in sets],
        "cross_validated": cross_validated,
        "notes": result_notes(lines, cross_validated),
        "scale": Scale.around((line[end] for line in lines for end in ("auc_low", "auc_high")), 10),
        "conclusions": judge(sets),
        "featured": featured,
        "probable": probable,
        "roc": [roc_chart(scored, featured) for scored in sets],
        "calibration": [calibration_chart(scored, probable) for scored in sets if probable],
        "mistakes": {scored.gold.name: worst_mistakes(scored, featured[0]) for scored in sets},
    }


def _read(path: Path | None) -> Any:
    return json.loads(path.read_bytes()) if path else None
