"""The input's records with added columns, as JSON Lines, JSON, CSV, TSV, Parquet or Excel."""

import pickle
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, starmap
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic_core import to_json

from sswe.errors import InputError
from sswe.formats.cells import Record, guard, listed
from sswe.formats.records import Found
from sswe.formats.source import FORMAT_OF_SUFFIX, format_suffix
from sswe.formats.tables import delimited_lines, output_to
from sswe.formats.workbook import write_sheet

Added = Mapping[str, Sequence[Any]]

WRITTEN = ("jsonl", "json", "csv", "tsv", "parquet", "xlsx")
NEGATIVE_NUMBER = re.compile(r"-\d+(?:[.,]\d+)?(?:[eE][+-]?\d+)?")
ARROW_TYPES = {bool: pa.bool_(), int: pa.int64(), float: pa.float64(), list: pa.list_(pa.string())}


class _Batch(NamedTuple):
    rows: list[Record]
    texts: list[str]
    added: list[str]
    types: dict[str, pa.DataType]  # Those that the input gives its columns.
    ragged: bool  # Whether a later record may bring new columns, as in JSON.


def write_answers(
    answers: Iterable[tuple[Found, Added]], path: Path | None = None, format: str | None = None
) -> None:
    """Writes to the path, or to standard output, in the format named or else the suffix's."""
    asked = (format or (format_suffix(path) if path else "") or "jsonl").lower().lstrip(".")
    if (form := FORMAT_OF_SUFFIX.get(f".{asked}")) not in WRITTEN:
        raise InputError(f"{asked} cannot be written; the formats are {', '.join(WRITTEN)}.")
    batches = starmap(_joined, answers)
    with output_to(path) as file:
        if form == "parquet":
            _write_parquet(batches, file)
        elif form == "xlsx":
            write_sheet(chain.from_iterable(_table(batches, _sheet_cell)), file)
        else:
            for chunk in _chunks(batches, form):
                file.write(chunk)
                file.flush()


def _joined(found: Found, added: Added) -> _Batch:
    rows = [
        _renamed(record, added) | dict(zip(added, values, strict=True))
        for record, *values in zip(found.records, *added.values(), strict=True)
    ]
    types = _renamed({field.name: field.type for field in found.reading.schema or []}, added)
    return _Batch(rows, found.texts, list(added), types, found.reading.format in ("json", "jsonl"))


def _renamed(record: Record, added: Added) -> Record:
    """Moves the input's columns out of the way of the added ones."""
    if record.keys().isdisjoint(added):
        return record

    def free(name: str) -> str:
        return free(f"input_{name}") if name in record or name in added else name

    return {free(name) if name in added else name: value for name, value in record.items()}


def _chunks(batches: Iterator[_Batch], form: str) -> Iterator[bytes]:
    if form == "jsonl":
        yield from (b"".join(_json(row) + b"\n" for row in batch.rows) for batch in batches)
    elif form == "json":
        started = False
        for batch in (batch for batch in batches if batch.rows):
            yield (b",\n" if started else b"[\n") + b",\n".join(map(_json, batch.rows))
            started = True
        yield b"\n]\n" if started else b"[\n]\n"
    else:
        yield from (delimited_lines(rows, form) for rows in _table(batches, _cell))


def _table(batches: Iterator[_Batch], cell: Callable[[Any, str], Any]) -> Iterator[list[list[Any]]]:
    """The header, and then each batch's rows. `cell` takes a value, and its record's text."""
    with TemporaryFile() as spool:
        header, held = _survey(batches, spool, typed=False)
        if header:
            yield [[cell(name, name) for name in header]]
        for batch in chain(held, batches):
            if late := [name for name in _names(batch) if name not in header]:
                raise InputError(
                    f"The first input file lacks the columns {listed(late)} of a later one. "
                    "Take the files one at a time, or write JSON Lines or Parquet."
                )
            rows = zip(batch.rows, batch.texts, strict=True)
            yield [[cell(row.get(name), text) for name in header] for row, text in rows]


def _write_parquet(batches: Iterator[_Batch], file: IO[bytes]) -> None:
    with TemporaryFile() as spool:
        types, held = _survey(batches, spool, typed=True)
        schema = pa.schema({name: _common_type(found) for name, found in types.items()})
        with pq.ParquetWriter(file, schema) as writer:
            for batch in held:
                columns = [[row.get(name) for row in batch.rows] for name in schema.names]
                writer.write(pa.record_batch(list(map(_array, columns, schema.types)), schema))


def _survey(
    batches: Iterator[_Batch], spool: IO[bytes], typed: bool
) -> tuple[dict[str, set[pa.DataType]], Iterator[_Batch]]:
    """A table's columns, if `typed` with the types seen in each, and the batches taken to tell.

    The columns come first, but the last JSON record may bring a new one, so rows wait in `spool`.
    """
    columns: dict[str, set[pa.DataType]] = {}
    count, added = 0, []
    for batch in batches:
        pickle.dump(batch, spool)
        count, added = count + 1, batch.added
        for name in _names(batch):
            types = columns.setdefault(name, set())
            if typed:
                types |= _types(batch, name)
        if not (typed or batch.ragged):
            break
    spool.seek(0)
    ordered = {name: columns[name] for name in sorted(columns, key=lambda name: name in added)}
    return ordered, (pickle.load(spool) for _ in range(count))


def _names(batch: _Batch) -> Iterable[str]:
    return dict.fromkeys(chain(*batch.rows) if batch.rows else [*batch.types, *batch.added])


def _types(batch: _Batch, name: str) -> set[pa.DataType]:
    if name in batch.types:
        return {batch.types[name]}
    kinds = {_kind(row[name]) for row in batch.rows if row.get(name) is not None}
    return {ARROW_TYPES.get(kind, pa.string()) for kind in kinds}


def _kind(value: Any) -> type:
    """A list of more than strings, or an integer beyond 64 bits, is stored as text."""
    if isinstance(value, list) and not all(isinstance(item, str) for item in value):
        return str
    return str if isinstance(value, int) and abs(value) >= 1 << 63 else type(value)


def _common_type(types: set[pa.DataType]) -> pa.DataType:
    if types == {pa.int64(), pa.float64()}:
        return pa.float64()
    return next(iter(types)) if len(types) == 1 else pa.string()


def _array(values: list[Any], kind: pa.DataType) -> pa.Array:
    if convert := {pa.string(): _as_string, pa.float64(): float}.get(kind):
        values = [None if value is None else convert(value) for value in values]
    return pa.array(values, kind)


def _cell(value: Any, text: str) -> Any:
    if value is None or isinstance(value, int | float):
        return None if value != value else value
    value = _as_string(value)
    # A CSV input's numbers are strings too, and must stay numbers in a spreadsheet.
    return value if value != text and NEGATIVE_NUMBER.fullmatch(value) else guard(value)


def _sheet_cell(value: Any, text: str) -> Any:
    return _as_string(value) if isinstance(value, dict | list | bytes) else value


def _as_string(value: Any) -> str:
    return _json(value).decode() if isinstance(value, dict | list | bytes) else str(value)


def _json(value: Any) -> bytes:
    return to_json(value, inf_nan_mode="null", bytes_mode="base64", fallback=str)
