"""The extremes that are worth reading: a lexicon's strongest words, a model's worst mistakes."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from sswe.evaluation.scored import Scored
from sswe.lexicon.lexicon import Lexicon
from sswe.text.emojis import is_emoji

WORDS = 25
MISTAKES = 3


class Mistake(NamedTuple):
    text: str
    label: int
    score: float


def strongest_words(path: Path) -> dict[str, list[str]]:
    """Emojis are left out, since the seeds would fill both lists."""
    lexicon = Lexicon.load(path)
    strongest = {}
    for side, sign in (("positive", 1), ("negative", -1)):
        strength = sign * (lexicon.scores - 0.5)
        ranked = [lexicon.words[i] for i in np.argsort(-strength, kind="stable") if strength[i] > 0]
        strongest[side] = [word for word in ranked if not is_emoji(word)][:WORDS]
    return strongest


def worst_mistakes(scored: Scored, row: str) -> list[Mistake]:
    """The most confident of each kind, in the first run."""
    gold, scores = scored.gold, scored.scores[row][0]
    wrong = np.flatnonzero((scores > 0) != (gold.labels == 1))
    wrong = wrong[np.argsort(-np.abs(scores[wrong]), kind="stable")]
    return [
        Mistake(gold.texts[i], label, float(scores[i]))
        for label in (0, 1)
        for i in wrong[gold.labels[wrong] == label][:MISTAKES]
    ]
