"""Single values as spreadsheets and people write them."""

import re
import unicodedata

# A spreadsheet runs a cell that starts so, unless an apostrophe comes first. Text that looks
# guarded already gets one more, so that removing one always gives the original.
FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")
NUMBER = re.compile(r"[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d{1,2})?")

# How tools write a missing label or rating. A text that reads so is still a text.
MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null"})


def guard(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text


def unguard(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell


def as_text(value: object) -> str:
    """A scalar as it was typed: a workbook holds 1 as 1.0, and Parquet an empty cell as null."""
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")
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
