"""One row's scores for the polar texts of each gold set, in the set's order."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np


def write_predictions(path: Path, scores: Mapping[str, np.ndarray]) -> None:
    """Scores are log-odds or the like: above 0 is positive."""
    with path.open("wb") as file:
        np.savez(file, *scores.values(), names=np.array(list(scores)))


def read_predictions(path: Path) -> dict[str, np.ndarray]:
    with np.load(path) as file:
        return {name: file[f"arr_{i}"] for i, name in enumerate(file["names"].tolist())}
