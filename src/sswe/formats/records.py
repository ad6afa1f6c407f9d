"""One walk over a source's records, whatever their format, for every reader built on it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import repeat
from operator import getitem
from typing import Any

from sswe.errors import InputError
from sswe.formats.cells import SHOWN_VALUES, Record, listed
from sswe.formats.files import read_blocks
from sswe.formats.layouts import Layout, inner_texts, lacking, layout_of, unwrapped
from sswe.formats.source import Source
from sswe.formats.streams import Reading
from sswe.formats.tally import Tally

MAX_LAYOUTS = 1000
RUN = 1000  # One odd record costs this many a closer look.
NO_TEXT = "the field for the text holds none; name the right one, as in `text: post.body`"
NO_RECORDS = '; a table from pandas must be saved with orient="records"'


@dataclass
class Found:
    """The posts of one block. The lists run in parallel, and are not yet counted as read."""

    reading: Reading
    numbers: list[int] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)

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
        source, tally, kept, complete = self.source, self.tally, False, False
        for path in source.files():
            reading = Reading(path, source, tally, self.roles, self.whole)
            for numbers, records in read_blocks(reading):
                found = Found(reading)
                for at in range(0, len(records), RUN):
                    self._add_run(found, numbers[at : at + RUN], records[at : at + RUN])
                if not found.texts:
                    continue
                if not kept:
                    kept, first = True, reading.place(found.numbers[0])
                    names = list(found.records[0])
                for layout in dict.fromkeys(found.layouts):
                    complete = complete or all(map(layout.others.get, self.roles))
                    if layout.texts and (form := f"{reading.format}: {layout}") not in tally.forms:
                        tally.forms.append(form)
                yield found
        if self.whole and not kept and reading.schema:
            yield Found(reading)  # A header alone is answered with a header.
        if kept and not complete:
            raise InputError(f"{first}: {lacking(names, source, self.roles)}.")
        if source.language and not kept and self._other_languages:
            raise InputError(
                f"{source.path}: no record is marked as {source.language!r}. The languages found "
                f"are {listed(sorted(self._other_languages))}; change or remove `language`."
            )

    def _add_run(self, found: Found, numbers: Sequence[int], records: list[Any]) -> None:
        # Most runs hold only plain strings in layouts seen before, and need no closer look.
        with suppress(KeyError, TypeError):
            layouts = [self._layouts[tuple(record)] for record in records]
            texts = list(map(getitem, records, [layout.column for layout in layouts]))
            if not self.source.language and set(map(type, texts)) == {str}:
                found.numbers += numbers
                found.records += records
                found.texts += texts
                found.layouts += layouts
                return
        for number, record in zip(numbers, records, strict=True):
            self._add(found, number, record, self.source)

    def _add(self, found: Found, number: int, record: Any, source: Source) -> None:
        record = {"text": record} if isinstance(record, str) else record
        if not isinstance(record, dict):
            return found.reading.reject(number, f"not a JSON object{NO_RECORDS}", record)
        if not (layout := self._layouts.get(names := tuple(record))):
            if len(self._layouts) >= MAX_LAYOUTS:
                self._layouts.clear()
            layout = layout_of(names, source, self.roles, found.reading.place(number))
            self._layouts[names] = layout
        if (text := layout.text(record)) is None:
            is_event = layout.is_other_event(record)
            posts, inner = ([], source) if is_event else unwrapped(record, source)
            if posts:
                for post in posts:
                    self._add(found, number, post, inner)
                return None
            if posts is None:
                lists = [k for k, v in record.items() if type(v) is list and dict in map(type, v)]
                usual = [path for path in inner_texts(record) if not path[:1].isdigit()]
                paths = [f"`text: {path}`" for path in usual or [f"{k}.NAME" for k in lists]]
                cause = ", or ".join([lacking(names, source, ()) or NO_TEXT, *paths[:3]])
                cause += NO_RECORDS * all(isinstance(v, dict | list) for v in record.values())
                return found.reading.reject(number, cause, record)
            if not self.whole:
                return self.tally.skip("not_a_post")
        elif not (source.text or layout.platform) and (rivals := layout.rivals(record)):
            raise InputError(
                f"{found.reading.place(number)}: this could be a post, or a wrapper of posts; say "
                f"which, as in `text: {layout.texts[0][0]}` or `text: {rivals[0]}`."
            )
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
        if len(self._other_languages) < SHOWN_VALUES:
            self._other_languages.update(codes or ["(not given)"])
        return False


def read_texts(source: Source) -> Iterator[Found]:
    """One text for each record, with all its columns, in order, as soon as it has been read.

    Answers are matched to the input by position, so a record that is not a post gives an empty
    text, and a malformed one is an error.
    """
    return iter(Walk(source, Tally(max_malformed=0), whole=True))
