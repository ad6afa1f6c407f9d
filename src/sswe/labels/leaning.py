"""How words and emojis lean, by the labels of the posts that hold them."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import expit
from scipy.stats import binomtest

from sswe.corpus.encoded import Encoded, read_words
from sswe.text.emojis import is_emoji
from sswe.text.features import bag
from sswe.text.sequences import Sequences

PRIOR_POSTS = 20.0
AMBIGUOUS = 0.2  # An emoji that leans less than this counts for nothing.
MIN_REST = 0.1  # The share of a side that its other seeds must label, to judge one of them.


def presence(sequences: Sequences, width: int) -> sparse.csr_array:
    """1 where a text holds an id, however often."""
    counts = bag(sequences, width)
    counts.sum_duplicates()
    return counts.sign()


def count_by_label(sequences: Sequences, labels: np.ndarray, width: int) -> np.ndarray:
    """Shape (2, width): how many negative posts, and how many positive, hold each word."""
    rows = np.flatnonzero(labels >= 0)
    return np.eye(2)[labels[rows]].T @ presence(sequences.take(rows), width)


def label_counts(encoded: Path, width: int) -> np.ndarray:
    counts = (count_by_label(posts.sequences, posts.labels, width) for posts in Encoded(encoded))
    return sum(counts, np.zeros((2, width)))


def log_odds(counts: np.ndarray, prior: np.ndarray | float, strength: float) -> np.ndarray:
    """Each word's log-odds of positive between classes of equal size, drawn towards `prior`.

    `strength` is how many posts the prior is worth.
    """
    totals = np.maximum(counts.sum(axis=1, keepdims=True), 1)
    negative, positive = counts * (2 * totals.prod() / totals.sum()) / totals
    share = expit(prior)
    return np.log(positive + strength * share) - np.log(negative + strength * (1 - share))


def rate_emojis(
    *,
    posts: Path,
    vocabulary: Path,
    positive: list[str],
    negative: list[str],
    valences: Path,
    leanings: Path | None = None,
) -> None:
    """Writes a valence from -1 to 1 for each emoji that has one, and the figures behind them.

    The words around an emoji and the seeds beside it must agree, and the weaker sign decides. By
    its words alone, an emoji of casual posts looks negative, as 😂 does in French.
    """
    sides = dict.fromkeys(positive, 1) | dict.fromkeys(negative, 0)
    figures = list(_figures(posts, read_words(vocabulary), sides))
    rated = {each["emoji"]: each["valence"] for each in figures if each["valence"]}
    valences.write_text(json.dumps(rated | {seed: 2.0 * side - 1 for seed, side in sides.items()}))
    if leanings:
        leanings.write_text(json.dumps({"sides": sides, "emojis": figures}))


def _figures(encoded: Path, words: list[str], sides: dict[str, int]) -> Iterator[dict[str, Any]]:
    """A seed is judged as if it were in no list, so that only the other seeds vouch for it."""
    emojis = np.array([is_emoji(word) for word in words])
    is_seed = np.array([sides.get(word, -1) for word in words])[:, None] == np.arange(2)
    counts = label_counts(encoded, len(words))
    polarity = log_odds(counts, 0, PRIOR_POSTS)
    company, totals = counts.copy(), np.repeat(counts.sum(axis=1, keepdims=True), len(words), 1)
    by_seeds, unlisted = np.tanh(polarity / 2), {}
    for seed, change in _changes(encoded, is_seed).items():
        without = counts + change.toarray()
        company[:, seed], totals[:, seed] = without[:, seed], without.sum(axis=1)
        by_seeds[seed] = np.tanh(log_odds(without, 0, PRIOR_POSTS)[seed] / 2)
        if (totals[:, seed] < MIN_REST * counts.sum(axis=1)).any():
            # Its side has no other seed to speak of, so each post leaves out only itself.
            without = np.maximum(counts - is_seed[seed, :, None], 0)
        unlisted[seed] = (log_odds(without, 0, PRIOR_POSTS) * ~emojis).astype(np.float32)
    by_words, posts, beside = _tones(encoded, polarity * ~emojis, unlisted, is_seed)
    for i in np.flatnonzero(emojis):
        valence = float(np.median([by_seeds[i], by_words[i], 0]))
        yield {
            "emoji": words[i],
            "posts": int(posts[i]),
            "words": by_words[i],
            "company": by_seeds[i],
            "labelled": _share(company[:, i], totals[:, i]),
            "beside": beside[i],
            "valence": round(valence, 3) if abs(valence) >= AMBIGUOUS else 0,
        }


def _by_other_seeds(holds: sparse.csr_array, is_seed: np.ndarray) -> Iterator[Any]:
    """Each seed, the rows that hold it, and the one-hot labels that the other seeds give them."""
    seeds = np.flatnonzero(is_seed.any(axis=1))
    held, holders = holds @ is_seed, holds[:, seeds].tocsc()
    for seed, rows in zip(seeds, np.split(holders.indices, holders.indptr[1:-1]), strict=False):
        others = held[rows] > is_seed[seed]
        yield seed, rows, others & ~others[:, ::-1]


def _changes(encoded: Path, is_seed: np.ndarray) -> dict[int, sparse.csr_array]:
    """What taking each seed off its list would add to `label_counts`."""
    changes: dict[int, sparse.csr_array] = {}
    for posts in Encoded(encoded):
        holds = presence(posts.sequences, len(is_seed))
        for seed, rows, labels in _by_other_seeds(holds, is_seed):
            moved = labels.astype(np.float32) - (posts.labels[rows, None] == [0, 1])
            changes[seed] = changes.get(seed, 0) + sparse.csr_array(moved.T) @ holds[rows]
    return changes


def _tones(
    encoded: Path, polarity: np.ndarray, unlisted: dict[int, np.ndarray], is_seed: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each id's tone in unlabelled posts, their number, and how often it touches another seed.

    The labelled posts set the scale, by averaging -1 and 1.
    """
    # Sums of the posts' tone, and numbers of posts.
    by_id, by_label = np.zeros((2, len(polarity))), np.zeros((2, 2))
    uses, seeds = np.zeros((2, len(polarity))), np.asarray(is_seed.any(axis=1))
    for posts in Encoded(encoded):
        holds = presence(posts.sequences, len(polarity))
        tones = np.stack([np.tanh(holds @ polarity / 2), np.ones(len(posts))])
        by_id += (tones * (posts.labels < 0)) @ holds * ~seeds
        by_label += tones @ (posts.labels[:, None] == [0, 1])
        for seed, rows, labels in _by_other_seeds(holds, is_seed):
            own = np.tanh(holds[rows[~labels.any(axis=1)]] @ unlisted[seed] / 2)
            by_id[:, seed] += own.sum(), len(own)
        ids, joined = posts.sequences.ids, np.diff(posts.sequences.rows) == 0
        for own, other in ((ids[:-1], ids[1:]), (ids[1:], ids[:-1])):
            uses[0] += np.bincount(own[joined & seeds[other] & (own != other)], None, len(seeds))
        uses[1] += holds.sum(axis=0)
    low, high = by_label[0] / np.maximum(by_label[1], 1)
    leaning = (by_id[0] - by_id[1] * (low + high) / 2) / (by_id[1] + PRIOR_POSTS)
    scale = 2 / (high - low) if high > low else 0
    return leaning * scale, by_id[1], uses[0] / np.maximum(uses[1], 1)


def _share(counts: np.ndarray, totals: np.ndarray) -> dict[str, float]:
    """The percentage of positives with its Wilson interval, were the classes of equal size."""
    posts, odds = int(counts.sum()), totals[1] / max(totals[0], 1)
    if not posts or not totals.all():
        return {"posts": 0, "share": 50, "low": 0, "high": 100}
    interval = binomtest(int(counts[1]), posts).proportion_ci(method="wilson")
    share, low, high = (100 * p / (p + odds * (1 - p)) for p in (counts[1] / posts, *interval))
    return {"posts": posts, "share": share, "low": low, "high": high}
