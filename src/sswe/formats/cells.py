"""The cells of a record, by the names and with the values that people and spreadsheets write."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

Record = dict[str, Any]
FieldPath = tuple[str, ...]

PROBABILITIES = ("pnegative", "pneutral", "ppositive")
# For each role, the names that plainly mean it, then those that do when nothing else does.
USUAL_NAMES = {
    "text": (
        {"text", "fulltext", "tweet", "tweettext", "content", "body", "message", "rawcontent"}
        | {"embeddedtext"},
        {"post", "posttext", "review", "reviewtext", "reviewbody", "sentence", "comment"},
    ),
    "label": (
        {"label", "labels", "sentiment", "polarity"},
        {"class", "target", "gold"},
        {"ppositive"},  # With the other PROBABILITIES, it stands for a label.
    ),
    "probability": (set(PROBABILITIES),),
    "rating": ({"rating", "stars", "starrating"}, {"score", "overall"}),
    "language": ({"lang", "langs", "language"},),
    "id": ({"idstr"}, {"tweetid", "statusid", "postid", "reviewid"}, {"id"}),
    # Beside a `date`, a `time` is the time of day.
    "time": ({"createdat", "createdutc"}, {"datetime", "timestamp"}, {"date"}, {"time"}),
}
SHOWN_VALUES = 20

# A spreadsheet runs a cell that starts so, unless an apostrophe comes first. Text that looks
# guarded already gets one more, so that removing one always gives the original.
FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")
NUMBER = re.compile(r"[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE](?:\+?\d{1,2}|-\d{1,3}))?")

# How tools write a missing label or rating. A text that reads so is still a text.
MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null"})


def folded(name: str) -> str:
    """A name without the case, spaces and joining marks that people vary."""
    return re.sub(r"[\s_\-\ufeff\u200b]+", "", name).casefold() or name


def candidates(
    names: Sequence[str], role: str, given: str | None, every: bool = False
) -> list[FieldPath]:
    """The paths among a record's field names that could hold the role: the best, or `every`."""
    if every:
        return [(name,) for tier in USUAL_NAMES[role] for name in names if folded(name) in tier]
    if not given:
        tiers: Iterable[set[str]] = USUAL_NAMES.get(role, ())
    elif given in names:
        return [(name,) for name in names if name == given]
    else:
        tiers = [{folded(given)}]
    for tier in tiers:
        found: list[FieldPath] = [(name,) for name in names if folded(name) in tier]
        if found:
            return found
    steps = tuple((given or "").split("."))
    return [steps] if len(steps) > 1 and steps[0] in names else []


def follow(value: Any, path: FieldPath) -> Any:
    """The value at a path, or None. In a list, a step is a position or an item's `type`."""
    for step in path:
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list):
            items = (
                item
                for position, item in enumerate(value)
                if step == str(position) or (isinstance(item, dict) and item.get("type") == step)
            )
            value = next(items, None)
        else:
            return None
    return value


def listed(values: Sequence[str]) -> str:
    shown = ", ".join(repr(value[:40]) for value in values[:SHOWN_VALUES]) or "none"
    more = len(values) - SHOWN_VALUES
    return f"{shown} and {more:,} more" if more > 0 else shown


def guard(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text


def unguard(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell


def as_text(value: object) -> str:
    """A scalar as it was typed: a workbook holds 1 as 1.0, and Parquet an empty cell as null."""
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return "" if value != value else f"{Decimal(str(value)):f}".removesuffix(".0")
    if isinstance(value, bytes):  # Some Parquet writers store text so.
        return value.decode(errors="replace")
    if isinstance(value, list) and len(value) < 2:  # Labelling tools list even a single label.
        return as_text(next(iter(value), None))
    if isinstance(value, dict) and len(value) == 1 and str(*value).startswith("$"):  # MongoDB's.
        return as_text(*value.values())
    return "" if value is None else str(value)


def as_number(text: str) -> float | None:
    """The number written with a decimal point or comma, or None."""
    text = unicodedata.normalize("NFKC", text).strip().replace("\N{MINUS SIGN}", "-")
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text) else None


def escaped(text: str) -> str:
    return re.sub(r"[\\`*<>|\[\]&~]|\b_|_\b", r"\\\g<0>", " ".join(text.split()))
