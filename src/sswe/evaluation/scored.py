"""A gold set with every row's scores for its texts, and the files that hold those scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from sswe.errors import InputError
from sswe.evaluation.statistics import Difference, paired_test, placements
from sswe.labels.gold import Gold


@dataclass(frozen=True)
class Scored:
    """`scores` holds a matrix of runs by polar texts for each row's id."""

    gold: Gold
    overlap: np.ndarray | None
    scores: dict[str, np.ndarray]

    @cached_property
    def _placements(self) -> dict[str, np.ndarray]:
        return {row: placements(self.gold.labels, runs) for row, runs in self.scores.items()}

    def compare(self, pairs: Sequence[tuple[str, str]]) -> Difference:
        """The AUC of the first row of a pair less that of the second, averaged over `pairs`."""
        first, second = np.mean([[self._placements[row] for row in pair] for pair in pairs], 0)
        return paired_test(self.gold.labels, self.gold.groups, first, second)


def load_scored(
    predictions: Sequence[Path], tests: Sequence[Path], overlaps: Sequence[Path], train: Path | None
) -> list[Scored]:
    """A file of `predictions` is named by its row, and a row's files are in order of run.

    With no `tests`, the predictions are those of cross-validation on `train`.
    """
    sets = [Gold.load(path).polar() for path in tests or filter(None, [train])]
    seen = [np.load(path) for path in overlaps] or [None] * len(sets)
    runs: dict[str, list[dict[str, np.ndarray]]] = {}
    for path in predictions:
        runs.setdefault(path.stem, []).append(read_predictions(path))
    return [
        Scored(gold, overlap, {row: np.stack([r[gold.name] for r in runs[row]]) for row in runs})
        for gold, overlap in zip(sets, seen, strict=True)
    ]


def write_predictions(path: Path, scores: Mapping[str, np.ndarray]) -> None:
    """Scores are log-odds or the like: above 0 is positive."""
    with path.open("wb") as file:
        np.savez(file, *scores.values(), names=np.array(list(scores)))


def read_predictions(path: Path) -> dict[str, np.ndarray]:
    with np.load(path) as file:
        predictions = {name: file[f"arr_{i}"] for i, name in enumerate(file["names"].tolist())}
    for name, scores in predictions.items():
        if bad := int(np.sum(~np.isfinite(scores))):
            raise InputError(
                f"{path}: {bad:,} of row {path.stem}'s scores on {name} are not finite. Its "
                "training probably diverged: see its log, and try a lower learning_rate."
            )
    return predictions
