"""A post's time, from the text that its file holds."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import lru_cache

from dateutil import parser

from sswe.errors import InputError
from sswe.formats.records import Found

TWITTER = "%a %b %d %H:%M:%S %z %Y"
# Seconds since 1979, and then any milliseconds. Earlier ones would take in 202401151230.
UNIX = re.compile(r"([3-9]\d{8}|\d{10})(\d{3})?(?:[.,]\d+)?")
# Any other is a slip, or a spreadsheet's or a database's zero, and would stretch the chart.
YEARS = range(1905, 2100)
EPOCH = date(1969, 12, 31), date(1970, 1, 1)  # The zero of Unix, in any zone.
HOW = "Give the format, such as `time_format: '{}'` if the day comes first."


class Clock:
    """Reads one shard's times, and counts those that it cannot read."""

    def __init__(self) -> None:
        self.read = self.unreadable = 0
        self.first_fault = ""

    def times(self, found: Found, form: str | None) -> list[datetime | None]:
        times = list(self._each(found, form))
        # A wrong format fits some dates, and misreads those.
        if self.unreadable > (0.01 if form else 1) * self.read:
            raise InputError(
                f"{self.first_fault} ({self.unreadable:,} of {self.unreadable + self.read:,}). "
                f"{HOW.format('%d/%m/%Y %H:%M')} Or name another column with `time`."
            )
        return times

    def _each(self, found: Found, form: str | None) -> Iterator[datetime | None]:
        for number, text in zip(found.numbers, found.values("time"), strict=True):
            try:
                time = parse_time(text, form) if text else None
            except InputError as error:
                raise InputError(f"{found.reading.place(number)}: {error}") from None
            self.read += bool(time)
            if text and not time:
                self.unreadable += 1
                fault = f"the time {text[:40]!r} cannot be read" + (f" as {form}" if form else "")
                self.first_fault = self.first_fault or f"{found.reading.place(number)}: {fault}"
            yield time


@lru_cache(1024)
def parse_time(text: str, form: str | None = None) -> datetime | None:
    """It has a zone only if the text has one. ISO 8601 is read whatever the `form`."""
    time = _by_form(text, form) if form else _unix(text)
    with suppress(ValueError):
        time = time or datetime.fromisoformat(text)
    if not (time or form):
        time = _by_form(text, TWITTER) or _by_form(text, "%Y-%m") or _written_out(text)
    return time if time and time.year in YEARS and time.date() not in EPOCH else None


def _by_form(text: str, form: str) -> datetime | None:
    with suppress(ValueError, re.error):
        return datetime.strptime(text, form)
    return None


def _unix(text: str) -> datetime | None:
    match = UNIX.fullmatch(text)
    return match and datetime.fromtimestamp(int(match[1]) + int(match[2] or 0) / 1000, UTC)


def _written_out(text: str) -> datetime | None:
    """Read in opposite ways, whose answers differ if the text leaves anything to a guess."""
    # A zone's name beside its offset makes dateutil fail, or turn the sign around.
    plain = re.sub(r"(?:GMT|UTC)(?=[+-])|(?<=[+-]\d{4}) [A-Z]+$|\[.+\]$", "", text)
    year_first = bool(re.match(r"\d{4}", text))

    def read(default: datetime, **order: bool) -> datetime:
        return parser.parse(plain, default=default, tzinfos=lambda name, offset: offset, **order)

    try:
        time = read(datetime(2000, 1, 1))
        if time != read(datetime(2004, 3, 3)):
            return None
        others = {read(time, dayfirst=not year_first), read(time, yearfirst=True)}
    except (ValueError, OverflowError):
        return None
    if others != {time}:
        raise InputError(f"the date {text!r} can be read in two ways. {HOW.format(_form(text))}")
    return time


def _form(text: str) -> str:
    """The format of the text, were its day first."""
    parts = iter(["%d", "%m", "%Y" if re.search(r"\d{4}", text) else "%y", "%H", "%M", "%S"])
    form = re.sub(r"\d+|(?<=\W)[A-Za-z]{3}(?=\W)", lambda part: next(parts, part[0]), text)
    form = form.replace("%m", "%b") if re.match(r"\d+\W[A-Za-z]", text) else form
    return re.sub("%H(.*)[AP]M", r"%I\1%p", form)
