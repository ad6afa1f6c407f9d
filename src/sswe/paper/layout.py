"""The paper's three tables as cells, ready for Markdown, LaTeX or HTML."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from math import isnan
from pathlib import Path
from typing import Any, NamedTuple

from sswe.corpus.counts import read_counts
from sswe.evaluation.statistics import LEVEL, direction
from sswe.labels.gold import Gold

Line = dict[str, Any]  # A line of results/table.csv, unrounded, with NaN for an empty cell.

BASELINE = "3"
ARROWS = {1: "↑", 0: "", -1: "↓"}
DEMO_NOTE = "Demo: the data is made up, and these scores say nothing about accuracy."
CROSS_VALIDATION_NOTE = (
    "There is no test set, so these scores are cross-validated on Train. The same folds chose each "
    "row's settings, which flatters them a little."
)
ARROW_NOTE = (
    f"↑ and ↓ mark a row that is clearly above or below row {BASELINE}: p < {LEVEL} in a paired "
    "test, after Holm's correction for the number of rows."
)


class Table(NamedTuple):
    """`align` has an l or an r for each column."""

    title: str
    header: list[str]
    align: str
    rows: list[list[str]]
    notes: list[str]


def paper_tables(
    counts: Path | None, train: Path | None, tests: Sequence[Path], lines: Sequence[Line]
) -> list[Table]:
    return [_posts(counts), gold_sets(train, tests), _results(lines, cross_validated=not tests)]


def gold_sets(train: Path | None, tests: Sequence[Path]) -> Table:
    rows = []
    for path in filter(None, [train, *tests]):
        gold = Gold.load(path)
        polar = gold.polar()
        left_out = {"neutral": len(gold) - len(polar)} | gold.left_out
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in left_out.items() if count)
        name = "Train" if path == train else gold.name
        rows.append([name, f"{len(polar):,}", f"{100 * polar.labels.mean():.1f}", reasons])
    return Table("Gold sets", ["Set", "Texts", "% positive", "Left out"], "lrrl", rows, [])


def arrow(line: Line) -> str:
    return ARROWS[direction(line["auc_gain"], line["p_holm"])]


def result_notes(lines: Sequence[Line], cross_validated: bool) -> list[str]:
    runs = max(line["runs"] for line in lines)
    notes = {
        CROSS_VALIDATION_NOTE: cross_validated,
        f"A score with ± is the mean of {runs} runs, with their standard deviation.": runs > 1,
        ARROW_NOTE: any(not isnan(line["p_holm"]) for line in lines),
    }
    return [note for note, applies in notes.items() if applies]


def _posts(counts: Path | None) -> Table:
    shards = list(read_counts(counts).items())
    names = ("read", "kept", "positive", "negative", "balanced")
    total = Counter({name: sum(n[name] for _, n in shards) for name in names})
    rows = []
    for shard, n in [*shards, ("Total", total)] if shards else []:
        labelled = n["positive"] + n["negative"]
        share = f"{100 * n['positive'] / labelled:.1f}" if labelled else ""
        sizes = [f"{size:,}" for size in (n["read"], n["kept"], labelled)]
        rows.append([shard, *sizes, share, f"{n['balanced']:,}"])
    header = ["Shard", "Raw", "Cleaned", "Labelled", "% positive", "Balanced"]
    return Table("Posts", header, "lrrrrr", rows, [] if shards else ["This run has no posts."])


def _results(lines: Sequence[Line], cross_validated: bool) -> Table:
    names = ("id", "features", "classifier")
    rows = [
        [*row, *map(_auc_cell, group)]
        for row, group in groupby(lines, lambda line: [line[name] for name in names])
    ]
    header = ["Row", "Features", "Classifier", *dict.fromkeys(line["test_set"] for line in lines)]
    title = "AUC in percent, with its 95% interval"
    return Table(title, header, "l" * len(header), rows, result_notes(lines, cross_validated))


def _auc_cell(line: Line) -> str:
    spread = f" ± {line['auc_sd']:.1f}" if line["runs"] > 1 else ""
    interval = f"({line['auc_low']:.1f}–{line['auc_high']:.1f})"
    return f"{line['auc']:.1f}{spread} {interval} {arrow(line)}".rstrip()
