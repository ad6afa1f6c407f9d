"""The input's records with added columns, as JSON Lines, CSV, TSV or Parquet."""

import pickle
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic_core import to_json

from sswe.errors import InputError
from sswe.formats.atomic import replacing
from sswe.formats.cells import guard
from sswe.formats.fields import Record, listed
from sswe.formats.source import FORMAT_OF_SUFFIX, STANDARD_INPUT, format_named, format_suffix
from sswe.formats.streams import compressed
from sswe.formats.tables import delimited_lines
from sswe.formats.texts import Batch

Added = Mapping[str, Sequence[Any]]

NEGATIVE_NUMBER = re.compile(r"-\d+(?:[.,]\d+)?(?:[eE][+-]?\d+)?")
# Parquet's type for a column whose values are of these kinds. Any other mix is stored as text.
ARROW_TYPES = {
    frozenset({"bool"}): pa.bool_(),
    frozenset({"int"}): pa.int64(),
    frozenset({"float"}): pa.float64(),
    frozenset({"int", "float"}): pa.float64(),
    frozenset({"strings"}): pa.list_(pa.string()),
}


@contextmanager
def open_writer(path: Path | None = None, format: str | None = None) -> Iterator["Writer"]:
    """Writes to the path, or to standard output, in the format named or else the suffix's."""
    if str(path) == STANDARD_INPUT:
        path = None
    by_suffix = FORMAT_OF_SUFFIX.get(format_suffix(path)) if path else None
    form = format_named(format or by_suffix or "jsonl")
    if form not in WRITERS:
        raise InputError(f"{form} cannot be written; choose jsonl, json, csv, tsv or parquet.")
    with ExitStack() as stack:
        file: IO[bytes] = sys.stdout.buffer
        if path:
            file = stack.enter_context(compressed(stack.enter_context(replacing(path)), path))
        writer = WRITERS[form](file, form, stack)
        yield writer
        writer.finish()
        file.flush()


class Writer:
    """Writes JSON Lines or a JSON array, and its subclasses tables."""

    def __init__(self, file: IO[bytes], form: str, stack: ExitStack) -> None:
        self.file, self.form, self.started = file, form, False

    def write(self, batch: Batch, added: Added) -> None:
        """Writes the batch's records, each with its value of every added column."""
        for row in map(_json, _rows(batch, added)):
            before = b",\n" if self.started else b"[\n"
            self.file.write(before + row if self.form == "json" else row + b"\n")
            self.started = True
        self.file.flush()

    def finish(self) -> None:
        if self.form == "json":
            self.file.write(b"\n]\n" if self.started else b"[\n]\n")


class _Table(Writer):
    """A table's columns come first, but the last JSON record may bring a new one.

    So rows wait in a temporary file until the columns, and for Parquet their types, are known.
    """

    def __init__(self, file: IO[bytes], form: str, stack: ExitStack) -> None:
        super().__init__(file, form, stack)
        self.kinds: dict[str, set[str | pa.DataType]] = {}
        self.spool = stack.enter_context(TemporaryFile())  # noqa: SIM115
        self.batches = 0
        self.names: dict[str, None] = {}
        self.added: list[str] = []

    def hold(self, rows: list[Record], added: Added) -> None:
        self.names.update(dict.fromkeys(name for row in rows for name in row))
        self.added = list(added)
        pickle.dump(rows, self.spool)
        self.batches += 1

    def columns(self) -> list[str]:
        return sorted(self.names, key=lambda name: name in self.added)

    def held(self) -> Iterator[list[Record]]:
        self.spool.seek(0)
        yield from (pickle.load(self.spool) for _ in range(self.batches))
        self.spool.seek(0)
        self.batches = 0


class _Delimited(_Table):
    header: Sequence[str] = ()

    def write(self, batch: Batch, added: Added) -> None:
        rows = [
            {name: _cell(value, text) for name, value in row.items()}
            for row, text in zip(_rows(batch, added), batch.texts.to_pylist(), strict=True)
        ]
        self.hold(rows, added)
        if not batch.ragged:
            self.finish()

    def finish(self) -> None:
        if self.names and not self.header:
            self.header = self.columns()
            self.file.write(delimited_lines([map(guard, self.header)], self.form))
        if late := [name for name in self.names if name not in self.header]:
            raise InputError(
                f"The first input file lacks the columns {listed(late)} of a later one. "
                "Take the files one at a time, or write JSON Lines or Parquet."
            )
        for rows in self.held():
            self.file.write(delimited_lines((map(row.get, self.header) for row in rows), self.form))
        self.file.flush()


class _Parquet(_Table):
    def write(self, batch: Batch, added: Added) -> None:
        rows = _rows(batch, added)
        schema = batch.schema or []
        given = _renamed({field.name: field.type for field in schema}, added)
        for row in rows:
            for name, value in row.items():
                if name in given or value is not None:
                    self.kinds.setdefault(name, set()).add(given.get(name) or _kind(value))
        self.hold(rows, added)

    def finish(self) -> None:
        schema = pa.schema({name: self._type(name) for name in self.columns()})
        with pq.ParquetWriter(self.file, schema) as writer:
            for rows in self.held():
                columns = [[row.get(name) for row in rows] for name in schema.names]
                writer.write(pa.record_batch(list(map(_array, columns, schema.types)), schema))

    def _type(self, name: str) -> pa.DataType:
        kinds = self.kinds.get(name, set())
        if len(kinds) == 1 and isinstance(given := next(iter(kinds)), pa.DataType):
            return given
        return ARROW_TYPES.get(frozenset(kinds), pa.string())


WRITERS: dict[str, type[Writer]] = {
    **dict.fromkeys(["jsonl", "json", "text"], Writer),
    **dict.fromkeys(["csv", "tsv"], _Delimited),
    "parquet": _Parquet,
}


def _rows(batch: Batch, added: Added) -> list[Record]:
    columns = [each.tolist() if hasattr(each, "tolist") else each for each in added.values()]
    return [
        _renamed(record, added) | dict(zip(added, values, strict=True))
        for record, *values in zip(batch.records, *columns, strict=True)
    ]


def _renamed(record: Record, added: Added) -> Record:
    """Moves the input's columns out of the way of the added ones."""
    if record.keys().isdisjoint(added):
        return record

    def free(name: str) -> str:
        return free(f"input_{name}") if name in record or name in added else name

    return {free(name) if name in added else name: value for name, value in record.items()}


def _json(value: Any) -> bytes:
    return to_json(value, inf_nan_mode="null", bytes_mode="base64", fallback=_plain)


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _as_string(value: Any) -> str:
    return _json(value).decode() if isinstance(value, dict | list | bytes) else str(value)


def _cell(value: Any, text: str) -> Any:
    if value is None or isinstance(value, int | float):
        return None if value != value else value
    value = _as_string(value)
    # A CSV input's numbers are strings too, and must stay numbers in a spreadsheet.
    return value if value != text and NEGATIVE_NUMBER.fullmatch(value) else guard(value)


def _kind(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "strings"
    if isinstance(value, float):
        return "float"
    return "huge" if isinstance(value, int) and abs(value) >= 1 << 63 else type(value).__name__


def _array(values: list[Any], kind: pa.DataType) -> pa.Array:
    if kind == pa.string():
        values = [None if value is None else _as_string(value) for value in values]
    elif kind == pa.float64():
        values = [None if value is None else float(value) for value in values]
    return pa.array(values, kind)
