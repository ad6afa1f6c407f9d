"""The linear member that learns word n-grams from the labelled posts and reviews."""

import warnings
from pathlib import Path

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from sswe.corpus.encoded import read_words
from sswe.labels.distant import distant_examples
from sswe.labels.examples import word_table
from sswe.model.linear import LONGEST, LinearMember
from sswe.text.ngrams import Counts
from sswe.text.tokens import Tokens

MAX_TEXTS, MAX_TOKENS, MAX_NGRAMS = 200_000, 128, 200_000
C = 4.0


def fit_distant_ngrams(*, posts: Path, ratings: Path, vocabulary: Path, linear: Path) -> None:
    words = read_words(vocabulary)
    examples, _ = distant_examples(posts, ratings, word_table(words, emojis=False), 0, MAX_TEXTS)
    rows = np.arange(len(examples))
    counts = Counts.of(
        Tokens(words, examples.sequences.take(rows, MAX_TOKENS)), "word", LONGEST["word"]
    )
    tfidf, matrix = counts.fit(rows, LONGEST["word"], MAX_NGRAMS)
    classifier = LogisticRegression(C=C, max_iter=50, fit_intercept=False)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        classifier.fit(matrix, examples.targets, examples.weights)
    member = LinearMember([tfidf], classifier.coef_[0].astype(np.float32))
    with linear.open("wb") as file:
        np.savez(file, allow_pickle=False, **member.to_arrays())
