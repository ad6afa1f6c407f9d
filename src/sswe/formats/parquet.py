"""Parquet, a few rows at a time and only the columns needed."""

import json
from collections.abc import Iterator
from contextlib import ExitStack
from tempfile import TemporaryFile

import pyarrow as pa
import pyarrow.parquet as pq

from sswe.errors import InputError
from sswe.formats.headers import BLOCK_ROWS
from sswe.formats.reading import Block, Reading
from sswe.formats.source import format_suffix
from sswe.formats.streams import CHUNK_BYTES, byte_chunks


def read_parquet(reading: Reading) -> Iterator[Block]:
    path = reading.path
    try:
        with ExitStack() as stack:
            if path.is_file() and path.suffix.lower() == format_suffix(path):
                file = stack.enter_context(pa.OSFile(str(path)))
            else:  # Parquet is read from its end, which a pipe or an archive does not allow.
                file = stack.enter_context(TemporaryFile())
                file.writelines(byte_chunks(path))
            table = pq.ParquetFile(file, buffer_size=CHUNK_BYTES, pre_buffer=False)
            names = table.schema_arrow.names
            if cause := reading.lacks(names):
                raise InputError(f"{reading.name}: {cause}.")
            columns = list(filter(reading.needs, names))
            classes = _class_names(reading, table.schema_arrow, columns)
            first = 1
            for batch in table.iter_batches(BLOCK_ROWS, columns=columns, use_threads=False):
                rows = batch.to_pylist()
                for name, meanings in classes.items():
                    for row in rows:
                        row[name] = meanings.get(row[name], row[name])
                yield Block("row", range(first, first + len(batch)), rows, batch.schema)
                first += len(batch)
    except (OSError, pa.ArrowException, UnicodeDecodeError, json.JSONDecodeError) as error:
        raise InputError(f"{reading.name}: truncated, damaged or not Parquet ({error}).") from None


def _class_names(
    reading: Reading, schema: pa.Schema, columns: list[str]
) -> dict[str, dict[int, str]]:
    """Hugging Face stores a label as an index into names, in any order, and no label as -1.

    A number that the entry gives a meaning stays a number, as do all where only texts are wanted.
    """
    source = reading.source
    if not reading.lacks([source.text or "text"]):
        return {}
    about = json.loads((schema.metadata or {}).get(b"huggingface", "{}"))
    features = about.get("info", {}).get("features", {})
    lists = (source.positive, source.negative, source.neutral, source.ignore)
    given = {value for values in lists for value in values or []}
    return {
        column: {
            i: name for i, name in enumerate(["", *feature["names"]], -1) if str(i) not in given
        }
        for column in columns
        if isinstance(feature := features.get(column), dict) and "names" in feature
    }
