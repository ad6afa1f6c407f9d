"""One walk over a source's records, whatever their format, for every reader built on it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from operator import getitem
from typing import Any

import pyarrow as pa

from sswe.errors import InputError
from sswe.formats import fields
from sswe.formats.cells import as_text
from sswe.formats.fields import Record
from sswe.formats.files import READERS, format_of
from sswe.formats.layouts import NOTICES, Layout, is_useful, lacking, layout_of, unwrapped
from sswe.formats.source import Source
from sswe.formats.streams import Block, Reading
from sswe.formats.tally import Place, Tally

MAX_LAYOUTS = 1000


@dataclass
class Found:
    """The posts of one block. The lists run in parallel, and are not yet counted as read."""

    reading: Reading
    format: str
    unit: str
    schema: pa.Schema | None
    numbers: list[int] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)

    def place(self, number: int) -> Place:
        return self.reading.place(self.unit, number)

    def values(self, role: str) -> list[str]:
        """Each record's label, rating or group, as text. It is empty where there is none."""
        return [
            as_text(fields.follow(record, path)).strip() if (path := layout.others[role]) else ""
            for record, layout in zip(self.records, self.layouts, strict=True)
        ]


class Walk:
    """Finds each record's text, and its fields for `roles`.

    With `whole`, records keep all their columns, and one that is not a post has an empty text.
    """

    def __init__(
        self, source: Source, tally: Tally, roles: Sequence[str] = (), whole: bool = False
    ) -> None:
        self.source, self.tally, self.roles, self.whole = source, tally, roles, whole
        self._layouts: dict[tuple[str, ...], Layout] = {}
        self._other_languages: set[str] = set()

    def __iter__(self) -> Iterator[Found]:
        source, kept, complete = self.source, False, False
        lacks = partial(lacking, source=source, roles=self.roles)
        needs = None if self.whole else partial(is_useful, source=source, roles=self.roles)
        for path in source.files():
            reading = Reading(path, source, self.tally, lacks, needs)
            form = format_of(reading)
            for block in READERS[form](reading):
                found = self._posts(Found(reading, form, block.unit, block.schema), block)
                if not found.texts:
                    continue
                if not kept:
                    kept, first, names = True, found.place(found.numbers[0]), list(found.records[0])
                for layout in dict.fromkeys(found.layouts):
                    complete = complete or all(layout.others.values())
                    if layout.texts:
                        self.tally.understood(f"{form}: {layout}")
                yield found
        if kept and not complete:
            raise InputError(f"{first}: {lacks(names)}.")
        if source.language and not kept and self._other_languages:
            raise InputError(
                f"{source.path}: no record is marked as {source.language!r}. The languages found "
                f"are {fields.listed(sorted(self._other_languages))}; change or remove `language`."
            )

    def _posts(self, found: Found, block: Block) -> Found:
        # Most blocks hold only plain strings in layouts seen before, and need no closer look.
        with suppress(KeyError, TypeError):
            layouts = [self._layouts[tuple(record)] for record in block.records]
            texts = list(map(getitem, block.records, [layout.column for layout in layouts]))
            if not self.source.language and set(map(type, texts)) == {str}:
                found.numbers, found.records = list(block.numbers), block.records
                found.texts, found.layouts = texts, layouts
                return found
        for number, record in zip(block.numbers, block.records, strict=True):
            self._add(found, number, record)
        return found

    def _add(self, found: Found, number: int, record: Any) -> None:
        if not isinstance(record, dict):
            if not isinstance(record, str):
                return self.tally.reject(found.place(number), "not a JSON object", record)
            record = {"text": record}
        layout = self._layouts.get(tuple(record)) or self._new_layout(record, found.place(number))
        text = layout.text(record)
        if text is None:
            if posts := unwrapped(record):
                for post in posts:
                    self._add(found, number, post)
                return None
            is_notice = record and record.keys() <= NOTICES | {"__twarc"}
            if posts is None and not is_notice and not layout.is_other_event(record):
                return self.tally.reject(found.place(number), self._no_text(record), record)
            if not self.whole:
                return self.tally.skip("not_a_post")
        elif self.source.language and not self._in_language(layout.detail(record, "language")):
            return self.tally.skip("other_language")
        found.numbers.append(number)
        found.records.append(record)
        found.texts.append(text or "")
        found.layouts.append(layout)
        return None

    def _new_layout(self, record: Record, place: Place) -> Layout:
        if len(self._layouts) >= MAX_LAYOUTS:
            self._layouts.clear()
        names = tuple(record)
        self._layouts[names] = layout_of(names, self.source, self.roles, place)
        return self._layouts[names]

    def _no_text(self, record: Record) -> str:
        return lacking(list(record), self.source, ()) or (
            "the field for the text holds none; name the right one, as in `text: post.body`"
        )

    def _in_language(self, marked: str) -> bool:
        """`pt` takes in `pt-BR`. A table holds a list as text: ["en", "fr"], or en,fr."""
        codes = re.findall(r"\w[^,'\"\]]*", marked)
        wanted = f"{self.source.language}-".lower().replace("_", "-")
        if any(f"{code.strip()}-".lower().replace("_", "-").startswith(wanted) for code in codes):
            return True
        if len(self._other_languages) < fields.SHOWN_VALUES:
            self._other_languages.update(codes or ["(not given)"])
        return False
