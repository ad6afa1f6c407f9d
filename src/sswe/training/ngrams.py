"""Logistic regressions on n-grams: the linear members, and the gate that knows Train's kind."""

import warnings
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from sswe.labels.lessons import joined
from sswe.labels.targets import Targets
from sswe.model.linear import LinearMember, sigmoid
from sswe.text.features import Counts, Scaler, join
from sswe.text.ngrams import Unit
from sswe.text.tokens import Tokens
from sswe.training.mixing import fit_weights

MAX_NGRAMS = 200_000  # Of each kind, which bounds the model's size.
WORDS_BESIDE_CHARACTERS = 0.6  # Word n-grams are rarer, and so overfit sooner.
BAYES, NEUTRAL_BAYES, SMOOTHING = {"word": 0.3, "spelling": 0.12}, 0.5, 0.03
GATE_WORDS, GATE_C = 30_000, 4
# Before a text is read, the odds that it is of Train's kind: one for so many texts, within limits.
TEXTS_PER_ODDS, LEAST_ODDS, MOST_ODDS = 1200, 1, 20
SAMPLE_ODDS = 4  # The least for a Train that cannot be told from the posts, as a sample of them.


class Ngrams:
    """The n-grams of some texts, counted once for every fold.

    With `bayes`, a share of naive Bayes is added to each regression.
    """

    def __init__(
        self, tokens: Tokens, longest: dict[Unit, int], most: int = MAX_NGRAMS, bayes: bool = False
    ) -> None:
        self._blocks = [(Counts.of(tokens, unit, size), size) for unit, size in longest.items()]
        self._most, self._shares = most, [BAYES[unit] * bayes for unit in longest]

    def fit(
        self, rows: np.ndarray, targets: Targets, c: float, dense: np.ndarray | None = None
    ) -> tuple[LinearMember, np.ndarray]:
        """A member that learnt from `rows` alone, and its log-odds for every text."""
        blocks = [counts.fit(rows, size, self._most) for counts, size in self._blocks]
        ngrams = join([matrix for _, matrix in blocks])
        dense = np.zeros((ngrams.shape[0], 0)) if dense is None else dense
        scaler = Scaler.fit(dense[rows] if len(rows) else np.zeros((1, dense.shape[1])))
        matrix = join([ngrams, scaler(dense)])
        strength = np.ones(matrix.shape[1], np.float32)
        if len(blocks) > 1:
            strength[: len(blocks[0][0].keys)] = WORDS_BESIDE_CHARACTERS
        all_answers, all_counts, to_logits = _questions(targets[rows])
        all_counts = all_counts * np.abs(2 * all_answers - 1)  # A teacher's doubt counts for less.
        weights = np.zeros((matrix.shape[1] + 1, len(to_logits)), np.float32)  # The bias is last.
        bayes = np.zeros_like(weights[: ngrams.shape[1]])
        for answers, counts, own, naive in zip(
            all_answers.T > 0.5, all_counts.T, weights.T, bayes.T, strict=True
        ):
            asked, answers = rows[counts > 0], answers[counts > 0]
            if answers.any() and not answers.all() and matrix.shape[1]:
                scale = strength.copy()
                scale[: ngrams.shape[1]] *= _telling(ngrams[asked], answers)
                scaled = join([matrix[asked] @ sparse.diags_array(scale)])
                with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                    fitted = LogisticRegression(C=c, max_iter=60)
                    fitted.fit(scaled, answers, counts[counts > 0])
                own[:] = np.append(fitted.coef_[0] * scale, fitted.intercept_)
                sides = np.c_[answers, ~answers] * np.c_[counts[counts > 0]]
                naive[:] = np.concatenate(
                    [
                        share * _bayes(block[asked], sides)
                        for share, (_, block) in zip(self._shares, blocks, strict=True)
                    ]
                )
        weights, bias = weights[:-1] @ to_logits, weights[-1] @ to_logits
        weights[: len(bayes)] += bayes @ to_logits * [1, NEUTRAL_BAYES]
        scores = matrix @ weights + bias
        # The scaling is folded into the weights, so that prediction takes mean vectors as they are.
        weights[ngrams.shape[1] :] /= scaler.scale[:, None]
        bias -= scaler.mean @ weights[ngrams.shape[1] :]
        return LinearMember([tfidf for tfidf, _ in blocks], weights, bias), scores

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


def fit_gate(
    train: Tokens, others: Tokens, *, folds: np.ndarray
) -> tuple[LinearMember, np.ndarray]:
    """The log-odds that a text is of Train's kind, and that chance for Train's own, held out.

    Where the `others` cannot be told from Train, it gives every text the same odds.
    """
    sizes = np.array([len(train), len(others)])
    is_train = np.repeat([1, 0], sizes)
    targets = Targets.polar(is_train, np.repeat(sizes.sum() / (2 * sizes), sizes))
    folds = np.append(folds, np.arange(len(others)) % (folds.max() + 1))
    ngrams = Ngrams(joined([train, others]), {"word": 1}, GATE_WORDS)
    gate, scores = ngrams.cross_validate(folds, [targets] * (folds.max() + 2), GATE_C)
    features = np.column_stack([scores[:, 0], np.ones(len(scores))])
    slope, bias = fit_weights(features, targets, 0, prior=np.array([1, 0]))
    own, other = np.split(sigmoid(slope * scores[:, 0] + bias), [len(train)])
    odds = max(len(train) / TEXTS_PER_ODDS, SAMPLE_ODDS * other.mean() / own.mean())
    bias += np.log(np.clip(odds, LEAST_ODDS, MOST_ODDS))
    gate = LinearMember(gate.ngrams, gate.weights[:, :1] * slope, gate.bias[:1] * slope + bias)
    return gate, sigmoid(slope * scores[: len(train), 0] + bias)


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


def _telling(ngrams: sparse.csr_array, answers: np.ndarray) -> np.ndarray:
    """The root of each n-gram's naive-Bayes weight (Wang and Manning, 2012), to scale it by."""
    counts = [
        np.bincount(ngrams[side].indices, minlength=ngrams.shape[1]) + 1
        for side in (answers, ~answers)
    ]
    ratio = np.log(counts[0] / counts[0].sum()) - np.log(counts[1] / counts[1].sum())
    return np.sqrt(np.abs(ratio)).astype(np.float32)


def _bayes(ngrams: sparse.csr_array, sides: np.ndarray) -> np.ndarray:
    """Naive Bayes trusts the rare n-grams that a regression shrinks, so the two err differently."""
    sums = ngrams.T @ sides
    sums *= sums.sum() / 2 / (sums.sum(axis=0) + 1e-9)
    return np.log(sums + SMOOTHING) @ [1, -1]
