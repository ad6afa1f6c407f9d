"""Logistic regression on features that are a product, which scikit-learn would multiply out."""

import numpy as np
from scipy.optimize import minimize

from sswe.model.linear import sigmoid
from sswe.text.features import Product

TOLERANCE = 1e-4  # The most by which the mean loss may exceed its minimum.


def regress(
    features: Product, scale: np.ndarray, answers: np.ndarray, counts: np.ndarray
) -> np.ndarray:
    """The weights, and last the bias, for the loss times `counts` plus half their squares.

    A feature is `scale` times as strong against that penalty, which spares the bias.
    """
    scale, counts = scale.astype(np.float32), counts.astype(np.float32)
    curvatures: dict[float, np.ndarray] = {}  # At each point tried, since a step may be taken back.

    def scores(weights: np.ndarray) -> np.ndarray:
        weights = weights.astype(np.float32)
        return features @ (scale * weights[:-1]) + weights[-1]

    def slope(by_text: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return np.append(scale * features.totals(by_text) + weights[:-1], by_text.sum())

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        chances = sigmoid(logits := scores(weights))
        curvatures[weights.sum()] = counts * chances * (1 - chances)
        losses = np.logaddexp(0, logits, dtype=float) - answers * logits
        value = counts @ losses + weights[:-1] @ weights[:-1] / 2
        return value, slope(counts * (chances - answers), weights)

    def bend(weights: np.ndarray, direction: np.ndarray) -> np.ndarray:
        return slope(curvatures[weights.sum()] * scores(direction), direction)

    start = np.zeros(len(scale) + 1)
    # With this penalty, half the gradient's square bounds what is left to gain.
    limits = {"gtol": np.sqrt(2 * TOLERANCE * counts.sum()), "initial_trust_radius": 10}
    fitted = minimize(loss, start, method="trust-ncg", jac=True, hessp=bend, options=limits).x
    return fitted * np.append(scale, 1)
