"""SemEval-2016 Task 5 XML, as one record a sentence: `text`, `label` and `review`."""

from collections.abc import Iterator
from typing import NoReturn
from xml.parsers import expat

from sswe.errors import InputError
from sswe.formats.cells import Record
from sswe.formats.streams import MAX_RECORD_BYTES, TOO_LONG, Block, Reading, byte_chunks

MAX_DEPTH = 200


def read_semeval(reading: Reading) -> Iterator[Block]:
    sentences = _Sentences(reading)
    # Unless the entry overrides it, the encoding is the one that the document declares.
    chunks = reading.chunks() if reading.source.encoding else byte_chunks(reading.path)
    pending = 0
    for chunk in chunks:
        numbers, records = sentences.parse(chunk)
        pending = 0 if records else pending + len(chunk)
        if pending > MAX_RECORD_BYTES:
            sentences.refuse(TOO_LONG)
        yield numbers, records
    yield sentences.parse(b"", last=True)
    if not sentences.count:
        raise InputError(f"{reading.name}: no <sentence> elements, so this is not SemEval XML.")


def _label(polarities: set[str]) -> str:
    """Neutral opinions count only where there are no others, and the others must agree."""
    label, *others = (polarities - {"neutral"}) or polarities or {"no opinion"}
    return "mixed" if others else label


class _Sentences:
    """On expat itself, since ElementTree tells no line numbers and expands entities."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.count, self.line, self.review = 0, 0, ""
        self.open: list[str] = []
        self.text: list[str] = []
        self.polarities: set[str] = set()
        self.numbers: list[int] = []
        self.records: list[Record] = []
        self.parser = expat.ParserCreate("utf-8" if reading.source.encoding else None)
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._characters
        self.parser.EntityDeclHandler = self.parser.SkippedEntityHandler = self._entity

    def parse(self, chunk: bytes, last: bool = False) -> Block:
        self.numbers, self.records = [], []
        try:
            self.parser.Parse(chunk, last)
        except InputError:
            raise
        except (expat.ExpatError, LookupError, ValueError) as error:
            self.refuse(f"not valid XML ({error}); if its `encoding` is not as declared, set it")
        return self.numbers, self.records

    def refuse(self, cause: str) -> NoReturn:
        raise InputError(f"{self.reading.place(self.parser.CurrentLineNumber)}: {cause}.") from None

    def _entity(self, name: str, *_: object) -> None:
        self.refuse(f"XML entities are never expanded; write the text of {name!r} in its place")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2].lower()
        self.open.append(tag)
        if len(self.open) > MAX_DEPTH:
            self.refuse(f"elements are nested deeper than the limit of {MAX_DEPTH} levels")
        if tag == "review":
            self.review = attributes.get("rid") or f"{self.reading.name}:{self.count}"
        elif tag == "sentence":
            self.line, self.text, self.polarities = self.parser.CurrentLineNumber, [], set()
        if polarity := attributes.get("polarity", "").strip().lower():
            self.polarities.add(polarity)

    def _characters(self, text: str) -> None:
        if "text" in self.open:
            self.text.append(text)

    def _end(self, _: str) -> None:
        if self.open.pop() == "sentence":
            self.count += 1
            self.numbers.append(self.line)
            text = "".join(self.text).strip()
            self.records.append(
                {"text": text, "label": _label(self.polarities), "review": self.review}
            )
