"""The options that several commands share, which describe an input."""

import re
import shlex
from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from sswe.errors import InputError

if TYPE_CHECKING:
    from sswe.formats.source import Source

Command = Callable[..., None]
T = TypeVar("T")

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
DATED = {
    "time": (str, "The column that holds the time."),
    "time_format": (str, "The times' format, such as %d/%m/%Y."),
    "group": (str, "A column to split the periods by."),
    "language": (str, "Keep only the posts marked with this language."),
}


def with_options(options: dict[str, Any]) -> Callable[[Command], Command]:
    """Shows Typer these options in place of a command's last parameter, `**options`.

    The library's errors name an option as a config does, and the command's name its flag.
    """

    def as_flag(found: re.Match[str]) -> str:
        name = "input_format" if found[1] == "format" else found[1]
        value = (found[2] or "").strip("'")
        if value.startswith("["):
            value = value.strip("[]").replace(", ", ",")
        flag = f"--{name.replace('_', '-')} {value and shlex.quote(value)}".strip()
        return f"`{flag}`" if name in options else found[0]

    def declare(command: Command) -> Command:
        @wraps(command)
        def with_flags(**arguments: Any) -> None:
            try:
                command(**arguments)
            except InputError as error:
                raise InputError(re.sub(r"`(\w+)(?:: ([^`]+))?`", as_flag, str(error))) from None

        *parameters, _ = signature(command).parameters.values()
        for name, (kind, help) in options.items():
            typed: Any = Annotated[kind | None, typer.Option(help=help)]
            parameters += [Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=typed)]
        vars(with_flags)["__signature__"] = signature(command).replace(parameters=parameters)
        return with_flags

    return declare


def source_of(path: str, input_format: str | None, columns: str | None, **rest: Any) -> "Source":
    from sswe.formats.source import Source

    names = columns.split(",") if columns else None
    return checked(Source, path=path, format=input_format, columns=names, **rest)


def checked(kind: Callable[..., T], **fields: Any) -> T:
    from pydantic import ValidationError

    try:
        return kind(**fields)
    except ValidationError as error:
        fault = error.errors()[0]
        named = f"{fault['loc'][0]}: {fault['msg']}"
        raise InputError(named.partition(": Value error, ")[2] or named) from None
