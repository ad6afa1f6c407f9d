"""Adapts a pretrained network to Train, as boldly as its held-out texts support."""

import logging
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np

from sswe.evaluation.metrics import auc
from sswe.labels.gold import Gold
from sswe.labels.leaning import presence
from sswe.labels.lessons import joined
from sswe.labels.targets import Examples, Targets
from sswe.model.embedding import Embedding, with_vectors
from sswe.model.graph import Graph
from sswe.networks.device import configure
from sswe.networks.export import to_onnx
from sswe.networks.network import Network
from sswe.networks.trainer import Schedule
from sswe.networks.trainer import train as run_training
from sswe.text.marks import Negation
from sswe.text.sequences import Sequences
from sswe.text.tokens import Tokens
from sswe.training.negation import read_turns
from sswe.training.samples import read_fitted
from sswe.training.start import MIN_TEXTS

logger = logging.getLogger(__name__)

MARGIN = 0.03  # A bolder schedule must mend this share of the first one's errors.
# A teacher's answer is for the whole text, so no word is dropped.
DISTILLING = Schedule(2, 128, 0.003, max_tokens=256, decay=True, embedding_rate=4)
RANGE_WORDS = 3000  # A graph's 8 bits must span other texts' words too, or it would clip them.
TRIAL_TEXTS = 1500  # Schedules are compared on as many folds as hold this many of Train's texts.


def fine_tune_network(
    *,
    network: Path,
    embedding: Path,
    train: Path,
    folds: Path,
    about: Path,
    fitted: Path | None = None,
    emoticons: list[str],
    schedules: list[Schedule],
    neutral: bool,
    seed: int,
    threads: int,
    graph: Path,
    tuned_embedding: Path,
    logits: Path,
) -> None:
    """`logits` scores each text of Train by a network that did not see it.

    It first learns what a teacher `fitted` on the same folds says of posts, words and clauses.
    """
    configure(threads, gpu=False)
    gold, fold_of = Gold.load(train), np.load(folds)
    vectors, count = Embedding.from_arrays(np.load(embedding)), fold_of.max() + 1
    targets, words = gold.targets(neutral), vectors.in_units(gold.tokens).without_emojis()
    labelled, taught, origins = read_fitted(fitted, emoticons, count, targets.knows_neutral)
    common = Tokens(vectors.words[:RANGE_WORDS], Sequences.from_lists([])).alone()
    parts = [words, vectors.in_units(labelled), common]
    tokens = Negation(joined(parts), read_turns(about)["negators"]).marked()
    table, _ = vectors(tokens)
    model = Network.load(network).with_vectors(table)
    rows = np.split(np.arange(len(gold) + len(labelled)), [len(gold)])
    texts, lessons = map(tokens.sequences.take, rows)
    distinct = Sequences.concatenate([texts, lessons.take(np.flatnonzero(origins < 0))])
    listed = (presence(distinct, len(table)).sum(axis=0) >= MIN_TEXTS) | vectors.lists(tokens.words)
    if targets.knows_neutral and model.architecture.classes == 2:
        model = model.with_neutral()
    pretrained = model.get_weights()

    @cache
    def distilled(fold: int) -> list[np.ndarray]:
        model.set_weights(pretrained)
        if len(lessons):
            allowed = Examples(lessons, taught[fold]).take(np.flatnonzero(origins != fold))
            run_training(model, [lambda: allowed], DISTILLING, seed=seed)
        return model.get_weights()

    def tune(schedule: Schedule, fold: int) -> None:
        chosen = np.flatnonzero((fold_of != fold) & targets.weights.any(axis=1))
        examples = Examples(texts, targets).take(chosen)
        model.set_weights(distilled(fold))
        run_training(model, [lambda: examples], schedule, seed=seed)

    def shipped() -> np.ndarray:
        return np.where(listed[:, None], model.vectors, table)

    def scores(sequences: Sequences) -> np.ndarray:
        """As the shipped model will give them: without the words that have no vector."""
        return _two_columns(Graph(to_onnx(model))(*with_vectors(shipped(), sequences)))

    def hold_out(schedule: Schedule, fold: int, into: np.ndarray) -> None:
        tune(schedule, fold)
        into[fold_of == fold] = scores(texts.take(np.flatnonzero(fold_of == fold)))

    tried = min(-(-TRIAL_TEXTS * count // len(gold)), count) if len(schedules) > 1 else 0
    held_out = np.zeros((len(schedules), len(gold), 2))
    for (schedule, into), fold in product(zip(schedules, held_out, strict=True), range(tried)):
        hold_out(schedule, fold, into)
    errors = [_errors(targets[fold_of < tried], each[fold_of < tried]) for each in held_out]
    best = int(np.argmin([errors[0] * (1 - MARGIN), *errors[1:]]))
    logger.info(
        "Chose schedule %d of %d, by the errors %s.", best + 1, len(errors), np.round(errors, 1)
    )
    for fold in range(tried, count):
        hold_out(schedules[best], fold, held_out[best])

    tune(schedules[best], count)
    graph.write_bytes(to_onnx(model))
    moved = np.flatnonzero((shipped() != table).any(axis=1))
    tuned = vectors.tuned([tokens.words[i] for i in moved], model.vectors[moved])
    with tuned_embedding.open("wb") as file:
        np.savez(file, allow_pickle=False, **tuned.to_arrays())
    with logits.open("wb") as file:
        np.save(file, held_out[best])


def _two_columns(output: np.ndarray) -> np.ndarray:
    """A member that knows no neutral class says 0 of it."""
    return np.hstack([output, np.zeros((len(output), 2 - output.shape[1]), output.dtype)])


def _errors(targets: Targets, logits: np.ndarray) -> float:
    """What each question's AUC lacks, counted once for each text of its rarer answer."""
    errors = 0.0
    for answers, weights, scores in zip(
        targets.answers.T, targets.weights.T, logits.T, strict=True
    ):
        labels = (answers[weights > 0] > 0.5).astype(int)
        if rarer := np.bincount(labels, minlength=2).min():
            errors += rarer * (1 - auc(labels, scores[weights > 0]) / 100)
    return errors
