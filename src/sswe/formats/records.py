"""One walk over a source's records, whatever their format, for every reader built on it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import repeat
from operator import getitem
from typing import Any

from sswe.errors import InputError
from sswe.formats import fields
from sswe.formats.fields import Record
from sswe.formats.files import READERS, format_of
from sswe.formats.layouts import NOTICES, Layout, is_useful, lacking, layout_of, unwrapped
from sswe.formats.source import Source
from sswe.formats.streams import Block, Reading
from sswe.formats.tally import Place, Tally

MAX_LAYOUTS = 1000
NO_TEXT = "the field for the text holds none; name the right one, as in `text: post.body`"


@dataclass
class Found:
    """The posts of one block. The lists run in parallel, and are not yet counted as read."""

    reading: Reading
    format: str
    block: Block
    numbers: list[int] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)

    def place(self, number: int) -> Place:
        return self.reading.place(self.block.unit, number)

    def values(self, role: str) -> list[str]:
        """Each record's value for a role, such as its label. It is empty where there is none."""
        return list(map(Layout.value, self.layouts, self.records, repeat(role)))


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
                found = self._posts(Found(reading, form, block))
                if not found.texts:
                    continue
                if not kept:
                    kept, first, names = True, found.place(found.numbers[0]), list(found.records[0])
                for layout in dict.fromkeys(found.layouts):
                    complete = complete or all(map(layout.others.get, self.roles))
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

    def _posts(self, found: Found) -> Found:
        block = found.block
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
        if not (layout := self._layouts.get(names := tuple(record))):
            if len(self._layouts) >= MAX_LAYOUTS:
                self._layouts.clear()
            layout = layout_of(names, self.source, self.roles, found.place(number))
            self._layouts[names] = layout
        text = layout.text(record)
        if text is None:
            if posts := unwrapped(record):
                for post in posts:
                    self._add(found, number, post)
                return None
            is_notice = record and record.keys() <= NOTICES
            if posts is None and not is_notice and not layout.is_other_event(record):
                cause = lacking(names, self.source, ()) or NO_TEXT
                return self.tally.reject(found.place(number), cause, record)
            if not self.whole:
                return self.tally.skip("not_a_post")
        elif self.source.language and not self._in_language(layout.value(record, "language")):
            return self.tally.skip("other_language")
        found.numbers.append(number)
        found.records.append(record)
        found.texts.append(text or "")
        found.layouts.append(layout)
        return None

    def _in_language(self, marked: str) -> bool:
        """`pt` takes in `pt-BR`. A table holds a list as text: ["en", "fr"], or en,fr."""
        codes = re.findall(r"\w[^,'\"\]]*", marked)
        wanted = f"{self.source.language}-".lower().replace("_", "-")
        if any(f"{code.strip()}-".lower().replace("_", "-").startswith(wanted) for code in codes):
            return True
        if len(self._other_languages) < fields.SHOWN_VALUES:
            self._other_languages.update(codes or ["(not given)"])
        return False
