"""Excel workbooks. The sheet is the one that has the columns wanted."""

import zipfile
from collections.abc import Iterator
from io import BytesIO

from python_calamine import CalamineError, CalamineWorkbook

from sswe.errors import InputError
from sswe.formats.cells import as_text
from sswe.formats.fields import folded, listed
from sswe.formats.headers import HEADER_ROWS, Row, find_header, no_header, row_blocks
from sswe.formats.reading import Block, Reading
from sswe.formats.streams import byte_chunks

# A sheet cannot be streamed, so the limit is on the whole workbook.
MAX_UNPACKED_BYTES = 1 << 29


def read_workbook(reading: Reading) -> Iterator[Block]:
    sheets = _sheets(reading)
    headers = {name: found for name in sheets if (found := find_header(reading, sheets[name]))}
    if not headers:
        raise no_header(reading, "row", max(sheets.values(), key=len)[:HEADER_ROWS])
    name, *others = headers
    if others:
        raise InputError(
            f"{reading.name}: the data could be in any of the sheets {listed(list(headers))}; "
            f"say which, as in `sheet: {name}`."
        )
    return row_blocks(reading, "row", headers[name], sheets[name])


def _sheets(reading: Reading) -> dict[str, list[Row]]:
    wanted = reading.source.sheet
    try:
        book = CalamineWorkbook.from_filelike(_content(reading))
        names = [name for name in book.sheet_names if folded(name) == folded(wanted or name)]
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for name in names
        }
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(
            f"{reading.name}: cannot be read as xlsx ({error}); "
            "save it again with no password, or as CSV."
        ) from None
    if not sheets:
        raise InputError(f"{reading.name}: no sheet {wanted!r} among {listed(book.sheet_names)}.")
    return {
        name: [(number, list(map(as_text, row))) for number, row in enumerate(rows, 1)]
        for name, rows in sheets.items()
    }


def _content(reading: Reading) -> BytesIO:
    too_large = InputError(
        f"{reading.name}: the workbook is larger than the limit of {MAX_UNPACKED_BYTES >> 20} MB "
        "unpacked; save the sheet as CSV."
    )
    content = BytesIO()
    for chunk in byte_chunks(reading.path):
        if content.write(chunk) and content.tell() > MAX_UNPACKED_BYTES:
            raise too_large
    with zipfile.ZipFile(content) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise too_large
    content.seek(0)
    return content
