"""Adapts a pretrained network to Train, gently and with its word vectors frozen."""

from pathlib import Path

import numpy as np

from sswe.evaluation.folds import grouped_splits
from sswe.labels.examples import Examples
from sswe.labels.gold import Gold
from sswe.model.embedding import Embedding
from sswe.model.graph import Graph
from sswe.model.linear import sigmoid
from sswe.networks.device import configure
from sswe.networks.export import to_onnx
from sswe.networks.network import Network
from sswe.networks.trainer import Schedule
from sswe.networks.trainer import train as run_training
from sswe.text.sequences import Sequences

REHEARSAL_RATIO = 3


def fine_tune_network(
    *,
    network: Path,
    embedding: Path,
    rehearsal: Path,
    train: Path,
    schedule: Schedule,
    folds: int,
    seed: int,
    threads: int,
    graph: Path,
    logits: Path,
) -> None:
    """`logits` scores each text of Train, neutral ones too, by a network that did not see it.

    The network also keeps answering the `rehearsal` texts as it did, so that it forgets less.
    """
    configure(threads, gpu=False)
    gold = Gold.load(train)
    vectors = Embedding.from_arrays(np.load(embedding))
    table, texts = vectors(gold.tokens.without_emojis())
    old = Sequences(**np.load(rehearsal))
    old = old.take(np.arange(min(len(old), REHEARSAL_RATIO * len(gold))))
    used, ids = np.unique(old.ids, return_inverse=True)
    old = Sequences(ids + len(table), old.offsets)
    model = Network.load(network).with_vectors(np.concatenate([table, vectors.matrix[used]]))
    pretrained, answers = model.get_weights(), sigmoid(model.logits(old))

    def tune(rows: np.ndarray) -> None:
        polar = rows[gold.labels[rows] >= 0]
        both = Sequences.concatenate([texts.take(polar), old])
        examples = Examples(both, np.concatenate([gold.labels[polar], answers]))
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
