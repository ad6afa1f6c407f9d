"""Texts to answer one by one, with whatever else their records hold."""

from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow as pa

from sswe.formats.fields import Record
from sswe.formats.records import Walk
from sswe.formats.source import Source
from sswe.formats.tally import Tally
from sswe.text.columns import from_strings


@dataclass(frozen=True)
class Batch:
    """`records` holds all the input's columns, and `schema` their types if the input has any.

    `ragged` says that a later record may bring new columns, as in JSON.
    """

    texts: pa.Array
    records: list[Record]
    schema: pa.Schema | None = None
    ragged: bool = False

    def __len__(self) -> int:
        return len(self.records)


def read_texts(source: Source) -> Iterator[Batch]:
    """One text for each record, in order, as soon as it has been read.

    Answers are matched to the input by position, so a record that is not a post gives an empty
    text, and a malformed one is an error.
    """
    for found in Walk(source, Tally(max_malformed=0), whole=True):
        ragged = found.format in ("json", "jsonl")
        yield Batch(from_strings(found.texts), found.records, found.block.schema, ragged)
