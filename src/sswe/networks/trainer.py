"""The one training loop: shard after shard, epoch after epoch, resumable at any step."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np
from sklearn.metrics import roc_auc_score

from sswe.labels.targets import Examples
from sswe.networks.batches import Batch, batch_count, dropout_mask, training_batches
from sswe.networks.checkpoint import Checkpoint
from sswe.networks.learner import Learner
from sswe.networks.network import Network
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
    run = _Run(network, schedule, seed, sizes, checkpoint)
    epochs_before = 0
    for shard in np.flatnonzero(sizes).tolist():
        epochs = range(len(run.position.history) - epochs_before, schedule.epochs)
        epochs_before += schedule.epochs
        if epochs:
            run.train_shard(shard, shards[shard](), epochs, held_out)
    return run.position.history


class _Run:
    def __init__(
        self,
        network: Network,
        schedule: Schedule,
        seed: int,
        sizes: Sequence[int],
        checkpoint: Checkpoint | None,
    ) -> None:
        self.network, self.schedule, self.seed = network, schedule, seed
        self.checkpoint = checkpoint
        self.learner = Learner.fresh(network, frozen=schedule.embedding_rate == 0)
        self.total_steps = schedule.epochs * sum(batch_count(n, schedule.batch_size) for n in sizes)
        self.position = self._resume()
        self.progress = Progress("Training", schedule.epochs * sum(sizes), done=self.position.texts)

    def train_shard(
        self, shard: int, examples: Examples, epochs: range, held_out: Examples | None
    ) -> None:
        position = self.position
        lengths = np.minimum(examples.sequences.lengths, self.schedule.max_tokens)
        for epoch in epochs:
            rng = np.random.default_rng([self.seed, len(position.history), 0])
            batches = training_batches(lengths, self.schedule.batch_size, rng)
            for rows in batches[position.epoch_steps :]:
                self._step(examples, rows)
                self._save_if_due()
            total = examples.targets.weights.max(axis=1).sum()
            record = {
                "shard": shard,
                "epoch": epoch + 1,
                "loss": position.epoch_loss / float(total),
            }
            record |= _evaluate(self.network, held_out)
            logger.info(", ".join(f"{k} {v:.4g}" for k, v in record.items() if v is not None))
            position.history.append(record)
            position.epoch_steps, position.epoch_loss = 0, 0.0

    def _step(self, examples: Examples, rows: np.ndarray) -> None:
        position, schedule = self.position, self.schedule
        rng = np.random.default_rng([self.seed, position.steps, 1])
        texts = examples.sequences.take(rows, schedule.max_tokens)
        if schedule.word_dropout:
            texts = texts.keep(rng.random(len(texts.ids)) >= schedule.word_dropout)
        left = 1 - position.steps / self.total_steps if schedule.decay else 1
        position.epoch_loss += self.learner.step(
            Batch.of(texts),
            examples.targets[rows],
            dropout_mask((len(rows), self.network.width), self.network.architecture.dropout, rng),
            number=position.steps + 1,
            rate=schedule.learning_rate * left,
            embedding_rate=schedule.embedding_rate,
        )
        position.steps += 1
        position.epoch_steps += 1
        position.texts += len(rows)
        self.progress.advance(len(rows))

    def _save_if_due(self) -> None:
        if self.checkpoint and self.checkpoint.due:
            arrays = self.network.get_weights() + self.learner.get_state()
            self.checkpoint.save(asdict(self.position), arrays)

    def _resume(self) -> _Position:
        saved = self.checkpoint.load() if self.checkpoint else None
        if saved is None:
            return _Position()
        position, arrays = _Position(**saved[0]), saved[1]
        count = len(self.network.variables)
        self.network.set_weights(arrays[:count])
        self.learner.set_state(arrays[count:])
        logger.info("Resumed from a checkpoint at step %d of %d.", position.steps, self.total_steps)
        return position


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
