"""Output files that appear whole or not at all."""

import lzma
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import pyarrow as pa

from sswe.errors import InputError
from sswe.formats.source import COMPRESSION_OF_SUFFIX


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the path's place on success, so the old one can be read until then.

    It is compressed if its suffix says so.
    """
    # A pipe or a device must be written to, not replaced.
    in_place = path.exists() and not path.is_file()
    target = path if in_place else path.resolve()
    draft = target if in_place else target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        draft.parent.mkdir(parents=True, exist_ok=True)
        file = draft.open("wb")
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}).") from None
    try:
        with file, _compressed(file, path) as stream:
            yield stream
        if not in_place:
            draft.replace(target)
    finally:
        if not in_place:
            draft.unlink(missing_ok=True)


def _compressed(file: IO[bytes], path: Path) -> IO[bytes]:
    codec = COMPRESSION_OF_SUFFIX.get(path.suffix.lower())
    if codec == "xz":
        return lzma.open(file, "wb")
    return pa.CompressedOutputStream(file, codec) if codec else file
