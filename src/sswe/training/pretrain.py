"""Trains one of the recommended model's networks on all that is labelled, but Train."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from sswe.embeddings.subwords import fit_subwords
from sswe.embeddings.vectors import Vectors, unit_rows
from sswe.labels.distant import Distant
from sswe.labels.lessons import read_lessons
from sswe.labels.targets import Examples, Targets
from sswe.model.embedding import Embedding
from sswe.model.packed import Packed
from sswe.networks.checkpoint import Checkpoint
from sswe.networks.device import configure
from sswe.networks.export import to_onnx
from sswe.networks.network import Architecture, Network
from sswe.networks.trainer import Schedule, train
from sswe.text.marks import NEGATED, Negation
from sswe.text.sequences import Sequences
from sswe.text.tokens import Tokens
from sswe.training.negation import read_turns

NORM = 2.5
SHARED = 1.5  # The norm of a part that words share and padding lacks, so that a text's ends show.
MARKED_TEXTS = 100_000  # At a time, which bounds the memory.
# A small corpus gets more epochs, or the network would barely move.
EPOCHS, MAX_EPOCHS, MIN_STEPS = 6, 12, 400
# As in DeepMoji (Felbo et al., 2017), the network also guesses which emojis a post had.
EMOJIS, EMOJI_WEIGHT, EMOJI_POSTS, LEAST_EMOJI_POSTS = 48, 0.3, 150_000, 5000


@dataclass(frozen=True)
class _WithEmojis(Examples):
    """The last texts have a row each in `emojis`. A batch asks for it after its own `questions`."""

    emojis: np.ndarray
    questions: int

    def take(self, rows: np.ndarray, max_tokens: int | None = None) -> Any:
        own, places = self.targets[rows], rows - (len(self) - len(self.emojis))
        found = self.emojis[places.clip(0)]
        asked = np.broadcast_to(EMOJI_WEIGHT * (places >= 0)[:, None], found.shape)
        answers = np.hstack([own.answers[:, : self.questions], found])
        weights = np.hstack([own.weights[:, : self.questions], asked])
        return Examples(self.sequences.take(rows, max_tokens), Targets(answers, weights))


def pretrain_network(
    *,
    posts: Path,
    ratings: Path,
    vocabulary: Path,
    vectors: Path,
    lessons: Path,
    about: Path,
    architecture: Architecture,
    schedule: dict[str, Any],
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
    """The network never reads an emoji. `network` is saved without its word vectors.

    With nothing labelled, it learns no polarity, and Train alone teaches that.
    """
    configure(threads, gpu)
    start, negators = Vectors.load(vectors), read_turns(about)["negators"]
    distant = Distant(posts, ratings, vocabulary, start.words, held_out)
    splits = distant.polar(max_texts)
    taught, clauses = (
        read_lessons(lessons, p).in_words(start.words) for p in ("taught", "clauses")
    )
    labelled = [split.training for split in splits.values()]
    # Telling plain texts from labelled ones readies a network for neutral, as a teacher would.
    if not taught.targets.knows_neutral:
        labelled = list(map(distant.beside_plain, splits, labelled))
    texts, emojis = distant.with_emojis(EMOJI_POSTS, EMOJIS)
    if len(texts) < LEAST_EMOJI_POSTS:
        texts, emojis = Sequences.from_lists([]), emojis[:0, :0]
    unlabelled = Examples(texts, Targets.polar(np.zeros(len(texts)), 0))
    examples = _marked([*labelled, taught, clauses, unlabelled], start.words, negators)
    unseen = _marked([split.held_out for split in splits.values()], start.words, negators)
    if architecture.builder == "cnn":
        architecture = replace(architecture, options=architecture.options | {"summed": True})
    # Even with no negators, since Train may show some.
    mark = unit_rows(np.random.default_rng(seed).normal(size=(1, start.matrix.shape[1])))
    words, matrix = [*start.words, NEGATED], np.vstack([start.matrix, mark])
    classes = 3 if examples.targets.knows_neutral else 2
    matrix = NORM * matrix + SHARED / matrix.shape[1] ** 0.5
    model = Network(replace(architecture, classes=classes), matrix, seed)
    if len(emojis):
        model = model.with_extras(np.log((emojis.sum(axis=0) + 1) / len(emojis)))
        examples = _WithEmojis(examples.sequences, examples.targets, emojis, classes - 1)

    enough = min(MIN_STEPS * schedule["batch_size"] // max(len(examples), 1), MAX_EPOCHS)
    schedule["epochs"] = schedule["epochs"] or max(EPOCHS, enough)
    steps = Schedule(**schedule)
    records = train(
        model, [lambda: examples], steps, seed=seed, held_out=unseen, checkpoint=checkpoint
    )

    model = model.with_extras(np.zeros(0))
    with embedding.open("wb") as file:
        listed = Embedding(words, Packed.of(model.vectors), fit_subwords(words, model.vectors))
        np.savez(file, allow_pickle=False, **listed.to_arrays())
    graph.write_bytes(to_onnx(model))
    model.with_vectors(matrix[:0]).save(network)
    history.write_text(json.dumps(records))


def _marked(parts: list[Examples], words: list[str], negators: list[str]) -> Examples:
    """The mark's id is the one after the words'."""
    known, done = Tokens(words, Sequences.from_lists([])), []
    for part in parts:
        for rows in np.array_split(np.arange(len(part)), len(part) // MARKED_TEXTS + 1):
            texts = Negation(known.over(part.sequences.take(rows)), negators).marked()
            done.append(Examples(texts.sequences, part.targets[rows]))
    return Examples.concatenate(done)
