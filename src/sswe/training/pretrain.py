"""Trains one of the recommended model's networks on every labelled post and review."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np

from sswe.embeddings.subwords import fit_subwords
from sswe.embeddings.vectors import Vectors, unit_rows
from sswe.labels.distant import distant_examples
from sswe.labels.examples import word_table
from sswe.model.embedding import Embedding
from sswe.networks.checkpoint import Checkpoint
from sswe.networks.device import configure
from sswe.networks.export import to_onnx
from sswe.networks.network import Architecture, Network
from sswe.networks.trainer import Schedule, train

NORM = 2.5
REHEARSAL_TEXTS, REHEARSAL_TOKENS = 4000, 48
# A small corpus gets more epochs, or the network would barely move.
MIN_STEPS, MAX_EXTRA_EPOCHS = 400, 12


def pretrain_network(
    *,
    posts: Path,
    ratings: Path,
    word2vec: Path,
    architecture: Architecture,
    schedule: Schedule,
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
    rehearsal: Path,
    history: Path,
) -> None:
    """The network never sees an emoji. `network` is saved without its word vectors.

    `rehearsal` is a sample of the texts, for fine-tuning to go over again.
    """
    configure(threads, gpu)
    start = Vectors.load(word2vec)
    kept = np.flatnonzero(word_table(start.words, emojis=False) >= 0)[:max_words]
    table = np.full(len(start.words), -1)
    table[kept] = np.arange(len(kept))
    matrix = start.matrix[kept]
    model = Network(architecture, NORM * unit_rows(matrix - matrix.mean(axis=0)), seed)

    examples, unseen = distant_examples(posts, ratings, table, held_out, max_texts)
    extra = min(MIN_STEPS * schedule.batch_size // len(examples), MAX_EXTRA_EPOCHS)
    schedule = replace(schedule, epochs=max(schedule.epochs, extra))
    records = train(
        model, [lambda: examples], schedule, seed=seed, held_out=unseen, checkpoint=checkpoint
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
    rows = np.random.default_rng(seed).permutation(len(examples))[:REHEARSAL_TEXTS]
    sample = examples.sequences.take(rows, REHEARSAL_TOKENS)
    with rehearsal.open("wb") as file:
        np.savez(file, ids=sample.ids, offsets=sample.offsets)
    history.write_text(json.dumps(records))
