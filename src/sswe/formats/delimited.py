"""Rows of cells: the header under any title, the rows that fit it, and CSV and TSV."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice, repeat, takewhile
from typing import NamedTuple

import pyarrow as pa

from sswe.errors import InputError
from sswe.formats.cells import candidates, unguard
from sswe.formats.streams import (
    BLOCK_ROWS,
    CHUNK_BYTES,
    MAX_RECORD_BYTES,
    NOT_UTF8,
    TOO_LONG,
    Block,
    Reading,
    line_blocks,
)
from sswe.formats.tally import Tally

HEADER_ROWS = 50
DELIMITERS = ",;\t|"
# A spreadsheet quotes only its own delimiter, which a file of one column does not reveal.
NO_DELIMITER = "\x1f"
NEEDS_QUOTES = (
    "a text that holds the delimiter, a line break or a double quote must be in double quotes, "
    "with its own quotes doubled"
)
NO_TAB = "TSV is divided only at tabs, so if commas divide this file, set `delimiter: ','`"
ESCAPE = re.compile(rb'\\(?:(")|(\\))')
UNDECODED = re.compile("[\udc80-\udcff]")

csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_RECORD_BYTES))

Row = tuple[int, list[str]]


class Header(NamedTuple):
    number: int
    names: list[str]


def find_header(reading: Reading, rows: Iterable[Row]) -> Header | None:
    """The first row that has the columns wanted, or the names that the entry gives."""
    rows = [(0, reading.source.columns)] if reading.source.columns else islice(rows, HEADER_ROWS)
    head = [Header(number, _names(cells)) for number, cells in rows]
    found = [row for row in head if row.names and not reading.lacks(row.names)]
    # One usual name may be mere data, such as "comment" in a column of kinds, or a title.
    if not (reading.source.text or reading.roles):
        found = [row for row in found if row is head[0] or _is_under_title(row, head)]
        if found[1:] and _span(found[0].names) == 1 < _span(found[1].names):
            title, (name, *_) = "".join(found[0].names), candidates(found[1].names, "text", None)[0]
            raise InputError(
                f"{reading.name}: {title!r} could be the header, or a title above it; say which "
                f"column holds the text, as in `text: {name}` or `text: {title}`."
            )
    return next(iter(found), None)


def _span(cells: list[str]) -> int:
    """How far a row reaches, so that an index with no name counts. A lone cell spans one."""
    filled = [position for position, cell in enumerate(cells, 1) if cell]
    return filled[-1] if len(filled) > 1 else len(filled)


def _is_under_title(row: Header, head: list[Header]) -> bool:
    """It spans more than the lines just above, is not numbered, and no row repeats part of it."""
    above = takewhile(bool, (each.names for each in reversed(head) if each.number < row.number))
    below = (each.names for each in head if each.number > row.number and each.names != row.names)
    recurs = any(a and a == b for names in below for a, b in zip(row.names, names, strict=False))
    is_wider = all(_span(names) < _span(row.names) for names in above)
    return is_wider and not recurs and not row.names[0].isdigit()


def no_header(reading: Reading, rows: Sequence[Row]) -> InputError:
    """Reports on the row most like a header: the first of the widest that are not numbered."""
    rows = [r for r in rows[:HEADER_ROWS] if reading.lacks(reading.source.columns or _names(r[1]))]
    named = [row for row in rows if _span(row[1]) > 1 and not row[1][0].isdigit()]
    number, cells = max(named or rows, key=lambda row: _span(row[1]), default=(1, []))
    lines, may_be_text = reading.unit == "line", not reading.lacks(["text"])
    text, rating = reading.source.text, reading.source.rating
    example = f"{text}, {rating}" if text and rating else "label, text"
    why = NO_TAB if reading.format == "tsv" else "If its cells were not told apart, set `delimiter`"
    return InputError(
        f"{reading.place(number)}: {reading.lacks(reading.source.columns or _names(cells))}. "
        + f"{why}. " * (lines and len(cells) == 1)
        + f"If it has no header, name all its columns in order, as in `columns: [{example}]`."
        + " If each whole line is a text, set `format: text`." * (lines and may_be_text)
    )


def row_blocks(reading: Reading, header: Header, rows: Iterable[Row]) -> Iterator[Block]:
    """A row may add empty cells at its end, or leave off some that are not needed."""
    names = _distinct(header.names)
    reading.schema = pa.schema(dict.fromkeys(names, pa.string()))
    block: dict[int, list[str]] = {}
    size = 0

    def taken() -> Block:
        return list(block), list(map(dict, map(zip, repeat(names), block.values())))

    for number, cells in rows:
        if number <= header.number or _is_filler(cells, header):
            continue
        if len(cells) != len(names):
            is_short = len(cells) < 2 or reading.lacks(header.names[: len(cells)])
            if is_short or "".join(cells[len(names) :]).strip():
                why = NO_TAB if reading.format == "tsv" and len(cells) == 1 else NEEDS_QUOTES
                why += "" if header.number else ". Any lines above the data must be removed"
                cause = f"{len(cells)} cells under a header of {len(names)}; {why}"
                reading.reject(number, cause, cells)
                continue
            cells = cells + [""] * (len(names) - len(cells))
        block[number] = cells
        size += len("".join(cells))
        if len(block) >= BLOCK_ROWS or size >= CHUNK_BYTES:
            yield taken()
            block, size = {}, 0
    yield taken()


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


def read_delimited(reading: Reading) -> Iterator[Block]:
    """Unless the entry or the suffix settles it, the delimiter is the one that the rows fit."""
    blocks = line_blocks(reading.chunks(), reading.name)
    lines = chain.from_iterable(block for _, block in blocks)
    head = list(islice(lines, HEADER_ROWS))
    if not any(line.strip() for line in head):
        return
    settled = reading.source.delimiter or ("\t" if reading.format == "tsv" else "")
    # Faults count only once a delimiter is chosen.
    trial = replace(reading, tally=Tally(max_malformed=1))
    trials = {d: list(_rows(trial, iter(head), d, 1, 0, True)) for d in settled or DELIMITERS}
    headers = {each: found for each in trials if (found := find_header(reading, trials[each]))}
    if not headers:
        for number, line in enumerate(head, 1):
            if line.decode(errors="ignore").encode() != line:
                raise InputError(f"{reading.place(number)}: {NOT_UTF8}.")
        lengths = {each: [len(c) for _, c in trials[each] if c] or [0] for each in trials}
        widths = {each: max(found, key=found.count) for each, found in lengths.items()}
        raise no_header(reading, trials[max(widths, key=widths.__getitem__)])

    def fit(delimiter: str) -> tuple[bool, int, int]:
        width = len(headers[delimiter].names)
        fitting = (_span(cells) <= width <= len(cells) for _, cells in trials[delimiter])
        return width > 1, sum(fitting), width

    delimiter, *rivals = sorted(headers, key=fit, reverse=True)
    header, width = headers[delimiter], len(headers[delimiter].names)
    if rivals and all(fit(delimiter)) and fit(delimiter) == fit(rivals[0]):
        cause = f"{delimiter!r} or {rivals[0]!r} could divide the cells; say which with `delimiter`"
        raise InputError(f"{reading.name}: {cause}.")
    if width == 1:
        delimiter = reading.source.delimiter or NO_DELIMITER
    body = islice(chain(head, lines), header.number, None)
    padded = header.number > 0 and f"{delimiter} ".encode() in head[header.number - 1]
    rows = _rows(reading, body, delimiter, header.number + 1, width, padded)
    yield from row_blocks(reading, header, rows)


def _rows(
    reading: Reading, lines: Iterator[bytes], delimiter: str, number: int, width: int, padded: bool
) -> Iterator[Row]:
    """The rows from line `number` on, each with the number of its last line."""
    taken: list[str] = []
    damaged = False

    def feed() -> Iterator[str]:
        nonlocal damaged
        size = 0
        for line in lines:
            try:
                text = line.decode()
            except UnicodeError:
                text, damaged = line.decode(errors="surrogateescape"), True
            size = len(text) + 1 + (size if taken else 0)
            if size > MAX_RECORD_BYTES:
                cause = f"{TOO_LONG}; is a double quote left open?"
                raise InputError(f"{reading.place(number)}: {cause}")
            taken.append(text)
            yield text + "\n"

    parse = partial(csv.reader, delimiter=delimiter, strict=True, skipinitialspace=padded)
    reader, escaped = parse(feed()), False
    while True:
        number += len(taken)
        taken.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            cells = None
        fits = cells is not None and len(cells) <= width
        if cells and fits and not damaged and (delimiter != "\t" or len(taken) == 1):
            yield number + len(taken) - 1, list(map(unguard, cells))  # Nearly every row.
            continue
        if not fits and not escaped and delimiter != "\t" and any('\\"' in text for text in taken):
            # Spark and MySQL escape quotes so. The file is read in their way from this row on.
            again = [text.encode(errors="surrogateescape") for text in taken]
            lines = (ESCAPE.sub(rb"\1\1\2", line) for line in chain(again, lines))
            reader, escaped = parse(feed()), True
            taken.clear()
            continue
        rows = [] if cells is None else [(number + len(taken) - 1, cells)]
        if not rows or (delimiter == "\t" and len(taken) > 1):
            alone = [_cells_of_line(text.rstrip("\r"), delimiter) for text in taken]
            if width and all(_span(cells) <= width <= len(cells) for cells in alone):
                rows = list(enumerate(alone, number))
        # An open quote swallows the lines after it, and each of them is a loss.
        for at, text in enumerate([] if rows else taken, number):
            reading.reject(at, f"a double quote is out of place; {NEEDS_QUOTES}", text)
        for at, cells in rows:
            if UNDECODED.search("".join(cells)):
                reading.reject(at, NOT_UTF8, "\n".join(taken).encode(errors="surrogateescape"))
            else:
                yield at, list(map(unguard, cells))


def _cells_of_line(line: str, delimiter: str) -> list[str]:
    """Of a writer that leaves a text's quotes as they are. In TSV it adds none of its own."""
    if delimiter == "\t":
        return line.split("\t")
    mark = re.escape(delimiter)
    # A delimiter with a space after it is prose.
    found = re.findall(rf'{mark}(".*?(?:"(?={mark}\S|{mark}?$)|$)|[^{mark}]*)', delimiter + line)
    is_open = found[-1].startswith('"') and not found[-1][1:].endswith('"')
    return [] if is_open else [cell[1:-1] if cell.startswith('"') else cell for cell in found]
