"""Command-line options as the library's own types."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from sswe.errors import InputError
from sswe.formats.source import Source

if TYPE_CHECKING:
    from sswe.workflow.schema import Settings


def source_from(path: str, **options: Any) -> Source:
    try:
        return Source(path=path, **options)
    except ValidationError as error:
        raise InputError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None


def settings_from(configfile: Path | None) -> "Settings":
    """The settings that the workflow would use in this folder."""
    from sswe.workflow.settings import read_config, settings_for_run

    return settings_for_run(read_config(configfile) if configfile else {})[0]
