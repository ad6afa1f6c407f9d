"""Adapts a pretrained network to Train, gently and with its word vectors frozen."""

from pathlib import Path

import numpy as np

from sswe.evaluation.folds import grouped_splits
from sswe.evaluation.gold import Gold
from sswe.model.embedding import Embedding
from sswe.model.graph import Graph
from sswe.networks.device import configure
from sswe.networks.export import to_onnx
from sswe.networks.network import Network
from sswe.networks.trainer import Examples, Schedule
from sswe.networks.trainer import train as run_training


def fine_tune_network(
    *,
    network: Path,
    embedding: Path,
    train: Path,
    schedule: Schedule,
    folds: int,
    seed: int,
    threads: int,
    graph: Path,
    logits: Path,
) -> None:
    """`logits` scores each text of Train, neutral ones too, by a network that did not see it."""
    configure(threads, gpu=False)
    gold = Gold.load(train)
    table, texts = Embedding.from_arrays(np.load(embedding))(gold.tokens.without_emojis())
    model = Network.load(network).with_vectors(table)
    pretrained = model.get_weights()

    def tune(rows: np.ndarray) -> None:
        polar = rows[gold.labels[rows] >= 0]
        examples = Examples(texts.take(polar), gold.labels[polar])
        model.set_weights(pretrained)
        run_training(model, [lambda: examples], schedule, seed=seed)

    held_out = np.zeros(len(gold))
    for fit, held in grouped_splits(gold, folds, seed):
        tune(fit)
        held_out[held] = Graph(to_onnx(model))(table, texts.take(held))
    tune(np.arange(len(gold)))
    graph.write_bytes(to_onnx(model))
    with logits.open("wb") as file:
        np.save(file, held_out)
