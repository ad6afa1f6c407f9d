"""The paper's three tables as cells, and as Markdown and LaTeX."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from sswe.corpus.counts import read_counts
from sswe.evaluation.statistics import LEVEL, direction
from sswe.formats.cells import escaped
from sswe.labels.gold import Gold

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
# pandas's own escaping knows only the first two lines of these.
LATEX_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    # After a line break, LaTeX would read these as its options.
    | {"[": "{[}", "*": "{*}"}
    | {"–": "--", "±": r"$\pm$", "↑": r"$\uparrow$", "↓": r"$\downarrow$"}
)


class Table(NamedTuple):
    """`cells` are plain text, and `align` has an l or an r for each column."""

    title: str
    cells: pd.DataFrame
    align: str
    notes: Sequence[str] = ()


def posts(counts: Path | None) -> Table:
    header = ["Shard", "Raw", "Cleaned", "Labelled", "% positive", "Balanced"]
    if not (shards := read_counts(counts)):
        return Table("Posts", pd.DataFrame(), "", ["This run has no posts."])
    n = pd.DataFrame(shards.values(), list(shards)).drop(columns="dropped")
    n = pd.concat([n, n.sum().to_frame("Total").T])
    n["labelled"] = n.positive + n.negative
    cells = n[["read", "kept", "labelled", "balanced"]].map("{:,}".format)
    share = (100 * n.positive / n.labelled).map("{:.1f}".format)
    cells.insert(3, "share", share.where(n.labelled > 0, ""))
    return Table("Posts", cells.reset_index().set_axis(header, axis=1), "lrrrrr")


def gold_sets(train: Path | None, tests: Sequence[Path]) -> Table:
    rows = []
    for path in filter(None, [train, *tests]):
        gold = Gold.load(path)
        polar = gold.polar()
        left_out = {"neutral": len(gold) - len(polar)} | gold.left_out
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in left_out.items() if count)
        name = "Train" if path == train else gold.name
        rows.append([name, f"{len(polar):,}", f"{100 * polar.labels.mean():.1f}", reasons])
    cells = pd.DataFrame(rows, columns=["Set", "Texts", "% positive", "Left out of AUC"])
    return Table("Gold sets", cells, "lrrl")


def results(lines: pd.DataFrame, cross_validated: bool) -> Table:
    """`lines` are those of results/table.csv, unrounded."""
    names = {"id": "Row", "features": "Features", "classifier": "Classifier"}
    lines = lines.assign(cell=lines.apply(_auc_cell, axis=1))
    wide = lines.pivot_table("cell", list(names), "test_set", aggfunc="first", sort=False)
    cells = wide.reset_index(names=list(names.values()), allow_duplicates=True)
    notes = result_notes(lines, cross_validated)
    return Table("AUC in percent, with its 95% interval", cells, "l" * cells.shape[1], notes)


def _auc_cell(line: Any) -> str:
    spread = f" ± {line.auc_sd:.1f}" if line.runs > 1 else ""
    return f"{line.auc:.1f}{spread} ({line.auc_low:.1f}–{line.auc_high:.1f}) {arrow(line)}"


def arrow(line: Any) -> str:
    return ARROWS[direction(line["auc_gain"], line["p_holm"])]


def result_notes(lines: pd.DataFrame, cross_validated: bool) -> list[str]:
    runs = lines.runs.max()
    notes = {
        CROSS_VALIDATION_NOTE: cross_validated,
        f"A score with ± is the mean of {runs} runs, with their standard deviation.": runs > 1,
        ARROW_NOTE: lines.p_holm.notna().any(),
    }
    return [note for note, applies in notes.items() if applies]


def as_markdown(tables: Sequence[Table], demo: bool) -> str:
    parts = ["# Results", f"**{DEMO_NOTE}**" if demo else ""]
    for number, (title, cells, align, notes) in enumerate(tables, 1):
        # to_markdown would pad every cell to its column's width.
        rule = [{"l": "---", "r": "---:"}[side] for side in align]
        lines = [cells.columns, rule, *cells.to_numpy()] if len(cells) else []
        grid = "\n".join(f"| {' | '.join(map(escaped, line))} |" for line in lines)
        parts += [f"## Table {number}: {title}", *notes, grid]
    return "\n\n".join(filter(None, parts)) + "\n"


def as_latex(tables: Sequence[Table], demo: bool) -> str:
    """Floats to \\input in a document."""
    parts = [r"% Needs \usepackage{booktabs}."]
    for title, cells, align, notes in (table for table in tables if len(table.cells)):
        caption = _latex(" ".join([f"{title}.", *notes, *[DEMO_NOTE] * demo]))
        grid = cells.map(_latex).rename(columns=_latex).to_latex(index=False, column_format=align)
        start = f"\\begin{{table*}}\n\\centering\\footnotesize\n\\caption{{{caption}}}"
        parts.append(f"{start}\n{grid}\\end{{table*}}")
    return "\n\n".join(parts) + "\n"


def _latex(text: str) -> str:
    return " ".join(text.split()).translate(LATEX_ESCAPES)
