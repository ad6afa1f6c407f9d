"""Words with a polarity score from 0 to 1, and the spread of that score."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from sswe.embeddings.vectors import Vectors
from sswe.errors import InputError
from sswe.formats.tables import read_table, write_table


@dataclass(frozen=True)
class Lexicon:
    words: list[str]
    scores: np.ndarray
    spreads: np.ndarray

    def save(self, path: Path) -> None:
        """Most positive first."""
        order = np.argsort(-self.scores, kind="stable")
        columns = {
            "word": [self.words[i] for i in order],
            "score": self.scores[order].astype(float).round(6).tolist(),
            "spread": self.spreads[order].astype(float).round(6).tolist(),
        }
        write_table(path, columns)

    @classmethod
    def load(cls, path: Path) -> Self:
        table = read_table(path)
        return cls(table["word"], np.array(table["score"], float), np.array(table["spread"], float))


def publish_lexicon(*, induced: Path, lexicon: Path) -> None:
    lexicon.write_bytes(induced.read_bytes())


def scored_words(
    vectors: Vectors, count: int, positive: list[str], negative: list[str]
) -> tuple[Vectors, list[np.ndarray]]:
    """The commonest words and the seeds however rare they are, and each side's rows among them."""
    seeds = {*positive, *negative}
    rows = [i for i, word in enumerate(vectors.words) if i < count or word in seeds]
    words = [vectors.words[i] for i in rows]
    sides = [_seed_rows(words, positive, "positive"), _seed_rows(words, negative, "negative")]
    return Vectors(words, vectors.matrix[rows]), sides


def _seed_rows(words: list[str], seeds: list[str], polarity: str) -> np.ndarray:
    wanted = set(seeds)
    rows = np.flatnonzero([word in wanted for word in words])
    if not len(rows):
        raise InputError(
            f"No {polarity} seed is common enough to have a vector, so the lexicon has nothing to "
            f"start from. Add posts, add to emojis.{polarity} the emojis that `sswe check` finds, "
            "or lower word2vec.min_count."
        )
    return rows


def seed_subsets(seeds: int, samples: int, share: float, rng: np.random.Generator) -> np.ndarray:
    """Weights of the seeds, a column for each random subset. Each column sums to 1."""
    size = max(1, round(share * seeds))
    return (rng.random((seeds, samples)).argsort(axis=0) < size) / size
