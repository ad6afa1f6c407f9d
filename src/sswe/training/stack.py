"""The model for a gold set: fine-tuned networks and linear members, weighed and calibrated."""

import logging
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from sswe.evaluation.scores import gold_scores, write_scores
from sswe.labels.gold import Gold
from sswe.labels.lessons import Lessons, joined
from sswe.labels.targets import Targets
from sswe.model.folder import read_model, write_model
from sswe.model.linear import LinearMember
from sswe.model.manifest import Manifest, Mix, Weights
from sswe.model.model import Evidence, Model, as_columns, weigh
from sswe.text.marks import Negation
from sswe.text.ngrams import Unit
from sswe.text.tokens import Tokens
from sswe.training.mixing import distant_neutrality, even_neutrality, refit, with_share
from sswe.training.negation import read_turns
from sswe.training.ngrams import Kind, Ngrams, fit_gate
from sswe.training.samples import Samples, read_fitted
from sswe.training.zero_shot import TAUGHT, read_networks, word_axis

logger = logging.getLogger(__name__)

C = 6.0
CLAUSE, TAUGHT_TEXT = 0.25, 0.2  # In Train's n-grams, beside 1 for a text of Train.
BALANCES, MARGIN = (0.5, 0), 0.5  # The margin is of macro-F1.
FORMS_MARGIN = 0.01  # A share of the loss.
KINDS: dict[Unit, Kind] = {
    "word": Kind(2, 200_000, strength=0.6, bayes=0.3),
    "spelling": Kind(4, 200_000, bayes=0.12),
}
# Emojis favour the members that learnt from emojis, so Train has a say on texts unlike it too.
AWAY_WEIGHT, TUNED = 0.1, 0.4
MANY_NEUTRAL = 200  # With as many in Train, they also define neutral for texts unlike it.
UNLIKE_POSTS = 0.35  # Posts that are less like Train than this, on average, are of another kind.
SMALL_TRAIN, SMALL_TRUST = 2000, 0.15  # Such a Train sways only texts that are clearly of its kind.
MISTAKEN_NEUTRAL = 0.05  # Of a Train with no neutral texts, at most this share is called so.


def stack_model(
    *,
    zero_shot: Path,
    embeddings: list[Path],
    graphs: list[Path],
    logits: list[Path],
    samples: Path,
    train: Path,
    folds: Path,
    about: Path,
    fitted: Path | None = None,
    balance: float | None,
    model: Path,
    validation: Path,
    scores: Path,
) -> None:
    """Every weight is fitted on scores that were held out: of Train's folds, or of the posts."""
    base, gold = read_model(zero_shot), Gold.load(train)
    targets, fold_of = gold.targets(bool(base.manifest.mix.neutrality)), np.load(folds)
    tokens = base.tokenizer(gold.texts)
    networks, words = read_networks(embeddings, graphs), tokens.without_emojis()
    others, turns = Samples.load(samples, words), read_turns(about)
    if turns["negators"] != base.manifest.negators:
        # Posts too few to show a negator teach little of what a word means, too.
        tuned = replace(base, networks=networks)
        turns["word_axis"] = word_axis(tuned, words)
        base = replace(base, manifest=base.manifest.model_copy(update=turns))
    linear, linear_logits = _train_member(base, words, targets, fold_of, others.clauses, fitted)
    made = Model(base.manifest, networks, [*base.linears, linear])

    like_train = np.ones(len(gold))
    if base.linears[0].weights.any():  # Or the model has nothing but Train to go by.
        kinds = [Negation(each, base.manifest.negators) for each in (words, others.typical.tokens)]
        gate, like_train = fit_gate(*map(Negation.fused, kinds), folds=fold_of)
        made = replace(made, gate=gate, untuned=[graph for _, graph in base.networks])
    held_out = made.evidence(tokens)._replace(like_train=like_train)
    learners = [*range(len(graphs)), len(graphs) + 1]
    held_out.members[:, learners] = np.stack([*map(np.load, logits), linear_logits], axis=1)
    posts = made.evidence(others.held_out.tokens)

    @cache
    def fit(share: float, forms: bool) -> Manifest:
        weighed = _balanced(targets, share, held_out.has_words)
        manifest = _with_polarity(made, posts, held_out, weighed, others.held_out.targets)
        if base.manifest.mix.neutrality:
            seen = held_out if forms else held_out.without_forms()
            return _with_neutrality(manifest, base, made, seen, weighed, others.typical)
        return manifest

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
    manifest = manifests[int(np.argmax(merits))]
    write_model(model, replace(made, manifest=manifest))
    write_scores([(gold, weigh(manifest, held_out))], validation, scores)


