"""One pass over a file: to chunks and lines of UTF-8, in bounded memory."""

import codecs
import lzma
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from io import BufferedReader
from itertools import chain
from pathlib import Path
from typing import IO, Any, cast

import pyarrow as pa

from sswe.errors import InputError
from sswe.formats.layouts import lacking
from sswe.formats.source import COMPRESSION_OF_SUFFIX, STANDARD_INPUT, Source
from sswe.formats.tally import Tally

# A block is scored in one call, and a larger one repeats more of its words.
CHUNK_BYTES, BLOCK_ROWS = 1 << 21, 1 << 14
PIPE_BYTES = 1 << 20  # The most that Linux allows by default.
MAX_RECORD_BYTES = 1 << 24
TOO_LONG = f"a record is longer than the limit of {MAX_RECORD_BYTES >> 20} MB"
TOO_LONG_JSON = f"{TOO_LONG}; a JSON list of posts can be split with `jq -c '.messages[]'`"
NOT_UTF8 = (
    "the text is not UTF-8; save the file as UTF-8, or set its `encoding`, "
    "such as `encoding: cp1252` or `encoding: utf-16`"
)

SIGNATURES = {
    "gzip": re.compile(rb"\x1f\x8b"),
    "bz2": re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P\x90)"),
    "xz": re.compile(rb"\xfd7zXZ"),
    "zstd": re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18"),
}
LINE_END = re.compile(rb"\n|\r[^\r\n]")

# Records that follow each other in a file: their numbers, and the records.
Block = tuple[Sequence[int], list[Any]]


def display_name(path: Path) -> str:
    return "standard input" if str(path) == STANDARD_INPUT else str(path)


