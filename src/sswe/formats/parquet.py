"""Parquet, a few rows at a time and only the columns needed."""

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
            first = 1
            for batch in table.iter_batches(BLOCK_ROWS, columns=columns, use_threads=False):
                yield Block(
                    "row", range(first, first + len(batch)), batch.to_pylist(), batch.schema
                )
                first += len(batch)
    except (OSError, pa.ArrowException, UnicodeDecodeError) as error:
        raise InputError(f"{reading.name}: truncated, damaged or not Parquet ({error}).") from None
