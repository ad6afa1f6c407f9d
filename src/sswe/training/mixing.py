"""How the members' log-odds are weighed: by labelled texts, or failing those by distant signs."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from sswe.labels.targets import Targets
from sswe.model.linear import sigmoid
from sswe.model.manifest import CALM_SIGNS, Weights
from sswe.model.model import Evidence

# Pulls the weights towards their prior, which matters when there are few texts.
PRIOR_STRENGTH = 5.0
EMOJI_ROOM = 1.5  # How far labels may raise the emojis' weight.
# A form that 19 texts in 20 share gets no weight, or a few exceptions would decide for every later
# text of another form, such as all of a file without its mentions.
MIN_SPREAD = 0.22


def fit_weights(
    features: np.ndarray,
    targets: Targets,
    question: int,
    prior: np.ndarray,
    offsets: np.ndarray | float = 0,
    limits: Sequence[tuple[float | None, float | None]] = (),
) -> np.ndarray:
    """A logistic regression. The last weight is the bias, and `limits` bound those before it.

    No other weight is negative.
    """
    answers, counts = targets.answers[:, question], targets.weights[:, question]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores, gap = features @ weights + offsets, weights - prior
        value = (
            counts @ (np.logaddexp(0, scores) - answers * scores) + PRIOR_STRENGTH * gap @ gap / 2
        )
        return value, features.T @ (counts * (sigmoid(scores) - answers)) + PRIOR_STRENGTH * gap

    bounds = [*[(0, None)] * (len(prior) - 1 - len(limits)), *limits, (None, None)]
    return minimize(loss, prior, jac=True, bounds=bounds).x


def refit(
    prior: Weights,
    members: np.ndarray,
    signs: np.ndarray,
    targets: Targets,
    question: int,
    share: np.ndarray | float = 1,
    rest: Weights | None = None,
    length: np.ndarray | None = None,
) -> Weights:
    """The weights that suit `targets` when they count for `share`, and `rest` for the remainder.

    A post's form may count for neutral or against it. Given their `length`, short and long texts
    weigh the members apart.
    """
    centre = signs.mean(axis=0) if question and len(signs) else np.zeros(signs.shape[1])
    ends = [members] if length is None else [members * np.c_[end] for end in (1 - length, length)]
    features = np.column_stack([*ends, signs - centre, np.ones(len(signs))]) * np.c_[share]
    offsets = (1 - share) * rest(members, signs) if rest else 0
    start = np.array([*prior.members * len(ends), *prior.signs, prior.bias])
    limits: list[tuple[float | None, float | None]] = [(0, EMOJI_ROOM * prior.signs[0])]
    if question:
        spreads = signs[:, 2:].std(axis=0) if len(signs) else np.zeros(CALM_SIGNS - 2)
        limits = [(None, None) if spread >= MIN_SPREAD else (0, 0) for spread in spreads]
    *weights, bias = fit_weights(features, targets, question, start, offsets, limits)
    own, long, further = np.split(weights, members.shape[1] * np.array([1, len(ends)]))
    return Weights(
        members=own, signs=further, bias=bias - centre @ further, long=list(long) or None
    )


def even_neutrality(members: int) -> Weights:
    return Weights(members=[1 / members] * members, signs=[0] * CALM_SIGNS, bias=0)


def distant_neutrality(
    typical: Evidence, plain: int, polarity: np.ndarray, share: float
) -> Weights:
    """Three signs count alike: the plainness that one member gives, and the first two of calm.

    Over these typical texts, their sum varies by one unit of log-odds.
    """
    signs = np.column_stack([typical.members[:, plain, 1], typical.calm(polarity)[:, :2]])
    weights = _per_deviation(signs)
    plainness, *calm = weights * _per_deviation(signs @ weights)
    members = np.eye(typical.members.shape[1])[plain] * plainness
    return with_share(
        Weights(members=members, signs=np.pad(calm, (0, CALM_SIGNS - 2)), bias=0),
        typical,
        polarity,
        share,
    )


def with_share(
    weights: Weights,
    texts: Evidence,
    polarity: np.ndarray,
    share: float,
    home: Weights | None = None,
) -> Weights:
    """The same weights, with the bias that makes `share` of the texts with words neutral.

    Any `home` takes over from them as far as a text is like Train.
    """
    signs = texts.members[..., 1], texts.calm(polarity)
    lead, own = weights(*signs) + np.logaddexp(0, -np.abs(polarity)), np.ones(len(polarity))
    if home:
        lead += texts.like_train * (home(*signs) - weights(*signs))
        own = np.maximum(1 - texts.like_train, 1e-3)
    leads = (lead / own)[texts.has_words]
    shift = float(np.quantile(leads, 1 - share)) if len(leads) else 0
    return weights.model_copy(update={"bias": weights.bias - shift})


def _per_deviation(values: np.ndarray) -> np.ndarray:
    deviation = values.std(axis=0)
    return (deviation > 1e-6) / np.maximum(deviation, 1e-6)
