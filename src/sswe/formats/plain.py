"""Text with one post a line."""

from collections.abc import Iterator

from sswe.formats.reading import Block, Reading
from sswe.formats.streams import NOT_UTF8, line_blocks


def read_plain(reading: Reading) -> Iterator[Block]:
    for first, lines in line_blocks(reading.chunks(), reading.name):
        numbers, records = [], []
        for number, line in enumerate(lines, first):
            try:
                records.append({"text": line.rstrip(b"\r").decode()})
                numbers.append(number)
            except UnicodeDecodeError:
                reading.tally.reject(reading.place("line", number), NOT_UTF8, line)
        yield Block("line", numbers, records)
