"""Command-line options as the library's own types."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError

from sswe.errors import InputError
from sswe.formats.source import Source


def source_from(
    path: str,
    text: str | None,
    encoding: str | None,
    format: str | None,
    sheet: str | None,
    delimiter: str | None,
    columns: str | None,
    **labels: Any,
) -> Source:
    try:
        return Source(
            path=path,
            text=text,
            encoding=encoding,
            format=format,
            sheet=sheet,
            delimiter=delimiter,
            columns=columns.split(",") if columns else None,
            **labels,
        )
    except ValidationError as error:
        raise InputError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None


def overrides_from(configfile: Path | None) -> dict[str, Any]:
    from sswe.workflow.settings import read_config

    return read_config(configfile) if configfile else {}
