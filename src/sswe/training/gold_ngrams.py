"""The linear member that learns n-grams and the mean word vector from Train."""

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from sswe.evaluation.folds import Split
from sswe.model.linear import LONGEST, LinearMember
from sswe.text.ngrams import Counts, Scaler, join
from sswe.text.tokens import Tokens

C, GATE_C = 5.0, 2.0
MAX_NGRAMS = 400_000  # Of each kind, which bounds the model's size when Train is large.


def fit_gold_member(
    tokens: Tokens,
    mean_vectors: np.ndarray,
    labels: np.ndarray,
    splits: list[Split],
    other_vectors: np.ndarray,
) -> tuple[LinearMember, np.ndarray]:
    """The member, and each text's score from the fold that held it out.

    What Train teaches misleads on other kinds of text, such as those of `other_vectors`. So the
    member speaks only as far as a text resembles Train.
    """
    is_train = np.repeat([1, 0], [len(mean_vectors), len(other_vectors)])
    domain = LogisticRegression(C=GATE_C, class_weight="balanced", max_iter=500)
    domain.fit(np.concatenate([mean_vectors, other_vectors]), is_train)
    gate = np.append(domain.coef_[0], domain.intercept_)
    counts = [Counts.of(tokens, unit, longest) for unit, longest in LONGEST.items()]

    def fit(rows: np.ndarray) -> tuple[LinearMember, np.ndarray]:
        rows = rows[labels[rows] >= 0]
        blocks = [block.fit(rows, LONGEST[block.unit], MAX_NGRAMS) for block in counts]
        scaler = Scaler.fit(mean_vectors[rows])
        matrix: sparse.csr_array = join([*(block[1] for block in blocks), scaler(mean_vectors)])
        classifier = LogisticRegression(C=C, max_iter=500).fit(matrix[rows], labels[rows])
        # The scaling is folded into the weights, so that prediction takes mean vectors as they are.
        weights, dense = classifier.coef_[0].astype(np.float32), slice(-len(scaler.mean), None)
        weights[dense] /= scaler.scale
        intercept = float(classifier.intercept_[0] - weights[dense] @ scaler.mean)
        member = LinearMember([block[0] for block in blocks], weights, intercept, gate)
        return member, classifier.decision_function(matrix) * member.relevance(mean_vectors)

    held_out = np.zeros(len(labels))
    for rows, held in splits:
        held_out[held] = fit(rows)[1][held]
    return fit(np.arange(len(labels)))[0], held_out
