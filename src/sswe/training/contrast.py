"""Finds a corpus's word for "but": texts turn at it, and take their label from what follows."""

from collections.abc import Sequence

import numpy as np

from sswe.labels.leaning import log_odds
from sswe.labels.targets import Examples
from sswe.text.tokens import Tokens
from sswe.training.negation import POLAR, PRIOR_TEXTS, weighted_counts

MAX_TOKENS = 60  # A longer text turns many times.
MIN_Z = 8.0
MIN_LEAD = 0.04  # By this much more often than after any word, the label must follow the turn.


def find_contrast(words: list[str], sources: Sequence[Examples], negators: list[str]) -> list[str]:
    """One word or none."""
    excess, variance, lead, turns = np.zeros((4, len(words)))
    for source in sources:
        source = source.take(np.flatnonzero(source.sequences.lengths <= MAX_TOKENS))
        texts, polarity = (
            source.sequences,
            log_odds(weighted_counts(source, len(words)), 0, PRIOR_TEXTS),
        )
        polarity *= np.abs(polarity) > POLAR
        sums, rows = np.append(0, np.cumsum(polarity[texts.ids])), texts.rows
        before = (sums[:-1] - sums[texts.offsets[rows]]).round(6)
        after = (sums[texts.offsets[rows + 1]] - sums[1:]).round(6)
        follows = (after > 0) == (source.targets.positive[rows] > 0.5)
        between, turned, won = (
            np.bincount(texts.ids[kind], minlength=len(words)) * (polarity == 0)
            for kind in (before * after != 0, before * after < 0, (before * after < 0) & follows)
        )
        usual = won.sum() / max(between.sum(), 1)
        excess, variance = excess + won - usual * between, variance + usual * between
        lead, turns = lead + won - turned * won.sum() / max(turned.sum(), 1), turns + turned
    candidate = Tokens(words, Examples.concatenate([]).sequences).lexical & ~np.isin(
        words, negators
    )
    z = excess / np.sqrt(variance + 10) * (candidate & (lead > MIN_LEAD * turns))
    return [words[z.argmax()]] if z.max() >= MIN_Z else []
