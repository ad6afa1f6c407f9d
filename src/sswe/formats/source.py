"""An input as the config names it: where its files are, and what the files cannot say."""

import codecs
import glob
import os
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from sswe.errors import InputError

STANDARD_INPUT = "-"

FORMATS = ("jsonl", "json", "csv", "tsv", "text", "parquet", "xlsx", "xml")
FORMAT_OF_SUFFIX = {f".{name}": name for name in FORMATS} | {".ndjson": "jsonl", ".js": "json"}
FORMAT_OF_SUFFIX |= {".tab": "tsv", ".txt": "text", ".pq": "parquet", ".xlsm": "xlsx"}
COMPRESSION_OF_SUFFIX = {".gz": "gzip", ".bz2": "bz2", ".xz": "xz", ".zst": "zstd"}

# Dot files, and the lock file that Excel keeps beside an open workbook.
HIDDEN = (".", "~$")


class Source(BaseModel):
    """A file, a folder or a glob, with the options that docs/inputs.md describes."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    path: str = Field(min_length=1)
    name: str | None = None
    format: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    sheet: str | None = None
    columns: list[str] | None = None
    text: str | None = None
    label: str | None = None
    rating: str | None = None
    group: str | None = None
    id: str | None = None
    time: str | None = None
    time_format: str | None = None
    language: str | None = None
    positive: list[str] | None = None
    negative: list[str] | None = None
    neutral: list[str] | None = None
    ignore: list[str] | None = None
    weight: float = Field(default=1, gt=0, le=1000)

    @model_validator(mode="before")
    @classmethod
    def _from_path(cls, entry: Any) -> Any:
        entry = {"path": entry} if isinstance(entry, str | Path) else entry
        is_path = isinstance(entry, dict) and isinstance(entry.get("path"), Path)
        return entry | {"path": str(entry["path"])} if is_path else entry

    @field_validator("format")
    @classmethod
    def _known_format(cls, name: str | None) -> str | None:
        if name and (name := FORMAT_OF_SUFFIX.get(f".{name.lower()}", name)) not in FORMATS:
            raise ValueError(f"{name!r} is not a format; `format` takes {', '.join(FORMATS)}")
        return name

    @field_validator("delimiter")
    @classmethod
    def _one_character(cls, mark: str | None) -> str | None:
        if mark is not None and (len(mark := mark.replace("\\t", "\t")) != 1 or mark in '"\r\n'):
            raise ValueError("`delimiter` takes one character but a double quote, or \\t for a tab")
        return mark

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str | None) -> str | None:
        try:
            "".encode(name or "utf-8")  # Some codecs, such as hex, are not of text.
            return name and codecs.lookup(name).name
        except LookupError:
            raise ValueError(f"{name!r} is not an `encoding`, as cp1252 and utf-16 are") from None

    @field_validator("positive", "negative", "neutral", "ignore", mode="before")
    @classmethod
    def _labels_as_text(cls, labels: Any) -> Any:
        several = labels if isinstance(labels, list | tuple) else [labels]
        return None if labels is None else [str(label) for label in several]

    def files(self) -> list[Path]:
        """The files named, in order. A path that exists is never read as a glob."""
        if self.path == STANDARD_INPUT:
            return [Path(STANDARD_INPUT)]
        literal = Path(self.path).expanduser()
        # Path.glob takes no absolute pattern, and matches hidden files.
        matches = glob.iglob(str(literal), recursive=True)  # noqa: PTH207
        roots = [literal] if literal.exists() else _visible(map(Path, matches))
        files = sorted({file for root in roots for file in _walk(root)})
        if not files:
            cause = "the folder holds no files" if literal.is_dir() else "no such file"
            raise InputError(f"{self.path}: {cause} (looked for {literal.absolute()}).")
        return files


def format_suffix(path: Path) -> str:
    """The suffix under any compression suffix, in lower case."""
    return _uncompressed(path).suffix.lower()


def stem(path: str | os.PathLike[str]) -> str:
    """The name without its format and compression suffixes."""
    inner = _uncompressed(Path(path))
    return inner.stem if inner.suffix.lower() in FORMAT_OF_SUFFIX else inner.name


def _uncompressed(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in COMPRESSION_OF_SUFFIX else path


def _visible(paths: Iterator[Path]) -> list[Path]:
    return [path for path in paths if not path.name.startswith(HIDDEN)]


def _walk(path: Path) -> list[Path]:
    return [*chain(*map(_walk, _visible(path.iterdir())))] if path.is_dir() else [path]
