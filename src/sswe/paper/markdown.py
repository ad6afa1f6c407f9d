"""results/table.md."""

from collections.abc import Sequence

from sswe.formats.cells import escaped
from sswe.paper.layout import DEMO_NOTE, Table


def render_markdown(tables: Sequence[Table], demo: bool) -> str:
    parts = ["# Results", f"**{DEMO_NOTE}**" if demo else ""]
    for number, table in enumerate(tables, 1):
        parts += [f"## Table {number}: {table.title}", *table.notes, _grid(table)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _grid(table: Table) -> str:
    rule = [{"l": "---", "r": "---:"}[side] for side in table.align]
    lines = [table.header, rule, *table.rows] if table.rows else []
    return "\n".join(f"| {' | '.join(map(escaped, line))} |" for line in lines)
