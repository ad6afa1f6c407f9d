"""The sweep of the paper's section 4.3, over n-gram sizes, case, C and iterations."""

import pickle
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from sklearn import config_context
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from sswe.evaluation.folds import CrossValidation
from sswe.labels.gold import Gold
from sswe.paper.classifier import DenseFeatures, Fitted, Scorer
from sswe.text.features import Counts, Scaler, join
from sswe.text.ngrams import Tfidf, Unit

Candidate = dict[str, Any]

CLASSIFIERS: dict[str, Callable[..., Any]] = {
    "logistic_regression": lambda seed, c, max_iter: LogisticRegression(C=c, max_iter=max_iter),
    "svm": lambda seed, c, max_iter: LinearSVC(C=c, max_iter=max_iter, random_state=seed),
    "random_forest": lambda seed: RandomForestClassifier(random_state=seed),
}
NGRAM_SETTINGS = ("lowercase", "word_ngrams", "char_ngrams")


def fit_classifier(
    *,
    train: Path,
    vectors: Path | None = None,
    lexicon: Path | None = None,
    emojis: bool,
    preprocessing_b: bool,
    classifier: str,
    grid: dict[str, list[Any]],
    folds: int,
    seed: int,
    fitted: Path,
    validation: Path,
) -> None:
    gold = Gold.load(train, preprocessing_b).polar()
    dense = DenseFeatures(vectors, emojis, lexicon)(gold.tokens)
    sweep, search = Sweep(gold, dense, classifier, grid, seed), CrossValidation(gold, folds, seed)
    sweep.search(search)
    fitted.write_bytes(pickle.dumps(sweep.fit(search.conclude(validation))))


@dataclass
class Sweep:
    """`grid` lists the values of each setting. Without the n-gram settings, none are used."""

    gold: Gold
    dense: list[np.ndarray]
    classifier: str
    grid: dict[str, list[Any]]
    seed: int

    def __post_init__(self) -> None:
        self._counts = cache(self._count)

    def search(self, validation: CrossValidation) -> None:
        for fit, held in validation.splits:
            features = self._features(fit)
            for ngrams in self._candidates(NGRAM_SETTINGS):
                matrix = features(ngrams)[2]
                if self.classifier != "random_forest" and sparse.issparse(matrix):
                    matrix = join([matrix @ merge_lone_columns(matrix[fit])])
                unseen = matrix[held]
                for options, classifier in self._classifiers(matrix[fit], self.gold.labels[fit]):
                    validation.record(ngrams | options, held, Scorer(classifier)(unseen))

    def fit(self, candidate: Candidate) -> Fitted:
        ngrams, scalers, matrix = self._features(np.arange(len(self.gold)))(candidate)
        options = {name: value for name, value in candidate.items() if name not in NGRAM_SETTINGS}
        classifier = self._fit(options, matrix, self.gold.labels)
        return Fitted(candidate.get("lowercase", True), ngrams, scalers, Scorer(classifier))

    def _candidates(self, names: tuple[str, ...]) -> list[Candidate]:
        values = {name: sorted(set(self.grid[name])) for name in names if name in self.grid}
        return [dict(zip(values, chosen, strict=True)) for chosen in product(*values.values())]

    def _count(self, unit: Unit, lowercase: bool) -> Counts:
        tokens = self.gold.tokens if lowercase else self.gold.cased
        return Counts.of(tokens, unit, max(self.grid[f"{unit}_ngrams"]))

    def _features(
        self, rows: np.ndarray
    ) -> Callable[[Candidate], tuple[list[Tfidf], list[Scaler], Any]]:
        """Every text's features, with vocabulary, IDF and scaling fitted on `rows` alone."""
        scalers = [Scaler.fit(block[rows]) for block in self.dense]
        dense = [scale(block) for scale, block in zip(scalers, self.dense, strict=True)]

        @cache
        def block(unit: Unit, lowercase: bool, longest: int) -> tuple[Tfidf, sparse.csr_array]:
            return self._counts(unit, lowercase).fit(rows, longest)

        def features(candidate: Candidate) -> tuple[list[Tfidf], list[Scaler], Any]:
            units = ("word", "char") if "lowercase" in candidate else ()
            blocks = [block(u, candidate["lowercase"], candidate[f"{u}_ngrams"]) for u in units]
            return [b[0] for b in blocks], scalers, join([b[1] for b in blocks] + dense)

        return features

    def _classifiers(self, matrix: Any, labels: np.ndarray) -> Iterator[tuple[Candidate, Any]]:
        for penalty in self._candidates(("c",)):
            classifier = None
            for limit in self._candidates(("max_iter",)):
                # A solver that stopped short of a lower limit would stop there again.
                if classifier is None or np.max(classifier.n_iter_) >= classifier.max_iter:
                    classifier = self._fit(penalty | limit, matrix, labels)
                yield penalty | limit, classifier

    def _fit(self, options: Candidate, matrix: Any, labels: np.ndarray) -> Any:
        with warnings.catch_warnings(), config_context(assume_finite=True):
            warnings.simplefilter("ignore", ConvergenceWarning)  # The limit is being swept.
            return CLASSIFIERS[self.classifier](self.seed, **options).fit(matrix, labels)


def merge_lone_columns(matrix: sparse.csr_array) -> sparse.csr_array:
    """A rotation after which each row has one column for all the features that only it has.

    Most n-grams occur in one text, and an L2-penalised linear model weighs those of a text in
    proportion to their values. So it learns the same function from a fraction of the columns.
    """
    rows, width = matrix.shape
    by_column = matrix.tocsc()
    lone = np.diff(by_column.indptr) == 1
    first = by_column.indptr[:-1][lone]
    owners, values = by_column.indices[first], by_column.data[first]
    targets, weights = rows + np.cumsum(~lone) - 1, np.ones(width, np.float32)
    targets[lone] = owners
    weights[lone] = values / np.sqrt(np.bincount(owners, values**2))[owners]
    return sparse.csr_array((weights, targets, np.arange(width + 1)), (width, rows + (~lone).sum()))
