"""The rows that read n-grams, mean vectors or the lexicon, and the jobs that score them.

sweep.py fits them. A linear row is plain arrays, so its scoring job does without scikit-learn.
"""

import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from sswe.embeddings.vectors import Vectors
from sswe.evaluation.scored import write_predictions
from sswe.labels.gold import Gold
from sswe.lexicon.lexicon import Lexicon
from sswe.text.features import Counts, Scaler, join
from sswe.text.ngrams import Tfidf
from sswe.text.tokens import Tokens
from sswe.text.units import encode

BINS = 10


class DenseFeatures:
    """A text's mean word vector, and the histogram of its lexicon scores, over its known words."""

    def __init__(self, vectors: Path | None, emojis: bool, lexicon: Path | None) -> None:
        self.vectors = Vectors.load(vectors) if vectors else None
        self.lexicon = Lexicon.load(lexicon) if lexicon else None
        self.emojis = emojis

    def __call__(self, tokens: Tokens) -> list[np.ndarray]:
        blocks = []
        if self.vectors:
            kept = tokens if self.emojis else tokens.without_emojis()
            blocks.append(encode(kept, self.vectors.words).means(self.vectors.matrix))
        if self.lexicon:
            bins = np.minimum((self.lexicon.scores * BINS).astype(int), BINS - 1)
            blocks.append(encode(tokens, self.lexicon.words).means(np.eye(BINS)[bins]))
        return blocks


class Scorer:
    """What scoring needs of a fitted classifier. Above 0 is positive."""

    def __init__(self, classifier: Any) -> None:
        self.forest = None if hasattr(classifier, "coef_") else classifier
        if self.forest is None:
            self.weights, self.bias = classifier.coef_[0], classifier.intercept_[0]

    def __call__(self, matrix: Any) -> np.ndarray:
        if self.forest is None:
            return matrix @ self.weights + self.bias
        return self.forest.predict_proba(matrix)[:, 1] - 0.5


@dataclass(frozen=True)
class Fitted:
    lowercase: bool
    ngrams: list[Tfidf]
    scalers: list[Scaler]
    classifier: Scorer

    def __call__(self, gold: Gold, dense: list[np.ndarray]) -> np.ndarray:
        tokens = gold.tokens if self.lowercase else gold.cased
        blocks = [Counts.of(tokens, t.unit, t.longest).under(t) for t in self.ngrams]
        scaled = [scale(block) for scale, block in zip(self.scalers, dense, strict=True)]
        return self.classifier(join(blocks + scaled))


def score_classifier(
    *,
    fitted: Path,
    tests: list[Path],
    vectors: Path | None = None,
    lexicon: Path | None = None,
    emojis: bool,
    preprocessing_b: bool,
    predictions: Path,
) -> None:
    model, dense = pickle.loads(fitted.read_bytes()), DenseFeatures(vectors, emojis, lexicon)
    sets = [Gold.load(path, preprocessing_b).polar() for path in tests]
    write_predictions(predictions, {gold.name: model(gold, dense(gold.tokens)) for gold in sets})


def score_vote(*, lexicon: Path, tests: list[Path], predictions: Path) -> None:
    """A text's score is (positive words - negative words) / known words, or 0."""
    loaded = Lexicon.load(lexicon)
    votes = np.sign(loaded.scores - 0.5)[:, None]
    sets = [Gold.load(path).polar() for path in tests]
    scores = {gold.name: encode(gold.tokens, loaded.words).means(votes)[:, 0] for gold in sets}
    write_predictions(predictions, scores)
