"""Which way each emoji points: the seeds by their lists, the others by the words around them."""

import json
from pathlib import Path

import numpy as np

from sswe.corpus.encoded import read_encoded
from sswe.corpus.polarity import label_counts, log_odds, presence
from sswe.corpus.vocabulary import read_words
from sswe.text.emojis import is_emoji

PRIOR_POSTS = 20.0
AMBIGUOUS = 0.2  # An emoji that leans less than this counts for nothing.


def rate_emojis(
    *,
    shards: list[Path],
    vocabulary: Path,
    positive: list[str],
    negative: list[str],
    valences: Path,
) -> None:
    """Writes a valence from -1 to 1 for each emoji, on the scale that the labelled posts set."""
    words = read_words(vocabulary)
    emojis = np.array([is_emoji(word) for word in words])
    polarity = log_odds(label_counts(shards, len(words)), 0, PRIOR_POSTS) * ~emojis
    # Sums of the posts' tone, and numbers of posts: by emoji, and by label.
    by_emoji, by_label = np.zeros((2, emojis.sum())), np.zeros((2, 2))
    for shard in shards:
        for posts in read_encoded(shard):
            holds = presence(posts.sequences, len(words))
            tones = np.stack([np.tanh(holds @ polarity / 2), np.ones(len(posts))])
            by_emoji += (tones * (posts.labels < 0)) @ holds[:, emojis]
            by_label += tones @ (posts.labels[:, None] == [0, 1])
    low, high = by_label[0] / np.maximum(by_label[1], 1)
    leaning = (by_emoji[0] - by_emoji[1] * (low + high) / 2) / (by_emoji[1] + PRIOR_POSTS)
    leaning = np.clip(leaning * 2 / (high - low), -1, 1) if high > low else leaning * 0
    names = np.array(words, object)[emojis]
    rated = {
        e: round(v, 3) for e, v in zip(names, leaning.tolist(), strict=True) if abs(v) >= AMBIGUOUS
    }
    rated |= dict.fromkeys(positive, 1.0) | dict.fromkeys(negative, -1.0)
    valences.write_text(json.dumps(rated))
