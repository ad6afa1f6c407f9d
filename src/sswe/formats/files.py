"""The formats, and which of them a file is in."""

import re

from sswe.errors import InputError
from sswe.formats.delimited import read_delimited
from sswe.formats.jsons import PLAINLY_JSON, read_json
from sswe.formats.parquet import read_parquet
from sswe.formats.plain import read_plain
from sswe.formats.reading import Reading
from sswe.formats.semeval import read_semeval
from sswe.formats.source import FORMAT_OF_SUFFIX, format_suffix
from sswe.formats.workbook import read_workbook

READERS = {
    "jsonl": read_json,
    "json": read_json,
    "csv": read_delimited,
    "tsv": read_delimited,
    "text": read_plain,
    "parquet": read_parquet,
    "xlsx": read_workbook,
    "xml": read_semeval,
}


def format_of(reading: Reading) -> str:
    """The entry's format, else the suffix's. Text may turn out to be JSON or a table."""
    if reading.source.format:
        return reading.source.format
    suffix = format_suffix(reading.path)
    named = FORMAT_OF_SUFFIX.get(suffix)
    if named and named != "text":
        return named
    line = reading.peek()
    if PLAINLY_JSON.match(line):
        return "json"
    if suffix and not named:
        raise InputError(
            f"{reading.name}: the suffix {suffix} names no format. Set `format` to one of "
            f"{', '.join(READERS)}, or give a glob that leaves the file out."
        )
    return "csv" if _is_table(reading, line.decode(errors="replace")) else "text"


def _is_table(reading: Reading, line: str) -> bool:
    """Whether more than a text is wanted of each line, or the first has tabs or is a header."""
    source = reading.source
    if source.text or source.columns or source.delimiter or reading.lacks(["text"]):
        return True
    # A comma with a space after it is prose.
    cells = [cell.strip('" ') for cell in re.split(r"[,;|](?! )", line)]
    return "\t" in line or (len(cells) > 1 and not reading.lacks(cells))
