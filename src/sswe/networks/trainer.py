"""The one training loop: shard after shard, epoch after epoch, resumable at any step."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from itertools import groupby, product
from math import ceil
from operator import itemgetter
from typing import Any

import numpy as np
from sklearn.metrics import roc_auc_score

from sswe.labels.targets import Examples
from sswe.networks.checkpoint import Checkpoint
from sswe.networks.learner import Learner
from sswe.networks.network import Batch, Network
from sswe.progress import Progress

logger = logging.getLogger(__name__)

Record = dict[str, Any]


@dataclass(frozen=True)
class Schedule:
    epochs: int  # On each shard.
    batch_size: int
    learning_rate: float
    max_tokens: int  # Texts are cut here, in training only.
    decay: bool = False  # Linear, to zero at the end of the run.
    embedding_rate: float = 1.0  # Multiplies the embedding's learning rate; 0 freezes it.
    word_dropout: float = 0.0  # The share of tokens left out of each batch.
    noise: float = 0.0  # The most that is added to, or taken from, each number of a word vector.


@dataclass
class _Position:
    """How far a run has come. All randomness derives from this and the seed."""

    history: list[Record] = field(default_factory=list)
    steps: int = 0
    texts: int = 0
    epoch_steps: int = 0
    epoch_loss: float = 0.0


def train(
    network: Network,
    shards: Sequence[Callable[[], Examples]],
    schedule: Schedule,
    *,
    seed: int,
    held_out: Examples | None = None,
    checkpoint: Checkpoint | None = None,
) -> list[Record]:
    """Trains `network` in place, and returns a record of each epoch.

    Each shard is loaded twice: first for its size, which the decay and the time left depend on.
    """
    sizes = [len(load()) for load in shards]
    total_steps = schedule.epochs * sum(ceil(size / schedule.batch_size) for size in sizes)
    learner, at = Learner.fresh(network, frozen=schedule.embedding_rate == 0), _Position()
    if checkpoint and (saved := checkpoint.load()):
        at = _Position(**saved[0])
        learner.set_state(saved[1])
        logger.info("Resumed from a checkpoint at step %d of %d.", at.steps, total_steps)
    progress = Progress("Training", schedule.epochs * sum(sizes), done=at.texts)

    def step(examples: Examples) -> None:
        rng, texts = np.random.default_rng([seed, at.steps, 1]), examples.sequences
        if schedule.word_dropout:
            texts = texts.keep(rng.random(len(texts.ids)) >= schedule.word_dropout)
        left = 1 - at.steps / total_steps if schedule.decay else 1
        batch = Batch.of(texts)
        shape = (len(batch.words), network.embedding.shape[1]) if schedule.noise else (1, 1)
        at.epoch_loss += learner.step(
            batch,
            examples.targets,
            dropout_mask((len(texts), network.width), network.architecture.dropout, rng),
            schedule.noise * (2 * rng.random(shape, np.float32) - 1),
            number=at.steps + 1,
            rate=schedule.learning_rate * left,
            embedding_rate=schedule.embedding_rate,
        )
        at.steps += 1
        at.epoch_steps += 1
        at.texts += len(texts)
        progress.advance(len(texts))
        if checkpoint and checkpoint.due:
            checkpoint.save(asdict(at), learner.get_state())

    plan = list(product(np.flatnonzero(sizes).tolist(), range(1, schedule.epochs + 1)))
    for shard, epochs in groupby(plan[len(at.history) :], itemgetter(0)):
        examples = shards[shard]()
        lengths = np.minimum(examples.sequences.lengths, schedule.max_tokens)
        weight = float(examples.targets.weights.max(axis=1).sum()) or 1
        for _, epoch in epochs:
            rng = np.random.default_rng([seed, len(at.history), 0])
            for rows in training_batches(lengths, schedule.batch_size, rng)[at.epoch_steps :]:
                step(examples.take(rows, schedule.max_tokens))
            record = {"shard": shard, "epoch": epoch, "loss": at.epoch_loss / weight}
            record |= _evaluate(network, held_out)
            logger.info(", ".join(f"{k} {v:.4g}" for k, v in record.items() if v is not None))
            at.history.append(record)
            at.epoch_steps, at.epoch_loss = 0, 0.0
        del examples  # Or two shards would be in memory while the next one loads.
    return at.history


def training_batches(
    lengths: np.ndarray, batch_size: int, rng: np.random.Generator
) -> list[np.ndarray]:
    """The rows of each batch of one epoch."""
    # Shuffling first mixes the classes, however the shard is ordered.
    rows = rng.permutation(len(lengths))
    rows = rows[np.argsort(lengths[rows], kind="stable")]
    # An even split, since a remainder of a few long texts would get a whole step to itself.
    batches = np.array_split(rows, ceil(len(rows) / batch_size))
    return [batches[i] for i in rng.permutation(len(batches))]


def dropout_mask(shape: tuple[int, ...], rate: float, rng: np.random.Generator) -> np.ndarray:
    """Drawn outside the graph, so that a step depends on its seed alone, on any device."""
    return (rng.random(shape, np.float32) >= rate) * np.float32(1 / (1 - rate))


def _evaluate(network: Network, held_out: Examples | None) -> Record:
    """A figure that is undefined, for want of texts or of a class, is None."""
    loss = auc = None
    if held_out:
        logits = network.logits(held_out.sequences)
        loss = held_out.targets.loss(logits)
        positive = held_out.targets.positive > 0.5
        if positive.any() and not positive.all():
            auc = float(roc_auc_score(positive, logits[:, 0]))
    return {
        "held_out_loss": loss,
        "held_out_auc": auc,
        "held_out_texts": len(held_out or ()) or None,
    }
