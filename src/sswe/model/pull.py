"""A short text is pulled away from what it negates, which labels alone never teach."""

import numpy as np

from sswe.text.tokens import Tokens

REACH = 6  # Further than the members see, as in "I would not call the food bad".
PULL, YIELDED = 2.5, 0.6  # At most: the log-odds added, and the share of the members' taken away.
MILD_WORD, FULL_PULL = 0.3, 0.5  # Log-odds that a word must pass, and by how much to pull fully.
BLAME = 2  # Beside 1 for praise, whose negation the members know from real texts.
SHORT_TEXT = 8  # In tokens.


def negated_polarity(
    words: Tokens, scope: np.ndarray, polarity: np.ndarray, unturned: list[str]
) -> np.ndarray:
    """From -1 to 1. It fades with a text's length, and with the polar words out of `scope`."""
    texts = words.sequences
    if not scope.any():
        return np.zeros(len(texts))
    polarity = polarity[: len(words.words)] * (words.lexical & ~words.among(unturned))
    polarity -= polarity.clip(-MILD_WORD, MILD_WORD)
    values = np.minimum(polarity, BLAME * polarity)[texts.ids]
    within, whole = (np.bincount(texts.rows, v, len(texts)) for v in (values * scope, abs(values)))
    brevity = (SHORT_TEXT / np.maximum(texts.lengths, SHORT_TEXT)) ** 2
    return (within / FULL_PULL).clip(-1, 1) * np.sqrt(abs(within) / (whole + 1e-6)) * brevity


def pulled(logits: np.ndarray, negated: np.ndarray) -> np.ndarray:
    return logits * (1 - YIELDED * abs(negated)) - PULL * negated