def _train_member(
    base: Model,
    words: Tokens,
    targets: Targets,
    folds: np.ndarray,
    clauses: Lessons,
    fitted: Path | None,
) -> tuple[LinearMember, np.ndarray]:
    """It reads the pretrained vectors, since tuned ones would give Train's labels away."""
    manifest, vectors = base.manifest, base.networks[0][0]
    neutral = targets.knows_neutral
    labelled, taught, origins = read_fitted(fitted, manifest.emoticons, folds.max() + 1, neutral)
    new = np.flatnonzero(origins < 0)
    labelled = labelled.over(labelled.sequences.take(new))
    tokens = joined([words, clauses.tokens, vectors.in_units(labelled)])
    by_fold = [
        Targets.concatenate([targets, clauses.targets.times(CLAUSE), each[new].times(TAUGHT_TEXT)])
        for each in taught
    ]
    folds = np.pad(folds, (0, len(tokens) - len(folds)), constant_values=-1)
    negation = Negation(tokens, manifest.negators)
    table, texts = vectors(negation.marked())
    means, ngrams = texts.means(table), Ngrams(negation.fused(), KINDS)
    member, logits = ngrams.cross_validate(folds, by_fold, C, means)
    return member, logits[: len(words)]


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
    made: Model, posts: Evidence, train: Evidence, targets: Targets, of_posts: Targets
) -> Manifest:
    """Held-out posts weigh the members for texts unlike Train, and Train for its own kind."""
    zero_shot, count = made.manifest.mix.polarity, train.members.shape[1]
    away, trust = None, 1.0
    if made.gate:
        both = Targets.concatenate([of_posts, targets.times(AWAY_WEIGHT)])
        members = np.concatenate([posts.members, train.members])[..., 0]
        emojis = np.vstack([posts.emojis, train.emojis])
        away = refit(_widened(zero_shot, count), members, emojis, both, 0)
        if len(train.length) < SMALL_TRAIN and np.sum(posts.like_train - UNLIKE_POSTS) < 0:
            trust = SMALL_TRUST
    even = zero_shot.model_copy(update={"members": [1 / count] * count})
    share = train.trusted(trust)
    home = refit(even, train.members[..., 0], train.emojis, targets, 0, share, away, train.length)
    mixes = {"mix": Mix(polarity=home), "unlike_train": away and Mix(polarity=away)}
    return made.manifest.model_copy(update={**mixes, "linears": 2, "trust": trust})


def _with_neutrality(
    manifest: Manifest,
    base: Model,
    made: Model,
    train: Evidence,
    targets: Targets,
    others: Lessons,
) -> Manifest:
    """Train's neutral texts decide as far as their number allows, and distant signs the rest."""
    members, polarity = train.members[..., 1], weigh(manifest, train)[:, 0]
    even, calm = even_neutrality(members.shape[1]), train.calm(polarity)
    neutrals = int(targets.answers[:, 1].sum())
    sources = [f"{neutrals:,} neutral texts of Train"] if neutrals else []
    if neutrals >= MANY_NEUTRAL:
        home = away = refit(even, members, calm, targets, 1)
    else:
        sources += base.manifest.neutral_from
        typical = made.evidence(others.tokens)
        called = as_columns(base.logits(others.tokens))["label"][typical.has_words] == "neutral"
        share = called.sum() / max(len(called), 1)
        logits = weigh(manifest, typical)[:, 0]
        if base.manifest.neutral_from == [TAUGHT] and (own := base.manifest.mix.neutrality):
            away = with_share(_widened(own, members.shape[1]), typical, logits, share)
        else:
            away = distant_neutrality(typical, manifest.networks, logits, share)
        if neutrals:
            rest = away if made.gate else None
            home = refit(even, members, calm, targets, 1, train.like_train, rest)
        else:
            capped = with_share(away, train, polarity, MISTAKEN_NEUTRAL)
            home = min(away, capped, key=lambda weights: weights.bias)
        if made.gate and typical.like_train.mean() < UNLIKE_POSTS:
            away = with_share(away, typical, logits, share, home)
    unlike = manifest.unlike_train
    changes = {
        "mix": Mix(polarity=manifest.mix.polarity, neutrality=home),
        "unlike_train": unlike and Mix(polarity=unlike.polarity, neutrality=away),
        "neutral_from": sources,
    }
    return manifest.model_copy(update=changes)
