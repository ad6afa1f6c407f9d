"""Texts of similar length, in the form that an encoder reads."""

from typing import NamedTuple, Self

import numpy as np

from sswe.text.sequences import Sequences


class Batch(NamedTuple):
    """Texts over a vocabulary of their own, so that no step touches the whole embedding."""

    words: np.ndarray  # The distinct rows of the embedding that the texts use, padding aside.
    ids: np.ndarray  # (texts, time): 0 for padding, else 1 + an index into `words`.
    lengths: np.ndarray  # At least 1: an empty text is read as one zero vector.

    @classmethod
    def of(cls, texts: Sequences) -> Self:
        words, ids = np.unique(texts.ids, return_inverse=True)
        lengths = np.maximum(texts.lengths, 1).astype(np.int32)
        return cls(words + 1, Sequences(ids, texts.offsets).padded(), lengths)


def batch_count(texts: int, batch_size: int) -> int:
    return -(-texts // batch_size)


def training_batches(
    lengths: np.ndarray, batch_size: int, rng: np.random.Generator
) -> list[np.ndarray]:
    """The rows of each batch of one epoch."""
    # Shuffling first mixes the classes, however the shard is ordered.
    rows = rng.permutation(len(lengths))
    rows = rows[np.argsort(lengths[rows], kind="stable")]
    # An even split, since a remainder of a few long texts would get a whole step to itself.
    batches = np.array_split(rows, batch_count(len(rows), batch_size))
    return [batches[i] for i in rng.permutation(len(batches))]


def dropout_mask(shape: tuple[int, ...], rate: float, rng: np.random.Generator) -> np.ndarray:
    """Drawn outside the graph, so that a step depends on its seed alone, on any device."""
    return (rng.random(shape, np.float32) >= rate) * np.float32(1 / (1 - rate))
