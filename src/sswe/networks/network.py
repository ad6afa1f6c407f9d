"""A sentiment network: word vectors, an encoder and a head. It runs on any Keras backend."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self

import keras
import numpy as np

from sswe.errors import InputError
from sswe.networks.architectures import find_builder
from sswe.networks.checkpoint import read_archive, write_archive
from sswe.networks.fast import FastPath, convolution, lstm
from sswe.text.sequences import Sequences, inference_batches

FAST_PATHS: dict[str, FastPath] = {"cnn": convolution.encode, "rnn": lstm.encode}


@dataclass(frozen=True)
class Architecture:
    builder: str  # "cnn", "rnn" or "path/to/file.py:function".
    options: dict[str, Any]  # The builder's keyword arguments.
    dense: list[int]  # The head's hidden ReLU layers.
    dropout: float  # On the features, in training.
    classes: int = 2  # With 3, the head also gives the log-odds of neutral.
    extras: int = 0  # Further log-odds, of questions that only serve training.


class Batch(NamedTuple):
    """Texts over a vocabulary of their own, so that no step touches the whole embedding."""

    words: np.ndarray  # The distinct rows of the embedding that the texts use, padding aside.
    ids: np.ndarray  # (texts, time): 0 for padding, else 1 + an index into `words`.
    lengths: np.ndarray  # At least 1: an empty text is read as one zero vector.

    @classmethod
    def of(cls, texts: Sequences) -> Self:
        words, ids = np.unique(texts.ids, return_inverse=True)
        lengths = np.maximum(texts.lengths, 1).astype(np.int32)
        return cls(words + 1, Sequences(ids, texts.offsets).padded(), lengths)


class Network:
    """`vectors` holds a row for each word id, and `seed` decides the other initial weights."""

    def __init__(self, architecture: Architecture, vectors: np.ndarray, seed: int) -> None:
        keras.utils.set_random_seed(seed)
        self.architecture = architecture
        self.embedding = keras.Variable(np.pad(vectors, [(1, 0), (0, 0)]), dtype="float32")
        self.encoder = _encoder(architecture, vectors.shape[1])
        self.width: int = self.encoder.output.shape[1]
        self.head = _head(architecture, self.width)
        self.fast_path = _fast_path(architecture, self.embedding)

    @property
    def vectors(self) -> np.ndarray:
        """The current word vectors, without the padding row."""
        return self.embedding.numpy()[1:]

    def features(self, sequences: Sequences) -> np.ndarray:
        """The encoder's output for each text."""
        return self._map(sequences, lambda features: features, self.width)

    def logits(self, sequences: Sequences) -> np.ndarray:
        """Each text's log-odds of positive against negative and, with three classes, of neutral."""
        width = self.head.output.shape[1]
        every = self._map(sequences, lambda x: keras.ops.convert_to_numpy(self.head(x)), width)
        return every[:, : self.architecture.classes - 1]

    def _map(
        self, sequences: Sequences, finish: Callable[[np.ndarray], np.ndarray], width: int
    ) -> np.ndarray:
        embedding = self.embedding.numpy()
        result = np.empty((len(sequences), width), np.float32)
        for rows in inference_batches(sequences.lengths):
            words, ids, lengths = Batch.of(sequences.take(rows))
            result[rows] = finish(self._encode(embedding[np.append(0, words)], ids, lengths))
        return result

    def _encode(self, table: np.ndarray, ids: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        if self.fast_path:
            return self.fast_path(self.encoder.get_weights(), table, ids, lengths)[0]
        mask = np.arange(ids.shape[1]) < lengths[:, None]
        return self.encoder.predict_on_batch([table[ids], mask])

    @property
    def variables(self) -> list[keras.Variable]:
        # Unlike `weights`, `variables` includes the random state of a builder's own dropout.
        return [self.embedding, *self.encoder.variables, *self.head.variables]

    def get_weights(self) -> list[np.ndarray]:
        """Copies of the embedding, then of the encoder's weights, then of the head's."""
        return [variable.numpy() for variable in self.variables]

    def set_weights(self, weights: Sequence[np.ndarray]) -> None:
        for variable, value in zip(self.variables, weights, strict=True):
            variable.assign(value)

    def with_vectors(self, vectors: np.ndarray) -> Self:
        """A copy of this network for other words."""
        _, *rest = self.get_weights()
        return self._restore(self.architecture, [np.pad(vectors, [(1, 0), (0, 0)]), *rest])

    def with_neutral(self) -> Self:
        """A copy with a third class, whose weights start halfway between the other two."""
        *rest, kernel, bias = self.get_weights()
        last = [np.append(w, w.mean(axis=-1, keepdims=True), axis=-1) for w in (kernel, bias)]
        return self._restore(replace(self.architecture, classes=3), [*rest, *last])

    def with_extras(self, biases: np.ndarray) -> Self:
        """A copy whose extra log-odds are new ones, which start at these values."""
        *rest, kernel, bias = self.get_weights()
        own = self.architecture.classes
        last = [np.pad(kernel[:, :own], [(0, 0), (0, len(biases))]), np.append(bias[:own], biases)]
        return self._restore(replace(self.architecture, extras=len(biases)), [*rest, *last])

    def save(self, path: Path) -> None:
        write_archive(Path(path), asdict(self.architecture), self.get_weights())

    @classmethod
    def load(cls, path: Path) -> Self:
        header, weights = read_archive(Path(path))
        return cls._restore(Architecture(**header), weights)

    @classmethod
    def _restore(cls, architecture: Architecture, weights: Sequence[np.ndarray]) -> Self:
        network = cls(architecture, weights[0][1:], seed=0)
        network.set_weights(weights)
        return network


def _encoder(architecture: Architecture, dimension: int) -> keras.Model:
    name, options = architecture.builder, architecture.options
    builder = find_builder(name)
    inputs = [keras.Input((None, dimension)), keras.Input((None,), dtype="bool")]
    try:
        inspect.signature(builder).bind(*inputs, **options)
    except TypeError as error:
        raise InputError(f"The options {options} do not fit the builder {name}: {error}.") from None
    features = builder(*inputs, **options)
    shape: Sequence[int | None] = getattr(features, "shape", ())
    if len(shape) != 2 or shape[1] is None:
        raise InputError(f"The builder {name} must return shape (batch, n), not {shape}.")
    encoder = keras.Model(inputs, features)
    encoder.jit_compile = False  # With a GPU, XLA would compile again for every length.
    return encoder


def _fast_path(architecture: Architecture, embedding: keras.Variable) -> FastPath | None:
    on_cpu = keras.backend.backend() == "tensorflow" and "CPU" in embedding.value.device
    if on_cpu and architecture.builder in FAST_PATHS:
        return partial(FAST_PATHS[architecture.builder], **architecture.options)
    return None


def _head(architecture: Architecture, width: int) -> keras.Model:
    x = features = keras.Input((width,))
    for units in architecture.dense:
        x = keras.layers.Dense(units, activation="relu")(x)
    scores = keras.layers.Dense(architecture.classes + architecture.extras)(x)
    # A softmax over negative, positive and neutral, as the log-odds that `Targets` asks for.
    logits = scores[:, 1:2] - scores[:, :1]
    if architecture.classes == 3:
        neutral = scores[:, 2:3] - keras.ops.logsumexp(scores[:, :2], axis=1, keepdims=True)
        logits = keras.ops.concatenate([logits, neutral], axis=1)
    if architecture.extras:
        logits = keras.ops.concatenate([logits, scores[:, architecture.classes :]], axis=1)
    return keras.Model(features, logits)
