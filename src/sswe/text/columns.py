"""Many strings at once, and between Arrow, NumPy and Python by way of buffers.

`pa.array`, `pa.scalar` and `to_numpy` import pandas, which takes longer than a first prediction.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import accumulate, compress
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import re2

from sswe.text.characters import mend_surrogates
from sswe.text.sequences import Sequences

# A step that is given a list returns a list, and one that is given a column returns a column.
Strings: TypeAlias = list[str] | pa.Array

# Arrow compiles a pattern at every call. For fewer strings than this, RE2 itself is quicker.
FEW = 200
_CHUNK = re.compile(r"\S+", re.ASCII)


def compute() -> Any:
    """The module, which is slow to import."""
    import pyarrow.compute

    return pyarrow.compute


def _encoded(texts: Sequence[Any]) -> list[bytes]:
    try:
        return list(map(str.encode, texts))
    except (TypeError, UnicodeEncodeError):
        return [mend_surrogates(text or "").encode() for text in texts]


def from_strings(texts: Iterable[str | None]) -> pa.Array:
    encoded = _encoded(list(texts))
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
    return to_numpy(compute().indices_nonzero(mask)).view(np.int64)


def whole(column: pa.Array | pa.ChunkedArray) -> pa.Array:
    if isinstance(column, pa.Array):
        return column
    return pa.concat_arrays(column.chunks) if column.num_chunks else pa.nulls(0, column.type)


def encode(lists: pa.Array) -> tuple[pa.Array, Sequences]:
    """The distinct strings of a column of lists, and each list as ids into them."""
    encoded = lists.flatten().dictionary_encode()
    offsets = to_numpy(lists.offsets).astype(np.int64)
    return encoded.dictionary, Sequences(to_numpy(encoded.indices), offsets - offsets[0])


def to_list(strings: Strings) -> list[str]:
    return strings if isinstance(strings, list) else strings.to_pylist()


def _to_column(strings: Strings) -> pa.Array:
    return from_strings(strings) if isinstance(strings, list) else strings


def as_strings(texts: pa.Array | pa.ChunkedArray | Sequence[str | None]) -> Strings:
    """A list if they are few, and else a column."""
    if isinstance(texts, pa.Array | pa.ChunkedArray):
        if len(texts) >= FEW:
            return whole(texts).cast(pa.string())
        texts = (texts if texts.type == pa.string() else texts.cast(pa.string())).to_pylist()
    return list(map(bytes.decode, _encoded(texts))) if len(texts) < FEW else from_strings(texts)


def as_lines(change: Callable[[str], str], strings: Strings) -> Strings:
    """Changes all the strings in one call, as lines. `change` must keep the line breaks."""
    if not len(strings):
        return strings
    if isinstance(strings, list):
        return change("\n".join(strings)).split("\n")
    together = pa.ListArray.from_arrays(from_numpy(np.array([0, len(strings)], np.int32)), strings)
    lines = compute().binary_join(together, from_strings(["\n"]))[0].as_py()
    return compute().split_pattern(from_strings([change(lines)]), "\n").values


def split(strings: Strings, exact: bool = False) -> tuple[Strings, Sequences]:
    """The distinct parts between ASCII's white space, and each string as ids into them.

    Unless `exact`, which costs a pass, there may be empty parts too.
    """
    if isinstance(strings, list):
        ids: dict[str, int] = {}
        parts = list(map(_CHUNK.findall, strings))
        flat = [ids.setdefault(part, len(ids)) for each in parts for part in each]
        offsets = np.array([0, *accumulate(map(len, parts))])
        return list(ids), Sequences(np.array(flat, np.int32), offsets)
    distinct, lists = encode(compute().ascii_split_whitespace(strings))
    if not exact:
        return distinct, lists
    kept = to_numpy(compute().binary_length(distinct)) > 0
    return distinct.filter(from_numpy(kept)), lists.recode(np.cumsum(kept) * kept - 1)


@cache
def _searcher(pattern: str) -> Callable[[bytes], object]:
    """A set does not say where the match is, and so takes half the time."""
    patterns = re2.Set.SearchSet()
    patterns.Add(pattern)
    patterns.Compile()
    return patterns.Match


@cache
def _compiled(pattern: str) -> Any:
    return re2.compile(pattern.encode())


def _found(strings: Strings, pattern: str) -> list[object]:
    return list(map(_searcher(pattern), _encoded(to_list(strings))))


def matches(strings: Strings, pattern: str) -> np.ndarray:
    """For each string, whether it holds the pattern."""
    if len(strings) < FEW:
        return np.fromiter(map(bool, _found(strings, pattern)), bool, len(strings))
    found = np.zeros(len(strings), bool)
    found[where(compute().match_substring_regex(_to_column(strings), pattern))] = True
    return found


def replace(strings: Strings, pattern: str, new: str) -> Strings:
    if isinstance(strings, list):
        replaced, encoded = _compiled(pattern).sub, new.encode()
        return [replaced(lambda _: encoded, text.encode()).decode() for text in strings]
    return compute().replace_substring_regex(strings, pattern, new)


def rewrite(
    strings: Strings, pattern: str, change: Callable[[Strings], Strings], others: Strings = None
) -> Strings:
    """Slow work on only the strings that hold `pattern`. The rest stay, or become `others`.

    `change` may return a list whatever it is given.
    """
    others = strings if others is None else others
    if isinstance(strings, list):
        if not any(found := _found(strings, pattern)):
            return others
        changed = iter(change(list(compress(strings, found))))
        return [next(changed) if hit else other for hit, other in zip(found, others, strict=True)]
    if not (hits := matches(strings, pattern)).any():
        return others
    mask = from_numpy(hits)
    return compute().replace_with_mask(others, mask, _to_column(change(strings.filter(mask))))


def each(change: Callable[[str], str]) -> Callable[[Strings], list[str]]:
    return lambda strings: list(map(change, to_list(strings)))
