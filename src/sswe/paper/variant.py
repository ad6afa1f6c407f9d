"""Trains one SSWE variant: Word2Vec's vectors, refined by a network that predicts emoji labels."""

import json
from functools import partial
from pathlib import Path

import numpy as np

from sswe.corpus.encoded import Encoded, Posts
from sswe.embeddings.vectors import Vectors
from sswe.labels.targets import read_examples, word_table
from sswe.networks.checkpoint import Checkpoint
from sswe.networks.device import configure
from sswe.networks.network import Architecture, Network
from sswe.networks.trainer import Schedule, train


def train_variant(
    *,
    posts: Path,
    word2vec: Path,
    architecture: Architecture,
    schedule: Schedule,
    emojis: bool,
    held_out: float,
    seed: int,
    checkpoint: Checkpoint | None = None,
    threads: int,
    gpu: bool,
    network: Path,
    vectors: Path,
    history: Path,
) -> None:
    configure(threads, gpu)
    start = Vectors.load(word2vec)
    table = word_table(start.words, emojis)

    def for_training(posts: Posts) -> np.ndarray:
        return posts.balanced & ~posts.held_out(held_out)

    model = Network(architecture, start.matrix, seed)
    encoded = Encoded(posts)
    records = train(
        model,
        [partial(read_examples, shard, for_training, table) for shard in encoded.shards()],
        schedule,
        seed=seed,
        held_out=read_examples(encoded, lambda p: p.balanced & p.held_out(held_out), table),
        checkpoint=checkpoint,
    )
    model.save(network)
    Vectors(start.words, model.vectors).save(vectors)
    history.write_text(json.dumps(records))
