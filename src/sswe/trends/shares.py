"""A period's shares of the classes, from its labels. docs/trends.md compares the alternatives."""

import json
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from sswe.errors import InputError
from sswe.evaluation.statistics import Z
from sswe.model.folder import CONFUSION
from sswe.model.model import CLASSES

# Each class gets this many made-up texts that are labelled rightly, so that a small Train corrects
# little, and none corrects nothing.
TRUSTED = 300
# Posts that are plainer than Train's would be corrected to below nothing, where no change shows.
# So a class keeps at least this part of its labels.
KEPT = 1 / 4
SIGNS = np.array([-1, 0, 1])


class Estimate(NamedTuple):
    """In percent. `linear` is `net` without the floor of `KEPT`, and `error` its standard error."""

    shares: np.ndarray
    linear: float
    error: float

    @property
    def net(self) -> float:
        return float(self.shares @ SIGNS)

    @property
    def interval(self) -> tuple[float, float]:
        return max(self.net - Z * self.error, -100), min(self.net + Z * self.error, 100)


class Estimator:
    """Undoes a model's usual mistakes. `confusion` counts texts by true class, and by label."""

    def __init__(self, confusion: np.ndarray | None = None, trusted: float = TRUSTED) -> None:
        self.corrects = confusion is not None
        calls = trusted * np.eye(3) + (0 if confusion is None else confusion)
        self._undo = np.linalg.pinv(calls / calls.sum(axis=1, keepdims=True))
        self._worth = self._undo @ SIGNS  # What each label adds to net.

    @classmethod
    def of(cls, model: Path, trusted: float = TRUSTED) -> Self:
        if not (path := model.expanduser() / CONFUSION).exists():
            return cls()
        try:
            rows = json.loads(path.read_bytes())
            counts = [[rows.get(truth, {}).get(label, 0) for label in CLASSES] for truth in CLASSES]
            return cls(np.array(counts, np.uint64), trusted)
        except (AttributeError, OverflowError, TypeError, ValueError):
            raise InputError(f"{path} is damaged. Copy the model's folder again.") from None

    def __call__(self, counts: np.ndarray, squares: np.ndarray) -> Estimate:
        """By label: the posts, and the sum of each text's posts squared, as copies are no news."""
        labelled = counts / counts.sum()
        shares, linear = np.maximum(labelled @ self._undo, KEPT * labelled), labelled @ self._worth
        # With one more post at each end, a few that agree do not pass for certainty.
        counts, squares = counts + abs(SIGNS), squares + abs(SIGNS)
        spread = self._worth - self._worth @ counts / counts.sum()
        error = np.sqrt(squares @ spread**2) / counts.sum()
        return Estimate(100 * shares / shares.sum(), 100 * float(linear), 100 * float(error))
