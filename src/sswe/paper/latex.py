"""results/table.tex: floats to \\input in a document that loads booktabs."""

from collections.abc import Sequence

from sswe.paper.layout import DEMO_NOTE, Table

_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    # After a line break, LaTeX would read these as its options.
    | {"[": "{[}", "*": "{*}"}
    | {"–": "--", "±": r"$\pm$", "↑": r"$\uparrow$", "↓": r"$\downarrow$"}
)


def render_latex(tables: Sequence[Table], demo: bool) -> str:
    floats = [_float(table, demo) for table in tables if table.rows]
    return "\n\n".join([r"% Needs \usepackage{booktabs}.", *floats]) + "\n"


def _float(table: Table, demo: bool) -> str:
    caption = " ".join([f"{table.title}.", *table.notes, *[DEMO_NOTE] * demo])
    lines = [
        r"\begin{table*}",
        r"\centering\footnotesize",
        rf"\caption{{{_escaped(caption)}}}",
        rf"\begin{{tabular}}{{{table.align}}}",
        r"\toprule",
        _row(table.header),
        r"\midrule",
        *map(_row, table.rows),
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{table*}",
    ]
    return "\n".join(lines)


def _row(cells: Sequence[str]) -> str:
    return " & ".join(map(_escaped, cells)) + r" \\"


def _escaped(text: str) -> str:
    return " ".join(text.split()).translate(_ESCAPES)
