"""Between Arrow, NumPy and Python by way of buffers.

`pa.array`, `pa.scalar` and `to_numpy` import pandas, which takes longer than a first prediction.
"""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import accumulate
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import re2

from sswe.text.characters import mend_surrogates
from sswe.text.sequences import Sequences

# Arrow compiles a pattern at every call. For fewer strings than this, RE2 itself is quicker.
FEW = 100


def _utf8(text: str | None) -> bytes:
    try:
        return (text or "").encode()
    except UnicodeEncodeError:
        return mend_surrogates(text or "").encode()


def from_strings(texts: Iterable[str | None]) -> pa.Array:
    return _from_utf8(list(map(_utf8, texts)))


def _from_utf8(encoded: list[bytes]) -> pa.Array:
    offsets = np.fromiter(accumulate(map(len, encoded), initial=0), np.int32, len(encoded) + 1)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.string(), len(encoded), buffers)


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


@cache
def _compiled(pattern: str) -> Any:
    return re2.compile(pattern.encode())


def matches(strings: pa.Array, pattern: str) -> np.ndarray:
    """For each string, whether it holds the pattern."""
    if len(strings) < FEW:
        search = _compiled(pattern).search
        return np.array([bool(search(_utf8(each))) for each in strings.to_pylist()], bool)
    found = np.zeros(len(strings), bool)
    found[where(pc.match_substring_regex(strings, pattern))] = True
    return found


def replace(strings: pa.Array, pattern: str, new: str) -> pa.Array:
    if len(strings) < FEW:
        texts = map(_utf8, strings.to_pylist())
        return _from_utf8([_compiled(pattern).sub(new.encode(), text) for text in texts])
    return pc.replace_substring_regex(strings, pattern, new)


def rewrite(strings: pa.Array, pattern: str, change: Callable[[pa.Array], pa.Array]) -> pa.Array:
    """Slow work on only the strings that hold `pattern`."""
    if not (found := matches(strings, pattern)).any():
        return strings
    mask = from_numpy(found)
    return pc.replace_with_mask(strings, mask, change(strings.filter(mask)))
