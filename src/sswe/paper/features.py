"""A text's dense features: its mean word vector, and the histogram of its lexicon scores."""

from pathlib import Path

import numpy as np

from sswe.embeddings.vectors import Vectors
from sswe.lexicon.lexicon import Lexicon
from sswe.text.ngrams import mean_rows
from sswe.text.tokens import Tokens, encode

BINS = 10


def mean_of_known(tokens: Tokens, words: list[str], values: np.ndarray) -> np.ndarray:
    """Each text's mean of `values` over its words that are in `words`, or zeros if none is."""
    return mean_rows(values, encode(tokens, words))


class DenseFeatures:
    def __init__(self, vectors: Path | None, emojis: bool, lexicon: Path | None) -> None:
        self.vectors = Vectors.load(vectors) if vectors else None
        self.lexicon = Lexicon.load(lexicon) if lexicon else None
        self.emojis = emojis

    def __call__(self, tokens: Tokens) -> list[np.ndarray]:
        blocks = []
        if self.vectors:
            kept = tokens if self.emojis else tokens.without_emojis()
            blocks.append(mean_of_known(kept, self.vectors.words, self.vectors.matrix))
        if self.lexicon:
            bins = np.minimum((self.lexicon.scores * BINS).astype(int), BINS - 1)
            blocks.append(mean_of_known(tokens, self.lexicon.words, np.eye(BINS)[bins]))
        return blocks
