"""Output files that appear whole or not at all."""

import lzma
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import pyarrow as pa

from sswe.errors import InputError
from sswe.formats.source import COMPRESSION_OF_SUFFIX


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the path's place on success, so the old one can be read until then.

    It keeps the old one's permissions, and is compressed if its suffix says so.
    """
    # A pipe or a device must be written to, not replaced.
    in_place = path.exists() and not path.is_file()
    target = path if in_place else path.resolve()
    draft = target if in_place else target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        draft.parent.mkdir(parents=True, exist_ok=True)
        file = draft.open("wb") if in_place else _open_like(draft, target)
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


def _open_like(draft: Path, target: Path) -> IO[bytes]:
    if not target.exists():
        return draft.open("wb")
    old = target.stat()
    draft.unlink(missing_ok=True)
    # Private from the start, since whoever opens a file can read on after a chmod.
    private = old.st_mode & 0o600
    file = open(draft, "xb", opener=lambda name, flags: os.open(name, flags, private))  # noqa: SIM115
    new = draft.stat()
    # If the group cannot be kept, the draft stays private rather than open to another group.
    with suppress(OSError):
        if new.st_gid != old.st_gid:
            os.chown(draft, -1, old.st_gid)
        draft.chmod(stat.S_IMODE(old.st_mode))
        if new.st_uid != old.st_uid:
            os.chown(draft, old.st_uid, -1)
    return file


def _compressed(file: IO[bytes], path: Path) -> IO[bytes]:
    codec = COMPRESSION_OF_SUFFIX.get(path.suffix.lower())
    if codec == "xz":
        return lzma.open(file, "wb")
    return pa.CompressedOutputStream(file, codec) if codec else file
