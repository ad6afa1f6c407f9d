"""Small tables that people open in a spreadsheet: lexicons and results."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from pydantic_core import to_json

from sswe.formats.atomic import replacing
from sswe.formats.cells import guard
from sswe.formats.source import FORMAT_OF_SUFFIX, STANDARD_INPUT, format_suffix
from sswe.formats.streams import compressed
from sswe.formats.workbook import write_sheet


def write_table(path: Path, columns: Mapping[str, Iterable[Any]]) -> None:
    """Writes TSV, Excel or JSON Lines by the suffix, else CSV. None and NaN are empty cells."""
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    form = FORMAT_OF_SUFFIX.get(format_suffix(path), "csv")
    with output_to(path) as file:
        if form == "xlsx":
            write_sheet(rows, file)
        elif form == "jsonl":
            records = (dict(zip(columns, row, strict=True)) for row in rows[1:])
            file.writelines(to_json(record, inf_nan_mode="null") + b"\n" for record in records)
        else:
            cells = ([*map(_cell, column)] for column in zip(*rows, strict=True))
            file.write(delimited_lines(cells, form))


@contextmanager
def output_to(path: Path | None) -> Iterator[IO[bytes]]:
    """A file, compressed as its name says, or with no path or "-", standard output."""
    if path is None or str(path) == STANDARD_INPUT:
        yield sys.stdout.buffer
    else:
        with replacing(path) as plain, compressed(plain, path) as file:
            yield file


def delimited_lines(columns: Iterable[Sequence[Any]], form: str) -> bytes:
    """What the `csv` module writes, in a third of the time. None and NaN are empty cells."""
    mark = "\t" if form == "tsv" else ","
    rows = zip(*(_spelled(column, mark) for column in columns), strict=True)
    lines = [line or '""' for line in map(mark.join, rows)]
    return "\n".join([*lines, ""]).encode(errors="replace")


def _spelled(values: Sequence[Any], mark: str) -> list[str]:
    kinds = set(map(type, values))
    if kinds == {float}:
        # Six times as fast as `str`, and the same where that uses no exponent.
        pairs = zip(to_json(values).decode()[1:-1].split(","), values, strict=True)
        return [text if 1e-4 <= v < 1e16 else str(v) if v == v else "" for text, v in pairs]
    texts = values if kinds == {str} else ["" if v is None or v != v else str(v) for v in values]
    return [
        '"' + t.replace('"', '""') + '"' if mark in t or '"' in t or "\n" in t or "\r" in t else t
        for t in texts
    ]


def _cell(value: Any) -> Any:
    return guard(value) if isinstance(value, str) else value
