"""Which format a file is in, and the readers that need little more than a library call."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import pyarrow as pa

from sswe.errors import InputError
from sswe.formats.cells import as_text, folded, listed
from sswe.formats.delimited import Row, find_header, no_header, read_delimited, row_blocks
from sswe.formats.jsons import PLAINLY_JSON, read_json
from sswe.formats.layouts import is_useful
from sswe.formats.semeval import read_semeval
from sswe.formats.source import FORMAT_OF_SUFFIX, format_suffix
from sswe.formats.streams import CHUNK_BYTES, Block, Reading, byte_chunks, gathered, line_blocks

# A sheet cannot be streamed, so the limit is on the whole workbook.
MAX_UNPACKED_BYTES = 1 << 29
TOO_LARGE = f"the workbook is larger than the limit of {MAX_UNPACKED_BYTES >> 20} MB unpacked"
PARQUET_ROWS = 256
PARQUET_FAULTS = (OSError, OverflowError, UnicodeError, pa.ArrowException, json.JSONDecodeError)
# A time in brackets or after a date, and then a dash or a sender.
CHAT_STAMP = re.compile(
    r"\W{0,2}(?:\[[^]]{0,24}\d[:.]\d\d[^]]{0,24}\] ?[^:]{1,60}[:>] |\d\d?:\d\d(?::\d\d)? <"
    r"|(?:\d{1,4}\W{1,2}){3}.{0,8}?\d[:.]\d\d.{0,12}? (?:[-–] |[^:]{1,40}: ))"
)


def read_plain(reading: Reading) -> Iterator[Block]:
    for first, lines in line_blocks(reading.chunks(), reading.name):
        yield reading.parsed(first, lines, lambda line: {"text": line.rstrip(b"\r").decode()})


@contextmanager
def _seekable(path: Path) -> Iterator[IO[bytes]]:
    """Parquet and workbooks are read from their end, which a pipe or an archive does not allow."""
    is_plain = path.is_file() and path.suffix.lower() == format_suffix(path)
    with path.open("rb") if is_plain else TemporaryFile() as file:
        if not is_plain:
            file.writelines(byte_chunks(path))
        yield file


def read_parquet(reading: Reading) -> Iterator[Block]:
    import pyarrow.parquet as pq

    try:
        with _seekable(reading.path) as file:
            table = pq.ParquetFile(file, buffer_size=CHUNK_BYTES, pre_buffer=False)
            reading.unit, reading.schema = "row", table.schema_arrow
            names = table.schema_arrow.names
            if cause := reading.lacks(names):
                raise InputError(f"{reading.name}: {cause}.")
            columns = [
                n for n in names if reading.whole or is_useful(n, reading.source, reading.roles)
            ]
            classes = _class_names(reading, table.schema_arrow, columns)
            first = 1
            batches = table.iter_batches(PARQUET_ROWS, columns=columns, use_threads=False)
            # Rows are measured as they are read, since a file stores a repeated value only once.
            for batch in gathered(batches):
                rows = (batch if reading.whole else _times_as_text(batch)).to_pylist()
                for name, meanings in classes.items():
                    for row in rows:
                        row[name] = meanings.get(row[name], row[name])
                yield range(first, first + len(batch)), rows
                first += len(batch)
    except PARQUET_FAULTS as error:
        raise InputError(f"{reading.name}: truncated, damaged or not Parquet ({error}).") from None


def _times_as_text(batch: pa.Table) -> pa.Table:
    """Python's times lack nanoseconds, far years and some zones, so Arrow spells them, in UTC."""
    for at, field in enumerate(batch.schema):
        if pa.types.is_temporal(field.type):
            zoned = getattr(field.type, "tz", None)
            times = batch[at].cast(pa.timestamp(field.type.unit, "+00:00")) if zoned else batch[at]
            batch = batch.set_column(at, field.name, times.cast(pa.string()))
    return batch


def _class_names(reading: Reading, schema: pa.Schema, kept: list[str]) -> dict[str, dict[int, str]]:
    """Hugging Face stores a label as an index into names, in any order, and no label as -1.

    A number that the entry gives a meaning stays a number, as do all where only texts are wanted.
    """
    source = reading.source
    if not reading.roles:
        return {}
    about = json.loads((schema.metadata or {}).get(b"huggingface", "{}"))
    features = about.get("info", {}).get("features", {})
    lists = (source.positive, source.negative, source.neutral, source.ignore)
    given = {value for values in lists for value in values or []}
    return {
        column: {
            i: name for i, name in enumerate(["", *feature["names"]], -1) if str(i) not in given
        }
        for column in kept
        if isinstance(feature := features.get(column), dict) and "names" in feature
    }


def read_workbook(reading: Reading) -> Iterator[Block]:
    """The sheet is the one that has the columns wanted."""
    reading.unit, sheets = "row", _sheets(reading)
    headers = {name: found for name in sheets if (found := find_header(reading, sheets[name]))}
    if not headers:
        raise no_header(reading, max(sheets.values(), key=len))
    name, *others = headers
    if others:
        raise InputError(
            f"{reading.name}: the data could be in any of the sheets {listed(list(headers))}; "
            f"say which, as in `sheet: {name}`."
        )
    return row_blocks(reading, headers[name], sheets[name])


def _sheets(reading: Reading) -> dict[str, list[Row]]:
    import zipfile

    from python_calamine import CalamineError, CalamineWorkbook

    wanted = reading.source.sheet
    try:
        with _seekable(reading.path) as file, zipfile.ZipFile(file) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"{reading.name}: {TOO_LARGE}; save the sheet as CSV.")
            file.seek(0)
            book = CalamineWorkbook.from_filelike(file)
        names = [name for name in book.sheet_names if folded(name) == folded(wanted or name)]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
        cells = {sheet.name: sheet.to_python(skip_empty_area=False) for sheet in sheets}
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, UnicodeError) as error:
        raise InputError(
            f"{reading.name}: cannot be read as xlsx ({error}); "
            "save it again with no password, or as CSV."
        ) from None
    if not sheets:
        raise InputError(f"{reading.name}: no sheet {wanted!r} among {listed(book.sheet_names)}.")
    return {name: list(enumerate(([*map(as_text, r)] for r in cells[name]), 1)) for name in cells}


READERS = {"jsonl": read_json, "json": read_json, "csv": read_delimited, "tsv": read_delimited}
READERS |= {"text": read_plain, "parquet": read_parquet, "xlsx": read_workbook, "xml": read_semeval}


def read_blocks(reading: Reading) -> Iterator[Block]:
    reading.format = reading.source.format or _format_of(reading)
    return READERS[reading.format](reading)


def _format_of(reading: Reading) -> str:
    """By the suffix. Text may turn out to be JSON or a table."""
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
    return _format_of_text(reading, line.decode(errors="replace"))


def _format_of_text(reading: Reading, line: str) -> str:
    """A table if more than a text is wanted of each line, or the first has tabs or is a header."""
    source = reading.source
    if "\t" in line:
        return "tsv"
    if source.text or source.columns or source.delimiter or reading.roles:
        return "csv"
    if CHAT_STAMP.match(line):
        raise InputError(
            f"{reading.name}: this looks like a chat export, such as WhatsApp's, whose stamps and "
            "senders would be read as words. Save the messages alone, or as a column of a CSV "
            "file. If each whole line is a text, set `format: text`."
        )
    # A comma with a space after it is prose.
    cells = [cell.strip('" ') for cell in re.split(r"[,;|](?! )", line)]
    return "csv" if len(cells) > 1 and not reading.lacks(cells) else "text"
