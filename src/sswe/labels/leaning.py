"""How words and emojis lean, by the labels of the posts that hold them."""

import json
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.special import expit

from sswe.corpus.encoded import Encoded, read_words
from sswe.text.emojis import is_emoji
from sswe.text.ngrams import bag
from sswe.text.sequences import Sequences


def presence(sequences: Sequences, width: int) -> sparse.csr_array:
    """1 where a text holds an id, however often."""
    counts = bag(sequences, width)
    counts.sum_duplicates()
    return counts.sign()


def label_counts(encoded: Path, width: int) -> np.ndarray:
    """Shape (2, width): how many negative posts, and how many positive, hold each word."""
    counts = np.zeros((2, width))
    for posts in Encoded(encoded):
        labelled = posts.where(posts.labels >= 0)
        counts += np.eye(2)[labelled.labels].T @ presence(labelled.sequences, width)
    return counts


def log_odds(counts: np.ndarray, prior: np.ndarray | float, strength: float) -> np.ndarray:
    """Each word's log-odds of positive between classes of equal size, drawn towards `prior`.

    `strength` is how many posts the prior is worth.
    """
    totals = np.maximum(counts.sum(axis=1, keepdims=True), 1)
    negative, positive = counts * (2 * totals.prod() / totals.sum()) / totals
    share = expit(prior)
    return np.log(positive + strength * share) - np.log(negative + strength * (1 - share))


PRIOR_POSTS = 20.0
AMBIGUOUS = 0.2  # An emoji that leans less than this counts for nothing.


def rate_emojis(
    *,
    posts: Path,
    vocabulary: Path,
    positive: list[str],
    negative: list[str],
    valences: Path,
) -> None:
    """Writes a valence from -1 to 1 for each emoji that has one.

    The words around an emoji and the seeds beside it must agree, and the weaker sign decides. By
    its words alone, an emoji of casual posts looks negative, as 😂 does in French.
    """
    words = read_words(vocabulary)
    emojis = np.array([is_emoji(word) for word in words])
    polarity = log_odds(label_counts(posts, len(words)), 0, PRIOR_POSTS)
    by_seeds = np.tanh(polarity[emojis] / 2)
    by_words = _tones(posts, polarity * ~emojis, emojis)
    leanings = np.median([by_seeds, by_words, np.zeros_like(by_words)], axis=0)
    rated = {
        emoji: round(leaning, 3)
        for emoji, leaning in zip(np.array(words, object)[emojis], leanings.tolist(), strict=True)
        if abs(leaning) >= AMBIGUOUS
    }
    rated |= dict.fromkeys(positive, 1.0) | dict.fromkeys(negative, -1.0)
    valences.write_text(json.dumps(rated))


def _tones(encoded: Path, polarity: np.ndarray, emojis: np.ndarray) -> np.ndarray:
    """The tone of each emoji's unlabelled posts, where the labelled ones average -1 and 1."""
    # Sums of the posts' tone, and numbers of posts.
    by_emoji, by_label = np.zeros((2, emojis.sum())), np.zeros((2, 2))
    for posts in Encoded(encoded):
        holds = presence(posts.sequences, len(polarity))
        tones = np.stack([np.tanh(holds @ polarity / 2), np.ones(len(posts))])
        by_emoji += (tones * (posts.labels < 0)) @ holds[:, emojis]
        by_label += tones @ (posts.labels[:, None] == [0, 1])
    low, high = by_label[0] / np.maximum(by_label[1], 1)
    leaning = (by_emoji[0] - by_emoji[1] * (low + high) / 2) / (by_emoji[1] + PRIOR_POSTS)
    return leaning * 2 / (high - low) if high > low else leaning * 0
