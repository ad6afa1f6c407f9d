"""Gathers whatever the run has produced, and writes results/report.html."""

import csv
import json
import math
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path
from typing import Any

import emoji
import pandas as pd
import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined
from scipy.special import expit

from sswe.evaluation.scored import Scored, load_scored
from sswe.evaluation.statistics import LEVEL, Z, direction
from sswe.paper.layout import ARROWS, BASELINE, arrow, gold_sets, result_notes
from sswe.paper.verdicts import judge
from sswe.report import charts
from sswe.report.audit import audit_seeds
from sswe.report.summaries import costs_by_rule, funnel, strongest_words, worst_mistakes
from sswe.text.personal import mask

# The first of these that a run has leads the report, and the first three get curves.
FEATURED = ("recommended", "recommended_zero_shot", BASELINE, "1", "22")
LOG_ODDS = ("model", "logistic_regression")
NAMES = {
    "recommended": "Recommended",
    "recommended_zero_shot": "Recommended, zero-shot",
    "teacher": "Teacher",
}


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
    lessons: Path | None = None,
    model_scores: Path | None = None,
    teacher_scores: Path | None = None,
    record: dict[str, Any],
    benchmarks: Path,
    demo: bool,
    page: Path,
) -> None:
    records = {path.stem: _read(path) for path in histories}
    records |= {f"recommended: {p.stem}": epochs for p in model_histories if (epochs := _read(p))}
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
        "model_scores": _read(model_scores) or {},
        "teacher_scores": _read(teacher_scores) or {},
        "lessons": _read(lessons),
        "training": charts.training_charts(records),
        "changed": _read(neighbours),
        "lexicons": {path.name: strongest_words(path) for path in lexicons},
        "lexicon_scores": lexicon_scores
        and csv.DictReader(lexicon_scores.read_text().splitlines()),
        "costs": costs_by_rule(benchmarks),
        "record": record,
        "today": datetime.now(UTC).date(),
    }
    html = environment().get_template("page.html").render(context)
    page.write_text(html, "utf-8", errors="replace")


def _results(lines: list[dict[str, Any]], sets: list[Scored]) -> dict[str, Any]:
    rows = {row: list(group) for row, group in groupby(lines, lambda line: line["id"])}
    featured = [row for row in FEATURED if row in rows][:3] or list(rows)[:1]
    probable = [row for row in featured if rows[row][0]["classifier"] in LOG_ODDS]
    frame, cross_validated = pd.DataFrame(lines), sets[0].overlap is None
    return {
        "rows": rows,
        "sets": [scored.gold.name for scored in sets],
        "cross_validated": cross_validated,
        "notes": result_notes(frame, cross_validated),
        "scale": charts.Scale.around([*frame.auc_low, *frame.auc_high], 10),
        "conclusions": judge(sets),
        "featured": featured,
        "probable": probable,
        "roc": [charts.curves(scored, featured, charts.roc) for scored in sets],
        "calibration": [charts.curves(s, probable, charts.calibration) for s in sets if probable],
        "mistakes": {scored.gold.name: worst_mistakes(scored, featured[0]) for scored in sets},
    }


def _read(path: Path | None) -> Any:
    return json.loads(path.read_bytes()) if path else None


def environment() -> Environment:
    """It escapes everything, and no template turns that off."""
    environment = Environment(
        loader=PackageLoader("sswe.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    filters = (number, p_value, duration, as_written, as_yaml, row_name, mask)
    environment.filters |= {function.__name__: function for function in filters}
    environment.tests["finite"] = math.isfinite
    environment.globals |= {f.__name__: f for f in (arrow, direction, expit, charts.word_map)}
    environment.globals |= {"ARROWS": ARROWS, "BASELINE": BASELINE, "LOSSES": charts.LOSSES}
    environment.globals |= {"PERCENT": charts.PERCENT, "LEVEL": LEVEL, "Z": Z}
    return environment


def number(value: float | None, form: str = ".1f") -> str:
    if value is None or math.isnan(value):
        return "–"
    return format(value, form).replace("-", "−")


def p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else number(p, ".3f")


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"


def as_written(token: str) -> str:
    """Undoes what cleaning does to an emoji: ❤ without its selector is drawn as a plain glyph."""
    selected = token + "\N{VARIATION SELECTOR-16}"
    return selected if emoji.is_emoji(selected) else token.removeprefix("⟨").removesuffix("⟩")


def as_yaml(value: Any) -> str:
    return yaml.safe_dump(value, allow_unicode=True, sort_keys=False, default_flow_style=None)


def row_name(row: str) -> str:
    return NAMES.get(row, f"Row {row}")
