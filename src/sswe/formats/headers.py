"""From rows of cells to records: the header under any title, and the rows that fit it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from sswe.errors import InputError
from sswe.formats.fields import Record, candidates
from sswe.formats.reading import Block, Reading

HEADER_ROWS = 50
BLOCK_ROWS = 1000
BLOCK_CHARACTERS = 1 << 20

Row = tuple[int, list[str]]


class Header(NamedTuple):
    number: int
    names: list[str]


def find_header(reading: Reading, rows: Iterable[Row]) -> Header | None:
    """The first row that has the columns wanted, or the names that the entry gives."""
    if reading.source.columns:
        rows = [(0, reading.source.columns)]
    # One usual name may be mere data, such as "comment" in a column of kinds. Then the lines
    # just above the header must look like a title, by holding less than it does.
    is_guess = not reading.source.text and not reading.lacks(["text"])
    head = [Header(number, _names(cells)) for number, cells in islice(rows, HEADER_ROWS)]
    above = 0
    for at, row in enumerate(head):
        filled = sum(map(bool, row.names))
        if row.names and not reading.lacks(row.names) and (filled > above or not is_guess):
            if is_guess and filled == 1:
                _refuse_title(reading, row, head[at + 1 :])
            return row
        above = max(above, filled) if filled else 0
    return None


def _refuse_title(reading: Reading, row: Header, below: list[Header]) -> None:
    """A lone "Message" may head a column, or be the title of the table under it."""
    names = next((each.names for each in below if each.names), [])
    if sum(map(bool, names)) > 1 and (found := candidates(names, "text", None)):
        title = "".join(row.names)
        raise InputError(
            f"{reading.name}: {title!r} could be the header, or a title above it; say which "
            f"column holds the text, as in `text: {found[0][0]}` or `text: {title}`."
        )


def no_header(reading: Reading, unit: str, rows: Sequence[Row]) -> InputError:
    """Reports on the row most like a header: the first of the fullest."""
    number, cells = max(rows, key=lambda row: sum(map(bool, row[1])), default=(1, []))
    may_be_text = unit == "line" and not reading.lacks(["text"])
    return InputError(
        f"{reading.place(unit, number)}: {reading.lacks(reading.source.columns or _names(cells))}. "
        "If the file has no header, name all its columns in order, as in `columns: [label, text]`."
        + (" If each whole line is a text, set `format: text`." if may_be_text else "")
    )


def row_blocks(reading: Reading, unit: str, header: Header, rows: Iterable[Row]) -> Iterator[Block]:
    """The records of the rows under the header."""
    names = _distinct(header.names)
    numbers: list[int] = []
    records: list[Record] = []
    size = 0
    for number, cells in rows:
        if number <= header.number or _is_filler(cells, header):
            continue
        if len(cells) != len(names):
            if not _fits(reading, cells, header):
                cause = (
                    f"{len(cells)} cells under a header of {len(names)}; "
                    "a text that holds the delimiter or a line break must be in double quotes"
                )
                reading.tally.reject(reading.place(unit, number), cause, cells)
                continue
            cells = cells + [""] * (len(names) - len(cells))
        numbers.append(number)
        records.append(dict(zip(names, cells, strict=False)))
        size += sum(map(len, cells))
        if len(records) >= BLOCK_ROWS or size >= BLOCK_CHARACTERS:
            yield Block(unit, numbers, records)
            numbers, records, size = [], [], 0
    yield Block(unit, numbers, records)


def _names(cells: list[str]) -> list[str]:
    return [cell.strip() for cell in cells] if "".join(cells).strip() else []


def _distinct(names: list[str]) -> list[str]:
    """Names the nameless and numbers the repeats, which a record could not hold."""
    distinct: dict[str, None] = {}
    for position, name in enumerate(names, 1):
        name = name or f"column_{position}"
        distinct[f"{name}#{position}" if name in distinct else name] = None
    return list(distinct)


def _is_filler(cells: list[str], header: Header) -> bool:
    """An empty row, or the header again where files were joined."""
    if len(header.names) == 1:
        return not cells
    first = cells[0].strip("\ufeff ") if cells else ""
    if first and first != header.names[0]:
        return False
    return _names([first, *cells[1:]]) in ([], header.names)


def _fits(reading: Reading, cells: list[str], header: Header) -> bool:
    """Whether a row only adds empty cells at its end, or leaves off some that are not needed."""
    if len(cells) > len(header.names):
        return not "".join(cells[len(header.names) :]).strip()
    return len(cells) > 1 and not reading.lacks(header.names[: len(cells)])
