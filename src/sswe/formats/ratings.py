"""Reviews with a rating."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from sswe.formats.batches import merged
from sswe.formats.cells import MISSING, as_number
from sswe.formats.records import Walk
from sswe.formats.source import Source
from sswe.formats.tally import Tally


def read_ratings(source: Source, tally: Tally) -> Iterator[tuple[pa.Array, NDArray[np.float64]]]:
    """Streams texts with their ratings, on the file's own scale."""
    ratings: list[float] = []

    def runs() -> Iterator[list[str]]:
        for found in Walk(source, tally, ["rating"]):
            texts = []
            for number, text, value in zip(
                found.numbers, found.texts, found.values("rating"), strict=True
            ):
                if (rating := as_number(value)) is not None:
                    tally.counts["read"] += 1
                    texts.append(text)
                    ratings.append(rating)
                elif value.casefold() in MISSING:
                    tally.skip("no_rating")
                else:
                    cause = f"the rating {value[:40]!r} is not a number such as 4, 4.5 or 4,5"
                    tally.reject(found.place(number), cause, text)
            yield texts

    for texts in merged(runs()):
        yield texts, np.array(ratings)
        ratings.clear()
