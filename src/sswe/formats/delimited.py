"""CSV and TSV. The delimiter is the one under which the header has the columns wanted."""

import csv
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from sswe.errors import InputError
from sswe.formats.cells import unguard
from sswe.formats.headers import HEADER_ROWS, Header, Row, find_header, no_header, row_blocks
from sswe.formats.reading import Block, Reading
from sswe.formats.streams import MAX_RECORD_BYTES, NOT_UTF8, TOO_LONG, line_blocks
from sswe.formats.tally import Tally

DELIMITERS = ",;\t|"
# A spreadsheet quotes only its own delimiter, which a file of one column does not reveal.
NO_DELIMITER = "\x1f"
BAD_QUOTING = (
    "a double quote or line break is out of place; a text that holds one must be in double "
    "quotes, with its own quotes doubled"
)

csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_RECORD_BYTES))


def read_delimited(reading: Reading) -> Iterator[Block]:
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
                raise InputError(f"{reading.place('line', number)}: {NOT_UTF8}.")
        raise no_header(reading, "line", max(trials.values(), key=_commonest_width))

    def fit(delimiter: str) -> tuple[bool, int, int]:
        width = len(headers[delimiter].names)
        return width > 1, sum(len(cells) == width for _, cells in trials[delimiter]), width

    delimiter = max(headers, key=fit)
    header = headers[delimiter]
    if len(header.names) == 1:
        delimiter = reading.source.delimiter or NO_DELIMITER
    body = islice(chain(head, lines), header.number, None)
    padded = header.number > 0 and f"{delimiter} ".encode() in head[header.number - 1]
    rows = _rows(reading, body, delimiter, header, padded)
    yield from row_blocks(reading, "line", header, rows)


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
                place = reading.place("line", number)
                raise InputError(f"{place}: {TOO_LONG}; is a double quote left open?")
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
                reading.tally.reject(reading.place("line", at), fault, line)
            continue
        else:
            rows = [(number + len(taken) - 1, cells)]
        for at, cells in rows:
            try:
                "".join(cells).encode()
            except UnicodeEncodeError:
                reading.tally.reject(reading.place("line", at), NOT_UTF8, b"\n".join(taken))
            else:
                yield at, [unguard(cell) for cell in cells]


def _is_unquoted(lines: list[bytes], width: int) -> bool:
    """Much TSV is written with no quoting: each line is a whole row, and its quotes are text."""
    return width > 1 and all(line.count(b"\t") == width - 1 for line in lines)
