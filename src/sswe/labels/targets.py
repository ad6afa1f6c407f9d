"""What a source of labels knows of each text. The trainer sees nothing else of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from sswe.corpus.encoded import Encoded, Posts
from sswe.text.emojis import is_emoji
from sswe.text.sequences import Sequences

POLARITY = np.array([1, 0], np.float32)


@dataclass(frozen=True)
class Targets:
    """The probabilities of negative, neutral and positive, as the answers to two questions.

    The columns of `answers` are P(positive | not neutral) and P(neutral). `weights` multiplies the
    loss of each, and is 0 where the source is silent, as an emoji is about neutral.
    """

    answers: np.ndarray
    weights: np.ndarray

    @classmethod
    def of(cls, probabilities: np.ndarray) -> Self:
        """The two losses then add up to the cross-entropy of the three classes."""
        negative, neutral, positive = probabilities.T
        polar = negative + positive
        answers = np.column_stack([positive / np.maximum(polar, 1e-9), neutral])
        return cls(answers, np.column_stack([polar, np.ones(len(polar))]))

    @classmethod
    def polar(cls, positive: ArrayLike, weight: ArrayLike = 1) -> Self:
        """From a source that is silent about neutral."""
        answers = np.c_[positive] * POLARITY
        return cls(answers, np.ones_like(answers) * POLARITY * np.c_[weight])

    @classmethod
    def concatenate(cls, parts: Sequence[Self]) -> Self:
        parts = [cls.polar([]), *parts]
        return cls(np.vstack([p.answers for p in parts]), np.vstack([p.weights for p in parts]))

    def times(self, factor: ArrayLike) -> Self:
        return type(self)(self.answers, self.weights * factor)

    def __getitem__(self, rows: np.ndarray) -> Self:
        return type(self)(self.answers[rows], self.weights[rows])

    @property
    def positive(self) -> np.ndarray:
        return self.answers[:, 0]

    @property
    def knows_neutral(self) -> bool:
        return bool(self.weights[:, 1].any())

    def loss(self, logits: np.ndarray) -> float:
        """The mean for each unit of weight. `logits` may answer the first question alone."""
        asked = slice(logits.shape[1])
        losses = np.logaddexp(0, logits) - self.answers[:, asked] * logits
        return float((losses * self.weights[:, asked]).sum() / self.weights.max(axis=1).sum())


@dataclass(frozen=True)
class Examples:
    sequences: Sequences
    targets: Targets

    @classmethod
    def concatenate(cls, parts: Sequence[Self]) -> Self:
        texts = Sequences.concatenate([Sequences.from_lists([]), *(p.sequences for p in parts)])
        return cls(texts, Targets.concatenate([part.targets for part in parts]))

    def __len__(self) -> int:
        return len(self.sequences)

    def take(self, rows: np.ndarray, max_tokens: int | None = None) -> Self:
        return type(self)(self.sequences.take(rows, max_tokens), self.targets[rows])


def word_table(words: Sequence[str], emojis: bool) -> np.ndarray:
    """For `Sequences.recode`: every id as it is, or with emojis dropped (Preprocessing A)."""
    return np.array([i if emojis or not is_emoji(word) else -1 for i, word in enumerate(words)])


def read_examples(
    encoded: Encoded, choose: Callable[[Posts], np.ndarray], table: np.ndarray
) -> Examples:
    """The posts that `choose` marks, recoded by `table`, with what their emojis or stars say."""
    parts = []
    for posts in encoded:
        chosen = posts.where(choose(posts))
        parts.append(Examples(chosen.sequences.recode(table), Targets.polar(chosen.labels)))
    return Examples.concatenate(parts)
