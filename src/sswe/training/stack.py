"""The model for a gold set: fine-tuned networks and linear members, weighed and calibrated."""

import logging
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from sswe.evaluation.folds import grouped_splits
from sswe.evaluation.metrics import auc
from sswe.evaluation.scored import write_predictions
from sswe.labels.gold import Gold
from sswe.model.folder import read_model, write_model
from sswe.model.graph import Graph
from sswe.model.linear import sigmoid
from sswe.model.model import Model, emoji_logits, readable
from sswe.text.ngrams import mean_rows
from sswe.text.sequences import Sequences
from sswe.training.gold_ngrams import fit_gold_member
from sswe.training.neutral import fit_thresholds

logger = logging.getLogger(__name__)

# Pulls the weights towards equal shares, which matters when Train is small.
PRIOR_STRENGTH = 5.0
MIN_NEUTRAL = 10


def stack_model(
    *,
    zero_shot: Path,
    graphs: list[Path],
    logits: list[Path],
    rehearsal: Path,
    train: Path,
    neutral: bool,
    folds: int,
    seed: int,
    model: Path,
    validation: Path,
) -> None:
    """Everything is fitted on scores from the fold that held each text out."""
    base, gold = read_model(zero_shot), Gold.load(train)
    words, polar = gold.tokens.without_emojis(), gold.labels >= 0
    embedding = base.networks[0][0]
    table, texts = embedding(words)
    others = mean_rows(embedding.matrix.astype(np.float32), Sequences(**np.load(rehearsal)))
    means, splits = mean_rows(table, texts), grouped_splits(gold, folds, seed)
    linear, linear_logits = fit_gold_member(words, means, gold.labels, splits, others)
    distant = [member(words, means) for member in base.linears]
    members = np.column_stack([*map(np.load, logits), *distant, linear_logits, np.ones(len(gold))])
    members[~readable(words, texts)] = 0
    emojis = emoji_logits(base.manifest, gold.tokens)
    weights = fit_weights(members[polar], emojis[polar], gold.labels[polar])
    scores = members @ weights + emojis
    aucs = [round(auc(gold.labels[polar], s[polar]), 1) for s in (*members.T[:-1], scores)]
    logger.info("Cross-validated AUC of each network, each linear member and all: %s", aucs)

    changes = {
        "network_weights": weights[: len(graphs)].tolist(),
        "linear_weights": weights[len(graphs) : -1].tolist(),
        "bias": float(weights[-1]),
        "calibrated": True,
    }
    if neutral and (~polar).sum() >= MIN_NEUTRAL:
        changes["neutral"] = fit_thresholds(gold.labels, scores)
    networks = [
        (vectors, Graph(graph.read_bytes()))
        for (vectors, _), graph in zip(base.networks, graphs, strict=True)
    ]
    manifest = base.manifest.model_copy(update=changes)
    write_model(model, Model(manifest, networks, [*base.linears, linear]))
    write_predictions(validation, {gold.name: scores[polar]})


def fit_weights(members: np.ndarray, offsets: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """A logistic regression whose weights are never negative. The last column is the bias's."""
    count = members.shape[1] - 1
    prior = np.append(np.full(count, 1 / count), 0)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores, gap = members @ weights + offsets, weights - prior
        value = (np.logaddexp(0, scores) - labels * scores).sum() + PRIOR_STRENGTH * gap @ gap / 2
        return value, members.T @ (sigmoid(scores) - labels) + PRIOR_STRENGTH * gap

    return minimize(loss, prior, jac=True, bounds=[(0, None)] * count + [(None, None)]).x
