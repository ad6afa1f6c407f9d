"""The recommended lexicon: what the labels say of a word, and what its vector says of it."""

from pathlib import Path

import numpy as np
from scipy.special import expit

from sswe.corpus.encoded import read_words
from sswe.embeddings.subwords import fit_subwords
from sswe.embeddings.vectors import Vectors, unit_rows
from sswe.labels.leaning import label_counts, log_odds
from sswe.lexicon.lexicon import Lexicon, scored_words
from sswe.text.emojis import is_emoji

PRIOR_POSTS = 30.0
RIDGE = 1.0


def recommend_lexicon(
    *,
    vectors: Path,
    posts: Path,
    vocabulary: Path,
    positive: list[str],
    negative: list[str],
    words: int,
    bootstrap: int,
    seed: int,
    lexicon: Path,
) -> None:
    """The spread comes from resampled counts."""
    chosen, sides = scored_words(Vectors.load(vectors), words, positive, negative)
    ids = {word: i for i, word in enumerate(read_words(vocabulary))}
    # The last column stays zero, for pretrained words that the posts lack.
    counts = label_counts(posts, len(ids) + 1)[:, [ids.get(word, -1) for word in chosen.words]]
    unit = unit_rows(chosen.matrix - chosen.matrix.mean(axis=0))
    # A word's spelling adds what is known of its relatives, such as its other inflections.
    unit = unit_rows(unit + fit_subwords(chosen.words, unit)(chosen.words))
    on_axis = unit @ (unit[sides[0]].mean(axis=0) - unit[sides[1]].mean(axis=0))
    emojis = np.array([is_emoji(word) for word in chosen.words])
    counts[:, emojis] = 0  # They made the labels.

    rng = np.random.default_rng(seed)
    samples = [_polarity(unit, on_axis, rng.poisson(counts)) for _ in range(bootstrap)]
    whole = _polarity(unit, on_axis, counts)
    spread = np.std(samples, axis=0)
    for side, score in zip(sides, (1, 0), strict=True):
        whole[side], spread[side] = score, 0
    Lexicon(chosen.words, whole, spread).save(lexicon)


def _polarity(unit: np.ndarray, on_axis: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Each word's share of positive posts, drawn towards what its vector suggests.

    That is the mean of a regression of all words' log-odds on their vectors, and of the word's
    place on the axis between the seeds.
    """
    posts = counts.sum(axis=0)
    weighted = unit.T * (posts / (posts + PRIOR_POSTS)).astype(np.float32)
    gram = weighted @ unit + RIDGE * np.eye(unit.shape[1])
    expected = unit @ np.linalg.solve(gram, weighted @ log_odds(counts, 0, 2)).astype(np.float32)
    expected = (expected + on_axis * expected.std() / max(on_axis.std(), 1e-9)) / 2
    return expit(log_odds(counts, expected, PRIOR_POSTS))
