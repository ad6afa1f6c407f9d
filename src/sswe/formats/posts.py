"""Posts to learn from."""

from collections.abc import Iterator

import pyarrow as pa

from sswe.formats.batches import merged
from sswe.formats.records import Walk
from sswe.formats.source import Source
from sswe.formats.tally import Tally


def read_posts(source: Source, tally: Tally) -> Iterator[pa.Array]:
    """Streams the texts in order, as string arrays with no nulls. Empty texts are kept."""

    def runs() -> Iterator[list[str]]:
        for found in Walk(source, tally):
            tally.counts["read"] += len(found.texts)
            yield found.texts

    return merged(runs())
