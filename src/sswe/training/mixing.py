"""How the members' log-odds are weighed: by labelled texts, or failing those by distant signs."""

import numpy as np
from scipy.optimize import minimize

from sswe.labels.targets import Targets
from sswe.model.linear import sigmoid
from sswe.model.manifest import Weights
from sswe.model.model import weakness

# Pulls the weights towards their prior, which matters when there are few texts.
PRIOR_STRENGTH = 5.0


def fit_weights(
    features: np.ndarray,
    targets: Targets,
    question: int,
    prior: np.ndarray,
    offsets: np.ndarray | float = 0,
    most: float | None = None,
) -> np.ndarray:
    """A logistic regression. No weight is negative but the last, the bias's.

    `most` bounds the last but one.
    """
    answers, counts = targets.answers[:, question], targets.weights[:, question]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores, gap = features @ weights + offsets, weights - prior
        value = (
            counts @ (np.logaddexp(0, scores) - answers * scores) + PRIOR_STRENGTH * gap @ gap / 2
        )
        return value, features.T @ (counts * (sigmoid(scores) - answers)) + PRIOR_STRENGTH * gap

    bounds = [*[(0, None)] * (len(prior) - 2), (0, most), (None, None)]
    return minimize(loss, prior, jac=True, bounds=bounds).x


def refit(
    prior: Weights,
    members: np.ndarray,
    sign: np.ndarray,
    targets: Targets,
    question: int,
    share: np.ndarray | float = 1,
    rest: Weights | None = None,
) -> Weights:
    """The weights that suit `targets` when they count for `share`, and `rest` for the remainder.

    Labels may lower the emojis' weight, and never raise it.
    """
    features = np.column_stack([members, sign, np.ones(len(sign))]) * np.c_[share]
    offsets = (1 - share) * rest(members, sign) if rest else 0
    start = np.array([*prior.members, prior.sign, prior.bias])
    most = None if question else prior.sign
    *weights, further, bias = fit_weights(features, targets, question, start, offsets, most)
    return Weights(members=weights, sign=further, bias=bias)


def distant_neutrality(
    members: np.ndarray, plain: int, polarity: np.ndarray, share: float
) -> Weights:
    """Two signs count alike: the plainness that one member gives, and weak polarity.

    Their sum varies by about one unit of log-odds over these typical texts.
    """
    weights = np.zeros(members.shape[1])
    weights[plain] = _per_deviation(members[:, plain])
    sign = _per_deviation(weakness(polarity))
    scale = _per_deviation(members @ weights + sign * weakness(polarity))
    level = Weights(members=(scale * weights).tolist(), sign=scale * sign, bias=0)
    return with_share(level, members, polarity, share)


def with_share(
    weights: Weights, members: np.ndarray, polarity: np.ndarray, share: float
) -> Weights:
    """The same weights, with the bias that makes neutral the label of `share` of the texts."""
    lead = weights(members, weakness(polarity)) + np.logaddexp(0, -np.abs(polarity))
    return weights.model_copy(update={"bias": weights.bias - float(np.quantile(lead, 1 - share))})


def _per_deviation(values: np.ndarray) -> float:
    return 1 / deviation if (deviation := float(values.std())) > 1e-6 else 0
