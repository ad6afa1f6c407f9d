"""Posts and rated reviews to learn from."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sswe.formats.cells import MISSING, as_number
from sswe.formats.layouts import DETAILS
from sswe.formats.records import Found, Walk
from sswe.formats.source import Source
from sswe.formats.streams import gathered
from sswe.formats.tally import Tally
from sswe.text.columns import from_numpy, from_strings, to_numpy, whole

# Larger batches repeat more of their words, and so clean faster.
BATCH_POSTS = 100_000
BATCH_BYTES = 32 << 20


@dataclass(frozen=True)
class PostBatch:
    """`table` has `text`, `id`, `time`, `language`, `file`, `line`, and for reviews `rating`.

    An id, a time or a language is the text that the file holds, or null. `file` is named from the
    folder that all the files share, and `line` counts lines, rows or records, as its format does.
    """

    table: pa.Table

    @property
    def texts(self) -> pa.Array:
        return whole(self.table["text"])

    @property
    def ratings(self) -> np.ndarray:
        return to_numpy(whole(self.table["rating"]))


def read_posts(
    sources: Sequence[Source], tally: Tally, worst: float | None = None, size: int | None = None
) -> Iterator[PostBatch]:
    """Streams full batches, with empty texts. Given the `worst` rating, the posts are reviews."""
    parts = _parts(sources, tally, worst)
    return map(PostBatch, gathered(parts, BATCH_BYTES, size or BATCH_POSTS))


def _parts(
    sources: Sequence[Source], tally: Tally, worst: float | None
) -> Iterator[pa.RecordBatch]:
    folders = [path.parent for source in sources for path in source.files()]
    # A relative path is never made absolute, which could put a user's name in the corpus.
    kinds = {folder.is_absolute() for folder in folders}
    shared = {k: os.path.commonpath([f for f in folders if f.is_absolute() == k]) for k in kinds}
    for source in sources:
        named = [role for role in ("id", "time") if getattr(source, role)]
        for found in Walk(source, tally, named if worst is None else ["rating", *named]):
            path = found.reading.path
            file = path.relative_to(shared[path.is_absolute()]).as_posix()
            part = pa.record_batch(
                {
                    "text": from_strings(found.texts),
                    **{role: details(found, role) for role in DETAILS},
                    "file": pa.repeat(from_strings([file])[0], len(found.texts)),
                    "line": from_numpy(np.array(found.numbers, np.int64)),
                }
            )
            if worst is not None:
                ratings = np.fromiter(_ratings(found, worst), float)
                part = part.append_column("rating", from_numpy(ratings))
                part = part.filter(from_numpy(~np.isnan(ratings)))
            tally.counts["read"] += len(part)
            yield part


def details(found: Found, role: str) -> pa.Array:
    """Each post's value for a role, or null."""
    nulls = pa.nulls(len(found.texts), pa.string())
    if not any(layout.others[role] for layout in set(found.layouts)):
        return nulls
    texts = from_strings(found.values(role))
    return pc.if_else(pc.binary_length(texts).cast(pa.bool_()), texts, nulls)


def _ratings(found: Found, worst: float) -> Iterator[float]:
    """NaN for a review that is counted as skipped. Shops write "unrated" as 0 or -1."""
    for number, text, value in zip(found.numbers, found.texts, found.values("rating"), strict=True):
        rating = np.nan if value.casefold() in MISSING else as_number(value)
        if rating is None:
            cause = f"the rating {value[:40]!r} is not a number such as 4, 4.5 or 4,5"
            found.reading.reject(number, cause, text)
        elif not rating >= worst:
            found.reading.tally.skip("no_rating")
        yield rating if rating is not None and rating >= worst else np.nan
