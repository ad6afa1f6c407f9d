"""Answers and tables, as JSON Lines, JSON, CSV, TSV, Parquet or Excel."""

import pickle
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial
from itertools import chain, repeat, starmap
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

import pyarrow as pa
from pydantic_core import to_json

from sswe.errors import InputError
from sswe.formats.atomic import replacing
from sswe.formats.cells import FORMULA, Record, guard, listed
from sswe.formats.records import Found
from sswe.formats.source import FORMAT_OF_SUFFIX, STANDARD_INPUT, format_suffix
from sswe.formats.streams import compressed
from sswe.formats.workbook import write_sheet

Added = Mapping[str, Sequence[Any]]

WRITTEN = ("jsonl", "json", "csv", "tsv", "parquet", "xlsx")
NEGATIVE_NUMBER = re.compile(r"-\d+(?:[.,]\d+)?(?:[eE][+-]?\d+)?")
ARROW_TYPES = {bool: pa.bool_(), int: pa.int64(), float: pa.float64(), list: pa.list_(pa.string())}

_json = partial(to_json, inf_nan_mode="null", bytes_mode="base64", fallback=str)


class _Batch(NamedTuple):
    rows: list[Record]
    added: Sequence[str] = ()
    texts: Sequence[str] = ()  # Each row's text. With none, every string is one.
    types: Mapping[str, pa.DataType] = {}  # Those that the input gives its columns.
    ragged: bool = False  # Whether a later record may bring new columns, as in JSON.

    def column(self, name: str) -> list[Any]:
        return list(map(dict.get, self.rows, repeat(name)))


def write_answers(
    answers: Iterable[tuple[Found, Added]], path: Path | None = None, format: str | None = None
) -> None:
    """The input's records with added columns, in the format named or else the suffix's."""
    asked = (format or (format_suffix(path) if path else "") or "jsonl").lower().lstrip(".")
    if (form := FORMAT_OF_SUFFIX.get(f".{asked}")) not in WRITTEN:
        raise InputError(f"{asked} cannot be written; the formats are {', '.join(WRITTEN)}.")
    _write(starmap(_joined, answers), path, form)


def write_table(path: Path, columns: Mapping[str, Iterable[Any]]) -> None:
    """In the suffix's format, or else CSV. None and NaN are empty cells."""
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    form = FORMAT_OF_SUFFIX.get(format_suffix(path), "csv")
    _write(iter([_Batch(rows, list(columns))]), path, form)


def _write(batches: Iterator[_Batch], path: Path | None, form: str) -> None:
    with _output(path) as file:
        if form == "parquet":
            _write_parquet(batches, file)
        elif form == "xlsx":
            parts = (zip(*columns, strict=True) for columns in _table(batches, _Batch.column))
            write_sheet((map(_flat, row) for rows in parts for row in rows), file)
        else:
            for chunk in _chunks(batches, form):
                file.write(chunk)
                file.flush()


@contextmanager
def _output(path: Path | None) -> Iterator[IO[bytes]]:
    """A file, compressed as its name says, or with no path or "-", standard output."""
    if path is None or str(path) == STANDARD_INPUT:
        yield sys.stdout.buffer
    else:
        with replacing(path) as plain, compressed(plain, path) as file:
            yield file


def _joined(found: Found, added: Added) -> _Batch:
    @cache
    def renamed(*names: str) -> list[str]:
        """Moves the input's columns out of the way of the added ones."""

        def free(name: str) -> str:
            return free(f"input_{name}") if name in names or name in added else name

        return [free(name) if name in added else name for name in names]

    if added.keys().isdisjoint(chain(*found.records)):
        rows = list(map(dict.copy, found.records))
    else:
        pairs = map(zip, starmap(renamed, found.records), map(dict.values, found.records))
        rows = list(map(dict, pairs))
    for name, values in added.items():
        for row, value in zip(rows, values, strict=True):
            row[name] = value
    schema = found.reading.schema or pa.schema([])
    types = dict(zip(renamed(*schema.names), schema.types, strict=True))
    return _Batch(rows, list(added), found.texts, types, found.reading.format in ("json", "jsonl"))


def _chunks(batches: Iterator[_Batch], form: str) -> Iterator[bytes]:
    if form == "jsonl":
        yield from (b"\n".join([*map(_json, batch.rows), b""]) for batch in batches)
    elif form == "json":
        started = False
        for batch in (batch for batch in batches if batch.rows):
            yield (b",\n" if started else b"[\n") + b",\n".join(map(_json, batch.rows))
            started = True
        yield b"\n]\n" if started else b"[\n]\n"
    else:
        yield from (delimited_lines(columns, form) for columns in _table(batches, _cells))


def _table(
    batches: Iterator[_Batch], cells: Callable[[_Batch, str], list[Any]]
) -> Iterator[list[list[Any]]]:
    """The header's columns, and then each batch's."""
    with TemporaryFile() as spool:
        header, held = _survey(batches, spool, typed=False)
        names = [_Batch([{name: name for name in header}])] if header else []
        for batch in chain(names, held, batches):
            if late := [name for name in _names(batch) if name not in header]:
                raise InputError(
                    f"The first input file lacks the columns {listed(late)} of a later one. "
                    "Take the files one at a time, or write JSON Lines or Parquet."
                )
            yield [cells(batch, name) for name in header]


def _write_parquet(batches: Iterator[_Batch], file: IO[bytes]) -> None:
    import pyarrow.parquet as pq

    with TemporaryFile() as spool:
        types, held = _survey(batches, spool, typed=True)
        schema = pa.schema({name: _common_type(found) for name, found in types.items()})
        with pq.ParquetWriter(file, schema) as writer:
            for batch in held:
                columns = map(batch.column, schema.names)
                writer.write(pa.record_batch(list(map(_array, columns, schema.types)), schema))


def _survey(
    batches: Iterator[_Batch], spool: IO[bytes], typed: bool
) -> tuple[dict[str, set[pa.DataType]], Iterator[_Batch]]:
    """A table's columns, if `typed` with the types seen in each, and the batches taken to tell.

    The columns come first, but the last JSON record may bring a new one, so rows wait in `spool`.
    """
    columns: dict[str, set[pa.DataType]] = {}
    count, added = 0, set[str]()
    for batch in batches:
        pickle.dump(batch, spool)
        count, added = count + 1, set(batch.added)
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
    kinds = set(map(type, values := batch.column(name)))
    kinds = (set(map(_kind, values)) if kinds & {int, list} else kinds) - {type(None)}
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
    if kind == pa.float64():
        values = [None if value is None else float(value) for value in values]
    elif kind == pa.string():
        values = [v if v is None or type(v) is str else str(_flat(v)) for v in values]
    return pa.array(values, kind)


def _cells(batch: _Batch, name: str) -> list[Any]:
    if set(map(type, values := batch.column(name))) <= {int, float}:
        return values
    pairs, is_formula = zip(values, batch.texts or values, strict=True), FORMULA.match
    return [v if type(v) is str and not is_formula(v) else _cell(v, text) for v, text in pairs]


def _cell(value: Any, text: str) -> Any:
    if value is None or isinstance(value, int | float):
        return value
    value = str(_flat(value))
    # A CSV input's numbers are strings too, and must stay numbers in a spreadsheet.
    return value if value != text and NEGATIVE_NUMBER.fullmatch(value) else guard(value)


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


def _flat(value: Any) -> Any:
    return _json(value).decode() if isinstance(value, dict | list | bytes) else value
