"""Logistic regressions on n-grams: the linear members and the gate."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sswe.labels.targets import Targets
from sswe.model.linear import LinearMember
from sswe.text.features import Counts, Product, Scaler
from sswe.text.ngrams import Unit
from sswe.text.tokens import Tokens
from sswe.training.regression import regress


class Kind(NamedTuple):
    longest: int
    most: int  # Which bounds the model's size.
    strength: float = 1  # Rarer n-grams overfit sooner, and so get less.
    bayes: float = 0  # The share of naive Bayes that is added to each regression.


NEUTRAL_BAYES, SMOOTHING = 0.5, 0.03


class Ngrams:
    """The n-grams of some texts, counted once for every fold."""

    def __init__(self, tokens: Tokens, kinds: Mapping[Unit, Kind]) -> None:
        self._blocks = [(Counts.of(tokens, unit, k.longest), k) for unit, k in kinds.items()]

    def fit(
        self, rows: np.ndarray, targets: Targets, c: float, dense: np.ndarray | None = None
    ) -> tuple[LinearMember, np.ndarray]:
        """A member that learnt from `rows` alone, and its log-odds for every text."""
        found = [counts.factors(rows, kind.longest, kind.most) for counts, kind in self._blocks]
        tfidfs, blocks = map(list, zip(*found, strict=True))
        dense = np.zeros((len(targets.answers), 0)) if dense is None else dense
        scaler = Scaler.fit(dense[rows] if len(rows) else np.zeros((1, dense.shape[1])))
        matrix = Product.join([*blocks, Product.of(scaler(dense))])
        sizes = [len(tfidf.keys) for tfidf in tfidfs]
        strength, ngrams = np.repeat([k.strength for _, k in self._blocks], sizes), sum(sizes)
        all_answers, all_counts, to_logits = _questions(targets[rows])
        all_counts = all_counts * np.abs(2 * all_answers - 1)  # A teacher's doubt counts for less.
        weights = np.zeros((ngrams + dense.shape[1] + 1, 2), np.float32)  # The bias is last.
        for answers, counts, logits in zip(
            all_answers.T > 0.5, all_counts.T, to_logits, strict=True
        ):
            asked, answers, counts = rows[counts > 0], answers[counts > 0], counts[counts > 0]
            if answers.all() or not answers.any():
                continue
            scale = _telling(
                *(matrix.holders(asked[side])[:ngrams] for side in (answers, ~answers))
            )
            scale = np.pad(scale * strength, (0, dense.shape[1]), constant_values=1)
            own = Product(matrix.left[asked], matrix.right)
            weights += np.outer(regress(own, scale, answers, c * counts), logits)
            if any(kind.bayes for _, kind in self._blocks):
                sums = own.totals(np.c_[answers, ~answers] * np.c_[counts])
                parts = zip(np.split(sums, np.cumsum(sizes)), self._blocks, strict=False)
                naive = np.concatenate([kind.bayes * _bayes(part) for part, (_, kind) in parts])
                weights[:ngrams] += np.outer(naive, logits * [1, NEUTRAL_BAYES])
        weights, bias = weights[:-1], weights[-1]
        scores = matrix @ weights + bias
        # The scaling is folded into the weights, so that prediction takes mean vectors as they are.
        weights[ngrams:] /= scaler.scale[:, None]
        bias -= scaler.mean @ weights[ngrams:]
        return LinearMember(tfidfs, weights, bias), scores

    def cross_validate(
        self,
        folds: np.ndarray,
        targets: Sequence[Targets],
        c: float,
        dense: np.ndarray | None = None,
    ) -> tuple[LinearMember, np.ndarray]:
        """The member that learnt from all texts, and each text's log-odds from the other folds.

        There are `targets` for leaving out each fold, and last for none. Fold -1 always stays.
        """
        held_out = np.zeros((len(folds), 2))
        for fold, own in enumerate(targets):
            member, scores = self.fit(np.flatnonzero(folds != fold), own, c, dense)
            held_out[folds == fold] = scores[folds == fold]
        return member, held_out


def _questions(targets: Targets) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Answers and weights for each regression, and the matrix from its scores to the log-odds.

    Where the texts have three classes, each is set against the other two, so that the neutral
    texts also teach which words carry no polarity.
    """
    (positive, neutral), (polar, asked) = targets.answers.T, targets.weights.T
    if not asked.any() or ((polar == 0) & (asked > 0) & (neutral < 0.5)).any():
        return targets.answers, targets.weights, np.eye(2, dtype=np.float32)
    neutral, either = neutral * (asked > 0), np.maximum(polar, asked)
    classes = np.column_stack([(1 - neutral) * (1 - positive), neutral, (1 - neutral) * positive])
    to_logits = np.array([[-1, -0.5], [0, 1], [1, -0.5]], np.float32) / 2
    return classes, np.column_stack([either, asked, either]), to_logits


def _telling(yes: np.ndarray, no: np.ndarray) -> np.ndarray:
    """The root of each n-gram's naive-Bayes weight (Wang and Manning, 2012), to scale it by."""
    yes, no = yes + 1, no + 1
    return np.sqrt(np.abs(np.log(yes / yes.sum()) - np.log(no / no.sum())))


def _bayes(sums: np.ndarray) -> np.ndarray:
    """Naive Bayes trusts the rare n-grams that a regression shrinks, so the two err differently."""
    return np.log(sums * sums.sum() / 2 / (sums.sum(axis=0) + 1e-9) + SMOOTHING) @ [1, -1]
