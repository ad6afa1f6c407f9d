"""Transfer learning: a variant's head is retrained on Train, and all below it stays frozen."""

from functools import partial
from pathlib import Path

import numpy as np

from sswe.embeddings.vectors import Vectors
from sswe.evaluation.folds import CrossValidation
from sswe.evaluation.scored import write_predictions
from sswe.labels.gold import Gold
from sswe.networks.device import configure
from sswe.networks.head import head_logits, tune_head
from sswe.networks.network import Network
from sswe.text.tokens import encode


def fit_transfer(
    *,
    network: Path,
    vectors: Path,
    train: Path,
    emojis: bool,
    preprocessing_b: bool,
    epochs: list[int],
    batch_size: list[int],
    learning_rate: float,
    folds: int,
    seed: int,
    threads: int,
    fitted: Path,
    choice: Path,
    validation: Path,
) -> None:
    configure(threads, gpu=False)
    model, gold = Network.load(network), Gold.load(train, preprocessing_b).polar()
    features = _features(model, gold, Vectors.load(vectors).words, emojis)
    tune = partial(tune_head, model, learning_rate=learning_rate, seed=seed)
    counts = sorted(set(epochs))
    search = CrossValidation(gold, folds, seed)
    for fit, held in search.splits:
        for size in batch_size:
            heads = tune(features[fit], gold.labels[fit], epochs=counts, batch_size=size)
            for count, head in zip(counts, heads, strict=True):
                logits = head_logits(model, head, features[held])
                search.record({"epochs": count, "batch_size": size}, held, logits)
    best = search.conclude(choice, validation)
    [head] = tune(features, gold.labels, epochs=[best["epochs"]], batch_size=best["batch_size"])
    with fitted.open("wb") as file:
        np.savez(file, *head)


def score_transfer(
    *,
    network: Path,
    vectors: Path,
    fitted: Path,
    tests: list[Path],
    emojis: bool,
    preprocessing_b: bool,
    threads: int,
    predictions: Path,
) -> None:
    configure(threads, gpu=False)
    model, words = Network.load(network), Vectors.load(vectors).words
    with np.load(fitted) as file:
        head = list(file.values())
    scores = {}
    for path in tests:
        gold = Gold.load(path, preprocessing_b).polar()
        scores[gold.name] = head_logits(model, head, _features(model, gold, words, emojis))
    write_predictions(predictions, scores)


def _features(model: Network, gold: Gold, words: list[str], emojis: bool) -> np.ndarray:
    return model.features(encode(gold.tokens if emojis else gold.tokens.without_emojis(), words))
