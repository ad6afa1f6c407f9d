"""Rows as an Excel sheet, in which a text is never a number, a link or a formula."""

import math
import shutil
from collections.abc import Iterable
from datetime import date, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from sswe.errors import InputError

MAX_ROWS, MAX_COLUMNS, MAX_CHARACTERS = 1 << 20, 1 << 14, 32_767
EXACT_BELOW = 10**15  # Excel keeps 15 digits, fewer than an id has.
FIRST_DAY = date(1900, 3, 1)  # Excel's calendar is wrong before it.


def write_sheet(rows: Iterable[Iterable[Any]], file: IO[bytes]) -> None:
    """The first row is the header. Rows wait on disk, and reach `file` only if all of them fit."""
    from xlsxwriter import Workbook

    with TemporaryDirectory() as scratch:
        # XlsxWriter would wrap the error of a full disk or a closed pipe in two tracebacks.
        whole = Path(scratch, "book.xlsx")
        book = Workbook(whole, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        # A cell in the text format stays text when it is edited, too.
        forms = {str: "@", date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm:ss"}
        styles = {kind: book.add_format({"num_format": form}) for kind, form in forms.items()}
        for row, cells in enumerate(rows):
            if row == MAX_ROWS:
                raise _too_large(f"{MAX_ROWS:,} rows in a sheet, and there are more")
            for column, value in enumerate(map(_held, cells)):
                if column == MAX_COLUMNS:
                    raise _too_large(f"{MAX_COLUMNS:,} columns in a sheet, and there are more")
                if not row:
                    sheet.set_column(column, column, 100 if value == "text" else 20)
                if isinstance(value, str):
                    _write_text(sheet, row, column, value, styles[str])
                elif value is not None:
                    sheet.write(row, column, value, styles.get(type(value)))
        book.close()
        with whole.open("rb") as written:
            shutil.copyfileobj(written, file)


def _held(value: Any) -> Any:
    """The value if a cell can hold it exactly, and else its text. None is an empty cell."""
    if value is None or value != value or value == "":
        return None
    if isinstance(value, datetime):
        fits = not value.tzinfo and value.date() >= FIRST_DAY
    elif isinstance(value, date):
        fits = value >= FIRST_DAY
    elif isinstance(value, int):
        fits = abs(value) < EXACT_BELOW
    else:
        fits = isinstance(value, float) and math.isfinite(value)
    return value if fits else str(value).encode(errors="replace").decode()


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any) -> None:
    if len(text.encode("utf-16-le")) > 2 * MAX_CHARACTERS:  # Excel counts an emoji as two.
        raise _too_large(f"{MAX_CHARACTERS:,} characters in a cell, and row {row + 1:,} has more")
    # XlsxWriter takes such a string for its own markup, and would not escape it.
    if text.startswith("<r>") and text.endswith("</r>"):
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
    else:
        sheet.write_string(row, column, text, style)


def _too_large(limit: str) -> InputError:
    return InputError(f"Excel allows {limit}. Write CSV, JSON Lines or Parquet instead.")
