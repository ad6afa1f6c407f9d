"""Whatever a caller holds texts in, as batches of bounded size."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import pyarrow as pa

Texts = Iterable[str | None]

BATCH_TEXTS = 16_384
BATCH_CHARACTERS = 2_500_000
TEXT_CHARACTERS = 1_000_000
PASSAGES = 100


def batches(texts: Texts) -> Iterator[list[str]]:
    """At least one batch. A missing value is an empty text."""
    batch: list[str] = []
    size = 0
    for value in _values(texts):
        if len(batch) == BATCH_TEXTS or size > BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
        batch.append(_bounded(value) if isinstance(value, str) else _missing(value))
        size += len(batch[-1])
    yield batch


def _bounded(text: str) -> str:
    """A very long text is read in evenly spaced passages, first to last."""
    if len(text) <= TEXT_CHARACTERS:
        return text
    size = TEXT_CHARACTERS // PASSAGES
    starts = np.linspace(0, len(text) - size, PASSAGES, dtype=int)
    return "\n".join(text[start : start + size] for start in starts)


def _values(texts: Any) -> Iterable[Any]:
    if isinstance(texts, str):
        return [texts]
    if getattr(texts, "shape", ())[1:] == (1,):
        texts = texts[0] if isinstance(texts, pa.Table) else np.asarray(texts)[:, 0]
    if isinstance(texts, pa.Array | pa.ChunkedArray):
        starts = range(0, len(texts), BATCH_TEXTS)
        return (text for start in starts for text in texts.slice(start, BATCH_TEXTS).to_pylist())
    # Iterating over a table would score the names of its columns.
    if isinstance(texts, Mapping) or len(getattr(texts, "shape", ())) > 1:
        raise TypeError('Pass one column of texts, such as table["text"], not the whole table.')
    return texts


def _missing(value: object) -> str:
    pandas = sys.modules.get("pandas")
    if (
        value is None
        or (pandas and value is pandas.NA)
        or (isinstance(value, float) and value != value)
    ):
        return ""
    raise TypeError(f"Texts must be strings, not {type(value).__name__}.")
