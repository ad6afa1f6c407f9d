"""Rows of cells: the header under any title, the rows that fit it, and CSV and TSV."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from sswe.errors import InputError
from sswe.formats.cells import Record, candidates, unguard
from sswe.formats.streams import MAX_RECORD_BYTES, NOT_UTF8, TOO_LONG, Block, Reading, line_blocks
from sswe.formats.tally import Tally

HEADER_ROWS = 50
BLOCK_ROWS = 1000
BLOCK_CHARACTERS = 1 << 20
DELIMITERS = ",;\t|"
# A spreadsheet quotes only its own delimiter, which a file of one column does not reveal.
NO_DELIMITER = "\x1f"
NEEDS_QUOTES = "a text that holds the delimiter or a line break must be in double quotes"
BAD_QUOTING = (
    "a double quote or line break is out of place; a text that holds one must be in double "
    "quotes, with its own quotes doubled"
)

csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_RECORD_BYTES))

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


def no_header(reading: Reading, rows: Sequence[Row]) -> InputError:
    """Reports on the row most like a header: the first of the fullest."""
    number, cells = max(rows, key=lambda row: sum(map(bool, row[1])), default=(1, []))
    may_be_text = reading.unit == "line" and not reading.lacks(["text"])
    return InputError(
        f"{reading.place(number)}: {reading.lacks(reading.source.columns or _names(cells))}. "
        "If the file has no header, name all its columns in order, as in `columns: [label, text]`."
        + (" If each whole line is a text, set `format: text`." if may_be_text else "")
    )


def row_blocks(reading: Reading, header: Header, rows: Iterable[Row]) -> Iterator[Block]:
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
                cause = f"{len(cells)} cells under a header of {len(names)}; {NEEDS_QUOTES}"
                reading.reject(number, cause, cells)
                continue
            cells = cells + [""] * (len(names) - len(cells))
        numbers.append(number)
        records.append(dict(zip(names, cells, strict=False)))
        size += sum(map(len, cells))
        if len(records) >= BLOCK_ROWS or size >= BLOCK_CHARACTERS:
            yield numbers, records
            numbers, records, size = [], [], 0
    yield numbers, records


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


def read_delimited(reading: Reading) -> Iterator[Block]:
    """The delimiter is the one under which the header has the columns wanted."""
    blocks = line_blocks(reading.chunks(), reading.name)
    lines = chain.from_iterable(block for _, block in blocks)
    head = list(islice(lines, HEADER_ROWS))
    if not any(line.strip() for line in head):
        return
    trials = {each: _trial(reading, head, each) for each in reading.source.delimiter or DELIMITERS}
    headers = {each: found for each in trials if (found := find_header(reading, trials[each]))}
    if not headers:
        for number, line in enumerate(head, 1):
            if line.decode(errors="ignore").encode() != line:
                raise InputError(f"{reading.place(number)}: {NOT_UTF8}.")
        raise no_header(reading, max(trials.values(), key=_commonest_width))

    def fit(delimiter: str) -> tuple[bool, int, int]:
        width = len(headers[delimiter].names)
        return width > 1, sum(len(cells) == width for _, cells in trials[delimiter]), width

    delimiter = max(headers, key=fit)
    header = headers[delimiter]
    if len(header.names) == 1:
        delimiter = reading.source.delimiter or NO_DELIMITER
    body = islice(chain(head, lines), header.number, None)
    padded = header.number > 0 and f"{delimiter} ".encode() in head[header.number - 1]
    yield from row_blocks(reading, header, _rows(reading, body, delimiter, header, padded))


def _trial(reading: Reading, head: list[bytes], delimiter: str) -> list[Row]:
    """The first rows under one delimiter. Their faults count only once it is chosen."""
    lenient = replace(reading, tally=Tally(max_malformed=1))
    return list(_rows(lenient, head, delimiter, Header(0, []), padded=True))


def _commonest_width(rows: list[Row]) -> int:
    widths = [len(cells) for _, cells in rows if cells]
    return max(widths, key=widths.count, default=0)


def _rows(
    reading: Reading, lines: Iterable[bytes], delimiter: str, header: Header, padded: bool
) -> Iterator[Row]:
    """The rows under a header, each with the number of its last line."""
    number, width = header.number + 1, len(header.names)
    taken: list[bytes] = []

    def feed() -> Iterator[str]:
        size = 0
        for line in lines:
            size = len(line) + 1 + (size if taken else 0)
            if size > MAX_RECORD_BYTES:
                cause = f"{TOO_LONG}; is a double quote left open?"
                raise InputError(f"{reading.place(number)}: {cause}")
            taken.append(line)
            yield line.decode(errors="surrogateescape") + "\n"

    reader = csv.reader(feed(), delimiter=delimiter, strict=True, skipinitialspace=padded)
    while True:
        number += len(taken)
        taken.clear()
        try:
            cells, fault = next(reader), ""
        except StopIteration:
            return
        except csv.Error:
            cells, fault = [], BAD_QUOTING
        if delimiter == "\t" and (fault or len(taken) > 1) and _is_unquoted(taken, width):
            texts = (line.rstrip(b"\r").decode(errors="surrogateescape") for line in taken)
            rows = [(at, text.split("\t")) for at, text in enumerate(texts, number)]
        elif fault:
            # An open quote swallows the lines after it, and each of them is a loss.
            for at, line in enumerate(taken, number):
                reading.reject(at, fault, line)
            continue
        else:
            rows = [(number + len(taken) - 1, cells)]
        for at, cells in rows:
            try:
                "".join(cells).encode()
            except UnicodeEncodeError:
                reading.reject(at, NOT_UTF8, b"\n".join(taken))
            else:
                yield at, [unguard(cell) for cell in cells]


def _is_unquoted(lines: list[bytes], width: int) -> bool:
    """Much TSV is written with no quoting: each line is a whole row, and its quotes are text."""
    return width > 1 and all(line.count(b"\t") == width - 1 for line in lines)
