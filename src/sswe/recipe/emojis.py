"""Which way each emoji points: the seeds by their lists, the others by the posts that hold them."""

import json
from pathlib import Path

import numpy as np

from sswe.corpus.encoded import Encoded
from sswe.corpus.polarity import label_counts, log_odds, presence
from sswe.corpus.vocabulary import read_words
from sswe.text.emojis import is_emoji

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
