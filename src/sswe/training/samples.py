"""A few thousand texts, by which the model keeps in touch with what it learnt before Train."""

import json
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np

from sswe.labels.lessons import Lessons, read_lessons
from sswe.labels.targets import POLARITY, Targets
from sswe.text.keys import duplicate_keys
from sswe.text.tokenizer import Tokenizer
from sswe.text.tokens import Tokens
from sswe.text.units import encode

TEXTS, TOKENS = 4000, 128


@dataclass(frozen=True)
class Samples:
    clauses: Lessons  # The made-up ones that teach negation.
    typical: Lessons  # Texts as they come, whose targets mean nothing.
    held_out: Lessons  # Labelled texts that nothing has learnt from.

    @classmethod
    def load(cls, path: Path, train: Tokens | None = None) -> Self:
        """A post that is also a text of `train` is not held out, as tuning learns its label."""
        parts = {field.name: read_lessons(path, field.name) for field in fields(cls)}
        if train:
            posts = parts["held_out"].tokens
            # The posts have lost their rare words, so Train's texts must lose them too.
            known = encode(train, posts.words).take(np.arange(len(train)), TOKENS)
            twins = np.isin(duplicate_keys(posts), duplicate_keys(Tokens(posts.words, known)))
            parts["held_out"] = parts["held_out"].take(np.flatnonzero(~twins))
        return cls(**parts)


def read_fitted(
    path: Path | None, emoticons: list[str], count: int, neutral: bool
) -> tuple[Tokens, list[Targets], np.ndarray]:
    """Texts that a teacher fitted on Train has labelled: without each fold, and last with all.

    Then the fold of Train that each text comes from, or -1.
    """
    texts, probabilities, folds = [], np.zeros((count + 1, 0, 3)), np.zeros(0, int)
    if path and (known := json.loads((file := np.load(path))["texts"].tobytes())):
        texts, probabilities, folds = known, file["probabilities"], file["folds"]
    targets = [Targets.of(each).times(1 if neutral else POLARITY) for each in probabilities]
    return Tokenizer(emoticons)(texts).without_emojis(), targets, folds
