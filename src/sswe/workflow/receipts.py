"""A receipt says what made a job's outputs, and what they hold. Freshness follows from it alone."""

import hashlib
import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

# A file can change again within one tick of a coarse file system's clock.
SETTLED_NS = 2 * 10**9


@dataclass
class Receipt:
    """Files go by their place under results/, or a user's by their path, and map to a SHA-256."""

    call: dict[str, Any] = field(default_factory=dict)  # Empty when the outputs are not to be used.
    inputs: dict[str, str] = field(default_factory=dict)
    outputs: dict[str, str] = field(default_factory=dict)
    demo: bool = False

    @classmethod
    def read(cls, path: Path) -> Self:
        """A missing or torn receipt vouches for nothing."""
        try:
            return cls(**json.loads(path.read_bytes()))
        except (FileNotFoundError, TypeError, ValueError):
            return cls()

    def write(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(asdict(self), indent=1) + "\n")

    @property
    def fingerprint(self) -> str:
        """Of all that goes into the job."""
        cause = json.dumps([self.call, self.inputs, self.demo])
        return hashlib.sha256(cause.encode()).hexdigest()

    def made(self, output: str) -> dict[str, str]:
        """The checksum of an output, or of each file in it if it is a folder."""
        return {
            name: sha for name, sha in self.outputs.items() if Path(name).is_relative_to(output)
        }


def sha256(path: Path) -> str:
    """Empty for a file that is not there."""
    if not path.is_file():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def checksums(name: str, path: Path, checksum: Callable[[Path], str] = sha256) -> dict[str, str]:
    """The same form as `Receipt.made`, for what is there now."""
    if not path.is_dir():
        return {name: checksum(path)}
    files = sorted(path.glob("[!.]*"))  # Snakemake leaves a hidden time stamp.
    return {f"{name}/{file.name}": checksum(file) for file in files}


class Checksums:
    """Remembers each file's checksum, to spare reading gigabytes at every start.

    Unlike the modification time, the inode's change time cannot be set back by `mv` or `rsync`.
    """

    def __init__(self, memory: Path) -> None:
        self._memory = memory
        self._known: dict[str, list[Any]] = {}
        with suppress(FileNotFoundError, ValueError):
            self._known = json.loads(memory.read_bytes())

    def __call__(self, path: Path) -> str:
        if not path.is_file():
            return ""
        stat = path.stat()
        state = [stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns]
        *known_state, checksum = self._known.get(str(path), [None])
        if known_state != state:
            settled = time.time_ns() - stat.st_ctime_ns > SETTLED_NS
            checksum = sha256(path)
            self._known[str(path)] = [*state, checksum] if settled else [None]
        return checksum

    def save(self) -> None:
        with suppress(OSError):
            self._memory.write_text(json.dumps(self._known))
