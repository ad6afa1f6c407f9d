"""Trains one of the recommended model's networks on every labelled post and review."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np

from sswe.corpus.encoded import Posts, read_encoded
from sswe.embeddings.subwords import Subwords
from sswe.embeddings.vectors import Vectors, unit_rows
from sswe.model.embedding import Embedding
from sswe.networks.device import configure
from sswe.networks.examples import read_examples, word_table
from sswe.networks.export import to_onnx
from sswe.networks.network import Architecture, Network
from sswe.networks.resume import checkpoint_for
from sswe.networks.trainer import Examples, Schedule, train
from sswe.text.sequences import Sequences

NORM = 2.5
# A small corpus gets more epochs, or the network would barely move.
MIN_STEPS, MAX_EXTRA_EPOCHS = 400, 12


def pretrain_network(
    *,
    posts: list[Path],
    ratings: list[Path],
    word2vec: Path,
    architecture: Architecture,
    schedule: Schedule,
    max_words: int,
    max_texts: int,
    held_out: float,
    seed: int,
    fingerprint: str,
    threads: int,
    gpu: bool,
    network: Path,
    graph: Path,
    embedding: Path,
    history: Path,
) -> None:
    """The network never sees an emoji. `network` is saved without its word vectors."""
    configure(threads, gpu)
    start = Vectors.load(word2vec)
    kept = np.flatnonzero(word_table(start.words, emojis=False) >= 0)[:max_words]
    table = np.full(len(start.words), -1)
    table[kept] = np.arange(len(kept))
    matrix = start.matrix[kept]
    model = Network(architecture, NORM * unit_rows(matrix - matrix.mean(axis=0)), seed)

    sources = [shards for shards in (posts, ratings) if shards]
    splits = [_split(shards, table, held_out, max_texts) for shards in sources]
    examples, unseen = (_join(list(parts)) for parts in zip(*splits, strict=True))
    extra = min(MIN_STEPS * schedule.batch_size // len(examples), MAX_EXTRA_EPOCHS)
    schedule = replace(schedule, epochs=max(schedule.epochs, extra))
    saved = checkpoint_for(network, fingerprint)
    records = train(
        model, [lambda: examples], schedule, seed=seed, held_out=unseen, checkpoint=saved
    )

    words = [start.words[i] for i in kept]
    with embedding.open("wb") as file:
        np.savez(
            file,
            allow_pickle=False,
            **Embedding(words, model.vectors, Subwords.fit(words, model.vectors)).to_arrays(),
        )
    graph.write_bytes(to_onnx(model))
    model.with_vectors(matrix[:0]).save(network)
    history.write_text(json.dumps(records))
    saved.remove()


def _split(shards: list[Path], table: np.ndarray, held_out: float, limit: int) -> list[Examples]:
    """Examples to train on, and those held out. Beyond `limit`, a sample of each class."""
    labels = (posts.labels for shard in shards for posts in read_encoded(shard))
    counts = sum(np.bincount(part[part >= 0], minlength=2) for part in labels)
    shares = max(limit / 2, limit - np.min(counts)) / np.maximum(counts, 1)

    def sampled(posts: Posts) -> np.ndarray:
        # The low half of the hash is independent of the high half, which decides what is held out.
        return (posts.labels >= 0) & (posts.templates % 2**32 < shares[posts.labels] * 2**32)

    return [
        read_examples(shards, lambda posts: sampled(posts) & ~posts.held_out(held_out), table),
        read_examples(shards, lambda posts: sampled(posts) & posts.held_out(held_out), table),
    ]


def _join(parts: list[Examples]) -> Examples:
    """Each source's classes weigh the same, so that a text's style says nothing of its label."""
    weights = []
    for part in parts:
        labels = part.targets.astype(int)
        weights.append(len(labels) / (2 * np.bincount(labels)[labels]))
    return Examples(
        Sequences.concatenate([part.sequences for part in parts]),
        np.concatenate([part.targets for part in parts]),
        np.concatenate(weights),
    )
