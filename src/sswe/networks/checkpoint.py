"""Weights on disk: the state from which an interrupted run goes on, and the file that holds it."""

import json
import logging
import os
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from sswe.errors import InputError
from sswe.formats.atomic import drafting

logger = logging.getLogger(__name__)


@dataclass
class Checkpoint:
    """`fingerprint` must change with every setting and input that the run depends on."""

    path: Path
    fingerprint: str
    interval_seconds: float
    _saved_at: float = field(default_factory=time.monotonic, init=False, repr=False, compare=False)

    @property
    def due(self) -> bool:
        return time.monotonic() - self._saved_at >= self.interval_seconds

    def save(self, position: dict[str, Any], arrays: Sequence[np.ndarray]) -> None:
        """A failure is logged, not raised: the run is still sound, and so is the last save."""
        header = {"fingerprint": self.fingerprint, "position": position}
        try:
            write_archive(self.path, header, arrays)
        except OSError as error:
            logger.warning("Could not save the checkpoint %s: %s", self.path, error)
        self._saved_at = time.monotonic()

    def load(self) -> tuple[dict[str, Any], list[np.ndarray]] | None:
        """What was last saved, or None if there is nothing that this run may use."""
        try:
            header, arrays = read_archive(self.path)
        except FileNotFoundError:
            return None
        except InputError:
            logger.warning("Starting afresh: the checkpoint %s is damaged.", self.path)
            return None
        if header.get("fingerprint") != self.fingerprint:
            logger.info("Starting afresh: %s was made with other settings or data.", self.path)
            return None
        return header["position"], arrays


def write_archive(path: Path, header: dict[str, Any], arrays: Sequence[np.ndarray]) -> None:
    """A JSON header and the arrays in one .npz file, which appears whole or not at all."""
    with drafting(path) as draft, draft.open("wb") as file:
        # Counted, because damage to a zip file's directory can hide members silently.
        np.savez(file, *arrays, count=len(arrays), header=json.dumps(header))
        file.flush()
        os.fsync(file.fileno())


def read_archive(path: Path) -> tuple[dict[str, Any], list[np.ndarray]]:
    with path.open("rb") as file:
        try:
            with np.lib.npyio.NpzFile(file) as archive:
                arrays = [archive[f"arr_{i}"] for i in range(archive["count"])]
                return json.loads(archive["header"].item()), arrays
        # Which error a damaged byte raises depends on the field of the zip file that it hits.
        except (BadZipFile, EOFError, KeyError, OSError, RuntimeError, ValueError) as error:
            raise InputError(f"{path} is damaged ({error}). Delete it and run again.") from error
