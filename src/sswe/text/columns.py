"""Between Arrow, NumPy and Python by way of buffers.

`pa.array`, `pa.scalar` and `to_numpy` import pandas, which takes longer than a first prediction.
"""

from collections.abc import Callable, Iterable
from itertools import accumulate

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sswe.text.characters import mend_surrogates
from sswe.text.sequences import Sequences


def _utf8(text: str | None) -> bytes:
    try:
        return (text or "").encode()
    except UnicodeEncodeError:
        return mend_surrogates(text or "").encode()


def from_strings(texts: Iterable[str | None]) -> pa.Array:
    encoded = list(map(_utf8, texts))
    offsets = np.fromiter(accumulate(map(len, encoded), initial=0), np.int64, len(encoded) + 1)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.large_string(), len(encoded), buffers).cast(pa.string())


def _buffer(values: np.ndarray) -> pa.Buffer:
    data = np.packbits(values, bitorder="little") if values.dtype == bool else values
    return pa.py_buffer(np.ascontiguousarray(data))


def from_numpy(values: np.ndarray, valid: np.ndarray | None = None) -> pa.Array:
    buffers = [None if valid is None else _buffer(valid), _buffer(values)]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)


def to_numpy(column: pa.Array) -> np.ndarray:
    """A column of numbers without nulls, not copied."""
    return np.from_dlpack(column)


def where(mask: pa.Array) -> np.ndarray:
    """The positions that are true, and so not null."""
    return to_numpy(pc.indices_nonzero(mask)).view(np.int64)


def whole(column: pa.Array | pa.ChunkedArray) -> pa.Array:
    if isinstance(column, pa.Array):
        return column
    return pa.concat_arrays(column.chunks) if column.num_chunks else pa.nulls(0, column.type)


def encode(lists: pa.Array) -> tuple[pa.Array, Sequences]:
    """The distinct strings of a column of lists, and each list as ids into them."""
    encoded = lists.flatten().dictionary_encode()
    offsets = to_numpy(lists.offsets).astype(np.int64)
    return encoded.dictionary, Sequences(to_numpy(encoded.indices), offsets - offsets[0])


def as_lines(change: Callable[[str], str], strings: pa.Array) -> pa.Array:
    """Changes all the strings in one call, as lines. `change` must keep the line breaks."""
    if not len(strings):
        return strings
    together = pa.ListArray.from_arrays(from_numpy(np.array([0, len(strings)], np.int32)), strings)
    lines = pc.binary_join(together, from_strings(["\n"]))[0].as_py()
    return pc.split_pattern(from_strings([change(lines)]), "\n").values


def rewrite(strings: pa.Array, pattern: str, change: Callable[[pa.Array], pa.Array]) -> pa.Array:
    """Slow work on only the strings in which Arrow finds `pattern`."""
    found = pc.match_substring_regex(strings, pattern)
    if not found.true_count:
        return strings
    return pc.replace_with_mask(strings, found, change(strings.filter(found)))
