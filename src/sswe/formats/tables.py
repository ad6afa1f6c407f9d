"""Small tables that people open in a spreadsheet: lexicons and results."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import IO, Any

from pydantic_core import to_json

from sswe.errors import InputError
from sswe.formats.atomic import replacing
from sswe.formats.cells import Record, as_text, candidates, folded, guard, listed
from sswe.formats.files import read_blocks
from sswe.formats.source import FORMAT_OF_SUFFIX, STANDARD_INPUT, Source, format_suffix
from sswe.formats.streams import Reading, compressed
from sswe.formats.tally import Tally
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


def read_table(
    path: str | os.PathLike[str] | Source, required: Sequence[str] = ()
) -> dict[str, list[str]]:
    """Each column as text. Those `required` are found in any case, and named as asked."""
    source = Source.model_validate(path)

    @cache
    def lacks(*names: str) -> str | None:
        missing = [name for name in required if not candidates(names, name, name)]
        if missing or sum(map(bool, names)) < (len(required) or 2):
            wanted = listed(required) if required else "two or more columns"
            return f"the header must name {wanted}, and this has {listed(names)}"
        return None

    records: list[Record] = []
    for file in source.files():
        reading = Reading(file, source, Tally(max_malformed=0), lambda names: lacks(*names))
        for numbers, block in read_blocks(reading):
            for number, record in zip(numbers, block, strict=True):
                # JSON has no header, so each shape of record is checked.
                if cause := lacks(*record) if isinstance(record, dict) else lacks():
                    raise InputError(f"{reading.place(number)}: {cause}.")
            records += block
    names = list(dict.fromkeys(name for record in records for name in record)) or required
    asked = {folded(name): name for name in required}
    return {
        asked.get(folded(name), name): [as_text(record.get(name)) for record in records]
        for name in names
    }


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
