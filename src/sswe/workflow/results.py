"""A results folder: where each job's own files are, and the removal of those no longer wanted."""

import logging
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sswe.workflow.receipts import Receipt

# Its formatter ignores the arguments of a message.
logger = logging.getLogger("snakemake.logging")

# Hours of training are not thrown away because one run left a variant out.
TRAINED = re.compile(r"work/(run\d+|model)/")


@dataclass(frozen=True)
class Results:
    root: Path = Path("results")

    def receipt(self, job: str) -> Path:
        return self.root / "receipts" / f"{job}.json"

    def benchmark(self, job: str) -> Path:
        return self.root / "benchmarks" / f"{job}.tsv"

    def checkpoint(self, job: str) -> Path:
        return self.root / "work" / "checkpoints" / f"{job}.npz"

    def jobs(self) -> set[str]:
        """Those that have left a receipt."""
        return {path.stem for path in (self.root / "receipts").glob("*.json")}

    def is_demo(self, job: str) -> bool:
        return Receipt.read(self.receipt(job)).demo

    def retire(self, job: str, keep: Collection[Path], checksum: Callable[[Path], object]) -> None:
        """Deletes a job's files where they are still as it wrote them, and not among `keep`."""
        receipt = Receipt.read(self.receipt(job))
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
        self.receipt(job).unlink()
