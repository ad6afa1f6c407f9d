"""Texts gathered into Arrow arrays of bounded size."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import accumulate

import pyarrow as pa

BATCH_TEXTS = 50_000
BATCH_BYTES = 1 << 24


def string_array(texts: list[str]) -> pa.Array:
    """Built from buffers, since `pa.array` imports pandas, which is slow to start."""
    encoded = list(map(str.encode, texts))
    offsets = array("i", accumulate(map(len, encoded), initial=0))
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.string(), len(texts), buffers)


def merged(runs: Iterable[list[str]]) -> Iterator[pa.Array]:
    """Joins short runs of texts. A batch ends with the run that fills it."""
    arrays, count, size = [], 0, 0
    for run in runs:
        arrays.append(string_array(run))
        count += len(run)
        size += arrays[-1].nbytes
        if count >= BATCH_TEXTS or size >= BATCH_BYTES:
            yield pa.concat_arrays(arrays)
            arrays, count, size = [], 0, 0
    if count:
        yield pa.concat_arrays(arrays)
