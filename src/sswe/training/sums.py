"""The sums of a model with Train: one for texts of its kind, and one for all others."""

import logging
from functools import cache

import numpy as np

from sswe.evaluation.scores import gold_scores
from sswe.labels.gold import Gold
from sswe.labels.targets import Targets
from sswe.model.manifest import Manifest, Mix, Weights
from sswe.model.model import Evidence, Model, as_columns, weigh
from sswe.training.gate import unlike_posts
from sswe.training.mixing import distant_neutrality, even_neutrality, refit, with_share
from sswe.training.samples import Samples
from sswe.training.zero_shot import TAUGHT

logger = logging.getLogger(__name__)

BALANCES, MARGIN = (0.5, 0), 0.5  # The margin is of macro-F1.
FORMS_MARGIN = 0.01  # A share of the loss.
# Emojis favour the members that learnt from emojis, so Train has a say on texts unlike it too.
AWAY_WEIGHT, TUNED = 0.1, 0.4
MANY_NEUTRAL = 200  # With as many in Train, they also define neutral for texts unlike it.
MISTAKEN_NEUTRAL = 0.05  # Of a Train with no neutral texts, at most this share is called so.


def fit_sums(
    base: Model, made: Model, gold: Gold, held_out: Evidence, others: Samples, balance: float | None
) -> Manifest:
    """For `made`, which adds Train's members to the zero-shot `base`. `held_out` is of Train."""
    targets = gold.targets(bool(base.manifest.mix.neutrality))
    posts, typical = (made.evidence(each.tokens) for each in (others.held_out, others.typical))
    called = as_columns(base.logits(others.typical.tokens))["label"][typical.has_words]
    neutral_share = np.sum(called == "neutral") / max(len(called), 1)
    start = made.manifest.model_copy(update={"linears": len(made.linears)})

    @cache
    def fit(share: float, forms: bool) -> Manifest:
        weighed = _balanced(targets, share, held_out.has_words)
        polar = _with_polarity(
            start, bool(made.gate), posts, held_out, weighed, others.held_out.targets
        )
        if not base.manifest.mix.neutrality:
            return polar
        seen = held_out if forms else held_out.without_forms()
        return _with_neutrality(polar, base.manifest, seen, weighed, typical, neutral_share)

    # Later texts seldom share a set's forms or its balance, so each must win by a margin.
    forms = targets.knows_neutral
    if forms:
        bare, formed = (targets.loss(weigh(fit(0, f), held_out)[:, :2]) for f in (False, True))
        logger.info("The loss on Train is %.4f, or %.4f with the forms of its texts.", bare, formed)
        forms = formed < (1 - FORMS_MARGIN) * bare
    manifests, merits = [], []
    for each in BALANCES if balance is None else [balance]:
        manifests.append(fit(each, forms))
        merit = gold_scores(gold.labels, as_columns(weigh(manifests[-1], held_out)))["macro_f1"]
        logger.info("Macro-F1 on Train with balance %g: %.1f", each, merit)
        merits.append(merit - MARGIN * (each != BALANCES[0]))
    return manifests[int(np.argmax(merits))]


def _balanced(targets: Targets, balance: float, used: np.ndarray) -> Targets:
    """With `balance` 1 each class weighs the same in all, and with 0 each text does."""
    classes = np.where(targets.answers[:, 1] > 0.5, 2, targets.positive > 0.5)
    totals = np.bincount(classes, targets.weights.max(axis=1))
    weights = totals[classes] ** -float(balance) * used
    return Targets(targets.answers, targets.weights * np.c_[weights / max(weights.mean(), 1e-9)])


def _widened(zero_shot: Weights, count: int) -> Weights:
    """For `count` members. Each network shares its weight with its tuned copy."""
    *networks, distant = zero_shot.members
    tuned, untuned = ([share * weight for weight in networks] for share in (TUNED, 1 - TUNED))
    return zero_shot.model_copy(update={"members": [*tuned, distant, 0, *untuned][:count]})


def _with_polarity(
    start: Manifest,
    gated: bool,
    posts: Evidence,
    train: Evidence,
    targets: Targets,
    of_posts: Targets,
) -> Manifest:
    """Held-out posts weigh the members for texts unlike Train, and Train for its own kind."""
    zero_shot, count = start.mix.polarity, train.members.shape[1]
    away = None
    if gated:
        both = Targets.concatenate([of_posts, targets.times(AWAY_WEIGHT)])
        members = np.concatenate([posts.members, train.members])[..., 0]
        emojis = np.vstack([posts.emojis, train.emojis])
        away = refit(_widened(zero_shot, count), members, emojis, both, 0)
    even = zero_shot.model_copy(update={"members": [1 / count] * count})
    share = train.like_train
    home = refit(even, train.members[..., 0], train.emojis, targets, 0, share, away, train.length)
    mixes = {"mix": Mix(polarity=home), "unlike_train": away and Mix(polarity=away)}
    return start.model_copy(update=mixes)


def _with_neutrality(
    manifest: Manifest,
    zero_shot: Manifest,
    train: Evidence,
    targets: Targets,
    typical: Evidence,
    share: float,
) -> Manifest:
    """Train's neutral texts decide as far as their number allows, and distant signs the rest.

    The zero-shot model calls that `share` of the `typical` posts neutral.
    """
    members, polarity = train.members[..., 1], weigh(manifest, train)[:, 0]
    even, calm = even_neutrality(members.shape[1]), train.calm(polarity)
    neutrals = int(targets.answers[:, 1].sum())
    sources = [f"{neutrals:,} neutral texts of Train"] if neutrals else []
    if neutrals >= MANY_NEUTRAL:
        home = away = refit(even, members, calm, targets, 1)
    else:
        sources += zero_shot.neutral_from
        logits = weigh(manifest, typical)[:, 0]
        if zero_shot.neutral_from == [TAUGHT] and (own := zero_shot.mix.neutrality):
            away = with_share(_widened(own, members.shape[1]), typical, logits, share)
        else:
            away = distant_neutrality(typical, manifest.networks, logits, share)
        if neutrals:
            rest = away if manifest.unlike_train else None
            home = refit(even, members, calm, targets, 1, train.like_train, rest)
        else:
            capped = with_share(away, train, polarity, MISTAKEN_NEUTRAL)
            home = min(away, capped, key=lambda weights: weights.bias)
        if unlike_posts(typical.like_train):
            away = with_share(away, typical, logits, share, home)
    unlike = manifest.unlike_train
    changes = {
        "mix": Mix(polarity=manifest.mix.polarity, neutrality=home),
        "unlike_train": unlike and Mix(polarity=unlike.polarity, neutrality=away),
        "neutral_from": sources,
    }
    return manifest.model_copy(update=changes)
