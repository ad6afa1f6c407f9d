"""The model for a gold set: fine-tuned networks and linear members, weighed and calibrated."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from sswe.evaluation.scores import write_scores
from sswe.labels.gold import Gold
from sswe.labels.lessons import Lessons, joined
from sswe.labels.targets import Targets
from sswe.model.folder import read_model, write_model
from sswe.model.linear import LinearMember
from sswe.model.model import Model, weigh
from sswe.text.marks import Negation
from sswe.text.ngrams import Unit
from sswe.text.tokens import Tokens
from sswe.training.gate import fit_gate
from sswe.training.negation import read_turns
from sswe.training.ngrams import Kind, Ngrams
from sswe.training.samples import Samples, read_fitted
from sswe.training.sums import fit_sums
from sswe.training.zero_shot import read_networks, word_axis

C = 6.0
CLAUSE, TAUGHT_TEXT = 0.25, 0.2  # In Train's n-grams, beside 1 for a text of Train.
KINDS: dict[Unit, Kind] = {
    "word": Kind(2, 200_000, strength=0.6, bayes=0.3),
    "spelling": Kind(4, 200_000, bayes=0.12),
}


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
        gate, like_train = fit_gate(base, words, others.typical.tokens, fold_of)
        made = replace(made, gate=gate, untuned=[graph for _, graph in base.networks])
    held_out = made.evidence(tokens)._replace(like_train=like_train)
    learners = [*range(len(graphs)), len(graphs) + 1]
    held_out.members[:, learners] = np.stack([*map(np.load, logits), linear_logits], axis=1)
    manifest = fit_sums(base, made, gold, held_out, others, balance)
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
    """It reads no word vectors: the networks do, and it adds more to them for being unlike them."""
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
    ngrams = Ngrams(Negation(tokens, manifest.negators).fused(), KINDS)
    member, logits = ngrams.cross_validate(folds, by_fold, C)
    return member, logits[: len(words)]
