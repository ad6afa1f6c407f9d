"""How words and emojis lean, by the labels of the posts that hold them."""

from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.special import expit

from sswe.corpus.encoded import Encoded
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
