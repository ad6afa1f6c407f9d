"""The texts that emojis or stars have labelled, as one weighted set of examples."""

import logging
from pathlib import Path

import numpy as np

from sswe.corpus.encoded import Encoded, Posts
from sswe.errors import InputError
from sswe.labels.examples import Examples, read_examples
from sswe.text.sequences import Sequences

logger = logging.getLogger(__name__)

# A source with fewer texts of a class would teach that its style means the other class.
MIN_CLASS = 10


def distant_examples(
    posts: Path, ratings: Path, table: np.ndarray, held_out: float, limit: int
) -> tuple[Examples, Examples]:
    """Those to train on, and those held out."""
    splits = []
    for name, encoded in {"posts": Encoded(posts), "ratings": Encoded(ratings)}.items():
        split = _split(encoded, table, held_out, limit)
        if np.bincount(split[0].targets.astype(int), minlength=2).min() >= MIN_CLASS:
            splits.append(split)
        elif any(encoded):
            logger.warning(
                "Leaving out the %s' labels: a class has fewer than %d.", name, MIN_CLASS
            )
    if not splits:
        raise InputError(f"Neither the posts nor the ratings hold {MIN_CLASS} texts of each class.")
    return _join([split[0] for split in splits]), _join([split[1] for split in splits])


def _split(encoded: Encoded, table: np.ndarray, held_out: float, limit: int) -> list[Examples]:
    """Examples to train on, and those held out. Beyond `limit`, a sample of each class."""
    labels = (posts.labels for posts in encoded)
    counts = sum(np.bincount(part[part >= 0], minlength=2) for part in labels)
    shares = max(limit / 2, limit - np.min(counts)) / np.maximum(counts, 1)

    def sampled(posts: Posts) -> np.ndarray:
        # The low half of the hash is independent of the high half, which decides what is held out.
        return (posts.labels >= 0) & (posts.templates % 2**32 < shares[posts.labels] * 2**32)

    return [
        read_examples(encoded, lambda posts: sampled(posts) & ~posts.held_out(held_out), table),
        read_examples(encoded, lambda posts: sampled(posts) & posts.held_out(held_out), table),
    ]


def _join(parts: list[Examples]) -> Examples:
    """Each source's classes weigh the same, so that a text's style says nothing of its label."""
    weights = []
    for part in parts:
        labels = part.targets.astype(int)
        weights.append(len(labels) / (2 * np.bincount(labels)[labels]))
    return Examples(
        Sequences.concatenate([part.sequences for part in parts]),
        np.concatenate([part.targets for part in parts]),
        np.concatenate(weights),
    )
