"""Encoded posts as examples for the trainer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from sswe.corpus.encoded import Encoded, Posts
from sswe.text.emojis import is_emoji
from sswe.text.sequences import Sequences


@dataclass
class Examples:
    sequences: Sequences
    targets: np.ndarray  # The probability that each text is positive.
    weights: np.ndarray | None = None  # Multiplies each text's loss.

    def __len__(self) -> int:
        return len(self.sequences)


def word_table(words: Sequence[str], emojis: bool) -> np.ndarray:
    """For `Sequences.recode`: every id as it is, or with emojis dropped (Preprocessing A)."""
    return np.array([i if emojis or not is_emoji(word) else -1 for i, word in enumerate(words)])


def read_examples(
    encoded: Encoded, choose: Callable[[Posts], np.ndarray], table: np.ndarray
) -> Examples:
    """The posts that `choose` marks, recoded by `table`."""
    sequences, labels = [Sequences.from_lists([])], [np.empty(0, np.int8)]
    for posts in encoded:
        chosen = posts.where(choose(posts))
        sequences.append(chosen.sequences.recode(table))
        labels.append(chosen.labels)
    return Examples(Sequences.concatenate(sequences), np.concatenate(labels).astype(np.float32))
