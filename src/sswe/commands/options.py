"""The options that several commands share, and the library's own types for them."""

from collections.abc import Callable
from inspect import Parameter, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sswe.errors import InputError

if TYPE_CHECKING:
    from sswe.formats.source import Source

Command = Callable[..., None]

INPUT = {
    "text": (str, "The column or field that holds the text."),
    "encoding": (str, "The input's encoding, if not UTF-8."),
    "input_format": (str, "jsonl, json, csv, tsv, text, parquet, xlsx or xml."),
    "sheet": (str, "The workbook's sheet."),
    "delimiter": (str, "The character between a table's cells."),
    "columns": (str, "Names for a table with no header: label,text."),
}
LABELS = {"label": (str, "The column that holds the label.")} | dict.fromkeys(
    ("positive", "negative", "neutral", "ignore"),
    (list[str], "A label with this meaning. Repeatable."),
)


def with_options(options: dict[str, Any]) -> Callable[[Command], Command]:
    """Shows Typer these options in place of a command's last parameter, `**options`."""

    def declare(command: Any) -> Command:
        *parameters, _ = signature(command).parameters.values()
        for name, (kind, help) in options.items():
            typed: Any = Annotated[kind | None, typer.Option(help=help)]
            parameters += [Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=typed)]
        command.__signature__ = signature(command).replace(parameters=parameters)
        return command

    return declare


def source_from(path: str, input_format: str | None, columns: str | None, **rest: Any) -> "Source":
    from pydantic import ValidationError

    from sswe.formats.source import Source

    names = columns.split(",") if columns else None
    try:
        return Source(path=path, format=input_format, columns=names, **rest)
    except ValidationError as error:
        raise InputError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None


def overrides_from(configfile: Path | None) -> dict[str, Any]:
    from sswe.workflow.settings import read_config

    return read_config(configfile) if configfile else {}
