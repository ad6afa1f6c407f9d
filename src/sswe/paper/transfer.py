"""Transfer learning: a variant's head is retrained on Train, and all below it stays frozen."""

import warnings
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
from sklearn.neural_network import MLPClassifier

from sswe.embeddings.vectors import Vectors
from sswe.errors import InputError
from sswe.evaluation.folds import CrossValidation
from sswe.evaluation.scored import write_predictions
from sswe.labels.gold import Gold
from sswe.networks.device import configure
from sswe.networks.network import Network
from sswe.networks.trainer import dropout_mask
from sswe.text.units import encode

Head = list[np.ndarray]  # The weights and the bias of each layer in turn.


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
    validation: Path,
) -> None:
    configure(threads, gpu=False)
    model, gold = Network.load(network), Gold.load(train, preprocessing_b).polar()
    features = _features(model, gold, Vectors.load(vectors).words, emojis)
    tune = partial(tune_head, model.head.get_weights(), model.architecture.dropout, learning_rate)
    search = CrossValidation(gold, folds, seed)
    for fit, held in search.splits:
        for size in batch_size:
            heads = islice(tune(features[fit], gold.labels[fit], size, seed), max(epochs) + 1)
            for count, head in enumerate(heads):
                if count in epochs:
                    logits = head_logits(head, features[held])
                    search.record({"epochs": count, "batch_size": size}, held, logits)
    best = search.conclude(validation)
    head = next(islice(tune(features, gold.labels, best["batch_size"], seed), best["epochs"], None))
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
        scores[gold.name] = head_logits(head, _features(model, gold, words, emojis))
    write_predictions(predictions, scores)


def _features(model: Network, gold: Gold, words: list[str], emojis: bool) -> np.ndarray:
    return model.features(encode(gold.tokens if emojis else gold.tokens.without_emojis(), words))


def tune_head(
    head: Head,
    dropout: float,
    learning_rate: float,
    features: np.ndarray,
    labels: np.ndarray,
    batch_size: int,
    seed: int,
) -> Iterator[Head]:
    """Yields a network's `head` with its two outputs made one: at first, and after each epoch."""
    *hidden, weights, bias = head
    head = [*hidden, np.diff(weights), np.diff(bias)]
    # Adam would move each of the two outputs by a step, and so their difference by two. Doubling
    # all that the output layer reads, and halving its weights, keeps that pace.
    scales = [*[1, 2] * (len(hidden) // 2), 0.5, 1]
    mlp = MLPClassifier(
        [len(units) for units in hidden[1::2]],
        alpha=0,
        batch_size=min(batch_size, len(labels)),
        learning_rate_init=learning_rate,
        shuffle=False,
        random_state=seed,
    )
    # It has no layers to start from until it has taken a step.
    _epoch(mlp, np.zeros_like(features[:batch_size]), labels[:batch_size])
    layers = [part * scale for part, scale in zip(head, scales, strict=True)]
    mlp.coefs_, mlp.intercepts_ = layers[::2], layers[1::2]
    rng = np.random.default_rng(seed)
    while True:
        yield [part / scale for part, scale in zip(layers, scales, strict=True)]
        rows = rng.permutation(len(labels))
        _epoch(mlp, 2 * features[rows] * dropout_mask(features.shape, dropout, rng), labels[rows])


def _epoch(mlp: MLPClassifier, features: np.ndarray, labels: np.ndarray) -> None:
    # scikit-learn turns an interrupt into a warning, after which a cancelled job would go on.
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Training interrupted")
        try:
            mlp.partial_fit(features, labels, classes=[0, 1])
        except UserWarning as warning:
            raise warning.__context__ or warning from None
        except ValueError as error:
            raise InputError(
                "The network or its head probably diverged: try a lower learning_rate "
                f"({str(error).splitlines()[0]})"
            ) from None


def head_logits(head: Head, features: np.ndarray) -> np.ndarray:
    """The log-odds of positive. scikit-learn gives only probabilities, which tie at 0 and 1."""
    for weights, bias in zip(head[:-2:2], head[1:-2:2], strict=True):
        features = np.maximum(features @ weights + bias, 0)
    return (features @ head[-2] + head[-1])[:, 0]
