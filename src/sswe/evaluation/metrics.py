"""AUC, F1 and accuracy, in percent.

scikit-learn takes a second to import, which the grid's scoring jobs should not pay.
"""

import numpy as np


def auc(labels: np.ndarray, scores: np.ndarray) -> float:
    """NaN when a class is missing, or a score is not finite."""
    from sklearn.metrics import roc_auc_score

    defined = len(np.unique(labels == 1)) == 2 and np.isfinite(scores).all()
    return 100 * float(roc_auc_score(labels == 1, scores)) if defined else np.nan


def f1(truth: np.ndarray, predicted: np.ndarray) -> float:
    """Of the class that the two boolean arrays mark."""
    from sklearn.metrics import f1_score

    return 100 * float(f1_score(truth, predicted, zero_division=0))


def binary_metrics(labels: np.ndarray, scores: np.ndarray) -> dict[str, float]:
    """A score above 0 is a positive prediction, and F1 is that of the positive class."""
    truth, predicted = labels == 1, scores > 0
    accuracy = float(100 * (truth == predicted).mean())
    return {"auc": auc(labels, scores), "f1": f1(truth, predicted), "accuracy": accuracy}
