"""Trains one of the recommended model's networks on every labelled post and review."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from sswe.embeddings.subwords import fit_subwords
from sswe.embeddings.vectors import Vectors, unit_rows
from sswe.labels.distant import Distant
from sswe.labels.targets import Examples, word_table
from sswe.model.embedding import Embedding
from sswe.networks.checkpoint import Checkpoint
from sswe.networks.device import configure
from sswe.networks.export import to_onnx
from sswe.networks.network import Architecture, Network
from sswe.networks.trainer import Schedule, train

NORM = 2.5
# A small corpus gets more epochs, or the network would barely move.
EPOCHS, MAX_EPOCHS, MIN_STEPS = 6, 12, 400


def pretrain_network(
    *,
    posts: Path,
    ratings: Path,
    word2vec: Path,
    architecture: Architecture,
    schedule: dict[str, Any],
    max_words: int,
    max_texts: int,
    held_out: float,
    seed: int,
    checkpoint: Checkpoint | None = None,
    threads: int,
    gpu: bool,
    network: Path,
    graph: Path,
    embedding: Path,
    history: Path,
) -> None:
    """The network never sees an emoji. `network` is saved without its word vectors.

    With no labelled post or review, it stays as it started, for Train alone to teach.
    """
    configure(threads, gpu)
    start = Vectors.load(word2vec)
    kept = np.flatnonzero(word_table(start.words, emojis=False) >= 0)[:max_words]
    table = np.full(len(start.words), -1)
    table[kept] = np.arange(len(kept))
    matrix = start.matrix[kept]
    model = Network(architecture, NORM * unit_rows(matrix - matrix.mean(axis=0)), seed)

    splits = Distant(posts, ratings, table, held_out).polar(max_texts).values()
    examples = Examples.concatenate([split.training for split in splits])
    unseen = Examples.concatenate([split.held_out for split in splits])
    enough = min(MIN_STEPS * schedule["batch_size"] // max(len(examples), 1), MAX_EPOCHS)
    schedule["epochs"] = schedule["epochs"] or max(EPOCHS, enough)
    steps = Schedule(**schedule)
    records = train(
        model, [lambda: examples], steps, seed=seed, held_out=unseen, checkpoint=checkpoint
    )

    words = [start.words[i] for i in kept]
    with embedding.open("wb") as file:
        np.savez(
            file,
            allow_pickle=False,
            **Embedding(words, model.vectors, fit_subwords(words, model.vectors)).to_arrays(),
        )
    graph.write_bytes(to_onnx(model))
    model.with_vectors(matrix[:0]).save(network)
    history.write_text(json.dumps(records))