def byte_chunks(path: Path) -> Iterator[bytes]:
    """The decompressed content. A pipe's bytes are passed on as they arrive."""
    try:
        piped = str(path) == STANDARD_INPUT
        with nullcontext(sys.stdin.buffer) if piped else path.open("rb") as file:
            # A pipe that holds more gives larger blocks. Only Linux's can be widened.
            with suppress(ImportError, AttributeError, OSError):
                import fcntl

                fcntl.fcntl(file, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
            read = _decompressed(cast(BufferedReader, file), path)
            while chunk := read(CHUNK_BYTES):
                yield chunk
    except (OSError, EOFError, lzma.LZMAError) as error:
        cause = getattr(error, "strerror", None) or (
            f"the archive is truncated or damaged ({error}); fetch or make it again"
        )
        if "too much memory" in str(error):  # Arrow cannot raise zstd's limit.
            cause = "it has a long window, as Reddit's dumps do; run `zstd -d --long=31` on it"
        raise InputError(f"{display_name(path)}: {cause}.") from None


def _decompressed(file: BufferedReader, path: Path) -> Callable[[int], bytes]:
    if not hasattr(file, "peek"):  # A standard input that a program has replaced.
        file = BufferedReader(file)
    start = file.peek(16)
    codec = next((name for name, mark in SIGNATURES.items() if mark.match(start)), None)
    if codec == "xz":
        return lzma.LZMAFile(file).read
    if codec:
        return pa.CompressedInputStream(file, codec).read
    if promised := COMPRESSION_OF_SUFFIX.get(path.suffix.lower()):
        raise OSError(f"it does not start as {promised} does")
    return file.read1


def compressed(file: IO[bytes], path: Path) -> IO[bytes]:
    """The file to write to, as the path's suffix asks."""
    codec = COMPRESSION_OF_SUFFIX.get(path.suffix.lower())
    if codec == "xz":
        return lzma.open(file, "wb")
    return pa.CompressedOutputStream(file, codec) if codec else file


def utf8_chunks(path: Path, encoding: str | None) -> Iterator[bytes]:
    """The content as UTF-8 with no BOM. Readers validate it, so that a bad byte costs one line."""
    chunks = byte_chunks(path)
    if encoding and encoding != "utf-8":
        chunks = _transcoded(chunks, path, encoding)
    first = next(chunks, b"").removeprefix(codecs.BOM_UTF8)
    if first.startswith(b"PK\x03\x04"):
        raise InputError(
            f"{display_name(path)}: this is a zip archive or a spreadsheet; unpack it, or save it "
            "as .xlsx or .csv."
        )
    # UTF-16 can pass for UTF-8, and would be read as noise.
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in first[:8]:
        raise InputError(f"{display_name(path)}, line 1: {NOT_UTF8}.")
    return chain([first], chunks)


def _transcoded(chunks: Iterator[bytes], path: Path, encoding: str) -> Iterator[bytes]:
    line = 1
    try:
        for text in codecs.iterdecode(chunks, encoding):
            line += text.count("\n")
            yield text.encode()
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object[: error.start].count(b"\n")
        raise InputError(
            f"{display_name(path)}, line {line}: the text is not {encoding} ({error}); "
            "set `encoding` to the one that the file was saved in."
        ) from None


def line_blocks(chunks: Iterator[bytes], name: str) -> Iterator[tuple[int, list[bytes]]]:
    """Runs of whole lines, each with the number of its first. CRLF lines keep their CR.

    A file has one kind of line end, its first, so that a stray CR does not split a post.
    """
    number, rest, end = 1, b"", b""
    for chunk in chunks:
        if not end and (found := LINE_END.search(rest[-1:] + chunk)):
            end = found[0][:1]
        *lines, rest = (rest + chunk).split(end or b"\n")
        if len(lines[0] if lines else rest) > MAX_RECORD_BYTES:
            raise InputError(f"{name}, line {number}: {TOO_LONG_JSON}.")
        for start in range(0, len(lines), BLOCK_ROWS):
            yield number + start, lines[start : start + BLOCK_ROWS]
        number += len(lines)
    if rest:
        yield number, [rest]


def gathered(
    batches: Iterable[pa.RecordBatch], nbytes: int = CHUNK_BYTES, rows: int = BLOCK_ROWS
) -> Iterator[pa.Table]:
    """The same rows, in tables that each end on reaching `nbytes` or `rows`."""
    held, size, room = [], 0, rows
    for batch in batches:
        while len(batch):
            head, batch = batch[:room], batch[room:]
            held.append(head)
            size, room = size + head.nbytes, room - len(head)
            if not room or size >= nbytes:
                yield pa.Table.from_batches(held)
                held, size, room = [], 0, rows
    if held:
        yield pa.Table.from_batches(held)


@dataclass
class Reading:
    """One pass over one file, for its texts and their fields for `roles`.

    With `whole`, every column is wanted, as it is.
    """

    path: Path
    source: Source
    tally: Tally
    roles: Sequence[str]
    whole: bool
    # What the file turns out to be: its format, what that counts, and any types of its columns.
    format: str = ""
    unit: str = "line"
    schema: pa.Schema | None = None
    _chunks: Iterator[bytes] | None = None

    @property
    def name(self) -> str:
        return display_name(self.path)

    def lacks(self, names: Sequence[str]) -> str | None:
        """The cause why a row of names is not the header, or None if it is one."""
        return lacking(names, self.source, self.roles)

    def chunks(self) -> Iterator[bytes]:
        return self._chunks or utf8_chunks(self.path, self.source.encoding)

    def peek(self) -> bytes:
        """The start of the first line that is not blank. It is kept: a pipe is read only once."""
        head, chunks = b"", self.chunks()
        for chunk in chunks:
            head += chunk
            if LINE_END.search(head.lstrip()[:CHUNK_BYTES]) or len(head) >= CHUNK_BYTES:
                break
        self._chunks = chain([head], chunks)
        return next(iter(head.lstrip().splitlines()), b"")

    def parsed(self, first: int, lines: list[bytes], parse: Callable[[bytes], Any]) -> Block:
        """The records of these lines. One on which `parse` raises is malformed, unless blank."""
        numbers, records = [], []
        for number, line in enumerate(lines, first):
            try:
                records.append(parse(line))
                numbers.append(number)
            except ValueError as error:
                if line.strip():
                    cause = NOT_UTF8 if isinstance(error, UnicodeError) else str(error)
                    self.reject(number, cause, line)
        return numbers, records

    def place(self, number: int) -> str:
        return f"{self.name}, {self.unit} {number}"

    def reject(self, number: int, cause: str, content: object) -> None:
        self.tally.reject(self.name, self.unit, number, cause, content)
