"""AUC, F1 and accuracy, in percent.

scikit-learn takes a second to import, which the grid's scoring jobs should not pay.
"""

import numpy as np


def auc(labels: np.ndarray, scores: np.ndarray) -> float:
    """NaN when a class is missing, or a score is not finite.

    A sweep takes hundreds of these, and scikit-learn's spends nearly all its time on checks.
    """
    positive, others = scores[labels == 1], np.sort(scores[labels != 1])
    if not (len(positive) and len(others) and np.isfinite(scores).all()):
        return np.nan
    below, up_to = others.searchsorted(positive), others.searchsorted(positive, "right")
    return 50 * float((below + up_to).mean()) / len(others)


def binary_metrics(labels: np.ndarray, scores: np.ndarray) -> dict[str, float]:
    """A score above 0 is a positive prediction, and F1 is that of the positive class."""
    from sklearn.metrics import accuracy_score, f1_score

    truth, predicted = labels == 1, scores > 0
    f1, accuracy = f1_score(truth, predicted, zero_division=0), accuracy_score(truth, predicted)
    return {"auc": auc(labels, scores), "f1": 100 * f1, "accuracy": 100 * accuracy}
