"""Files and folders that appear whole or not at all. It imports only the standard library."""

import os
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from sswe.errors import InputError


def draft_of(path: Path, writer: str = "") -> Path:
    """Where `path` is written first. Without a `writer`, the next try clears a killed one's."""
    return path.with_name(f".partial{writer}.{path.name}")


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def publish(draft: Path, path: Path, keep: Callable[[str], bool] = lambda name: False) -> None:
    """A folder cannot be replaced in one step. `keep` says which of its entries are carried on."""
    old = path.with_name(f".old.{path.name}")

    def salvage() -> None:
        for entry in list(old.iterdir()) if old.is_dir() and not old.is_symlink() else []:
            if keep(entry.name) and not (path / entry.name).exists():
                entry.rename(path / entry.name)
        remove(old)

    if draft.is_dir() and path.is_dir():
        salvage()  # What a kill may have left.
        path.rename(old)
    draft.replace(path)
    if path.is_dir():
        salvage()


@contextmanager
def drafting(path: Path, writer: str = "") -> Iterator[Path]:
    """A free path for a file or a folder, which takes the place of `path` on success."""
    draft = draft_of(path, writer)
    draft.parent.mkdir(parents=True, exist_ok=True)
    remove(draft)
    try:
        yield draft
        publish(draft, path)
    finally:
        remove(draft)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A user's file, which keeps its permissions and can be read until it is replaced."""
    with ExitStack() as stack:
        try:
            if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
                file: IO[bytes] = path.open("wb")
            else:
                draft = stack.enter_context(drafting(path.resolve(), f"-{os.getpid()}"))
                file = _open_like(draft, path.stat()) if path.exists() else draft.open("wb")
        except OSError as error:
            raise InputError(f"{path}: cannot be written ({error.strerror}).") from None
        yield stack.enter_context(file)


def _open_like(draft: Path, old: os.stat_result) -> IO[bytes]:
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
