"""What a format's reader is given, and what it gives back."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from sswe.formats.source import Source
from sswe.formats.streams import display_name, first_line, utf8_chunks
from sswe.formats.tally import Place, Tally


class Block(NamedTuple):
    """Records that follow each other in a file, with their numbers, counted in `unit`."""

    unit: str
    numbers: Sequence[int]
    records: list[Any]
    schema: pa.Schema | None = None


@dataclass
class Reading:
    """One pass over one file.

    `lacks` gives the cause why a row of names is not the header, or None if it is one.
    `needs` says whether a column is of any use to the caller.
    """

    path: Path
    source: Source
    tally: Tally
    lacks: Callable[[Sequence[str]], str | None]
    needs: Callable[[str], bool] = lambda name: True
    _chunks: Iterator[bytes] | None = field(default=None, init=False)

    @property
    def name(self) -> str:
        return display_name(self.path)

    def chunks(self) -> Iterator[bytes]:
        return self._chunks or utf8_chunks(self.path, self.source.encoding)

    def peek(self) -> bytes:
        """The first line. The file is opened only once, since a pipe cannot be read again."""
        line, self._chunks = first_line(self.chunks())
        return line

    def place(self, unit: str, number: int) -> Place:
        return Place(self.name, unit, number)
