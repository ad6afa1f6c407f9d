"""A receipt says what made a job's outputs, and what they hold. Freshness follows from it alone."""

import hashlib
import json
import logging
import re
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

# A file can change again within one tick of a coarse file system's clock.
SETTLED_NS = 2 * 10**9

# Its formatter ignores the arguments of a message.
logger = logging.getLogger("snakemake.logging")

# Hours of training are not thrown away because one run left a variant out.
TRAINED = re.compile(r"work/(run\d+|model)/")


@dataclass
class Receipt:
    """Files go by their place under results/, or a user's by their path, and map to a SHA-256."""

    call: dict[str, Any] = field(default_factory=dict)  # Empty when the outputs are not to be used.
    inputs: dict[str, str] = field(default_factory=dict)
    outputs: dict[str, str] = field(default_factory=dict)
    demo: bool = False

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


@dataclass(frozen=True)
class Results:
    """A results folder: where each job's own files are, and the removal of those not wanted."""

    root: Path = Path("results")

    def receipt(self, job: str) -> Receipt:
        """A missing or torn receipt vouches for nothing."""
        try:
            return Receipt(**json.loads(self._receipt_file(job).read_bytes()))
        except (FileNotFoundError, TypeError, ValueError):
            return Receipt()

    def save(self, job: str, receipt: Receipt) -> None:
        self._receipt_file(job).parent.mkdir(parents=True, exist_ok=True)
        self._receipt_file(job).write_text(json.dumps(asdict(receipt), indent=1) + "\n")

    def benchmark(self, job: str) -> Path:
        return self.root / "benchmarks" / f"{job}.tsv"

    def checkpoint(self, job: str) -> Path:
        return self.root / "work" / "checkpoints" / f"{job}.npz"

    def jobs(self) -> set[str]:
        """Those that have left a receipt."""
        return {path.stem for path in (self.root / "receipts").glob("*.json")}

    def retire(self, job: str, keep: Collection[Path], checksum: Callable[[Path], object]) -> None:
        """Deletes a job's files where they are still as it wrote them, and not among `keep`."""
        receipt = self.receipt(job)
        if not receipt.outputs:
            return
        self.benchmark(job).unlink(missing_ok=True)
        if not receipt.demo and all(map(TRAINED.match, receipt.outputs)):
            return
        for name, written in receipt.outputs.items():
            path = self.root / name
            inside = not Path(name).is_absolute() and ".." not in Path(name).parts
            if inside and checksum(path) == written and path.resolve() not in keep:
                if not receipt.demo and not name.startswith("work/"):
                    logger.info(f"Removing {path}, which the settings no longer ask for.")
                path.unlink()
                (path.parent / ".snakemake_timestamp").unlink(missing_ok=True)
                with suppress(OSError):
                    path.parent.rmdir()
        (self.root / "logs" / f"{job}.log").unlink(missing_ok=True)
        self._receipt_file(job).unlink()

    def _receipt_file(self, job: str) -> Path:
        return self.root / "receipts" / f"{job}.json"
