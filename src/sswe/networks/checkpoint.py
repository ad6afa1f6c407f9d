"""The state of a training run, kept on disk so that an interrupted run can go on."""

import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from sswe.errors import InputError
from sswe.networks import archive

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
            archive.write(self.path, header, arrays)
        except OSError as error:
            logger.warning("Could not save the checkpoint %s: %s", self.path, error)
        self._saved_at = time.monotonic()

    def load(self) -> tuple[dict[str, Any], list[np.ndarray]] | None:
        """What was last saved, or None if there is nothing that this run may use."""
        try:
            header, arrays = archive.read(self.path)
        except FileNotFoundError:
            return None
        except InputError:
            logger.warning("Starting afresh: the checkpoint %s is damaged.", self.path)
            return None
        if header.get("fingerprint") != self.fingerprint:
            logger.info("Starting afresh: %s was made with other settings or data.", self.path)
            return None
        return header["position"], arrays
