"""Word2Vec on the encoded posts."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from gensim.models import Word2Vec

from sswe.corpus.encoded import Encoded
from sswe.embeddings.pretrained import read_pretrained
from sswe.embeddings.vectors import Vectors
from sswe.formats.source import Source
from sswe.progress import Progress
from sswe.text.emojis import is_emoji

MAX_EXTRA_EPOCHS = 50


def train_word2vec(
    *,
    encoded: list[Path],
    vocabulary: Path,
    pretrained: list[Source] | None = None,
    max_words: int,
    dimensions: int,
    window: int,
    epochs: int,
    min_words_read: int,
    negative: int,
    sample: float,
    skip_gram: bool,
    labelled_only: bool,
    only_emojis: list[str] | None,
    seed: int,
    threads: int,
    vectors: Path,
) -> None:
    """Vectors in the vocabulary's order. Given `only_emojis`, all other emojis are left out.

    `pretrained` vectors stay as they are, and the corpus places its other words among them.
    Pretrained words that the corpus lacks come last.
    """

    def wanted(word: str) -> bool:
        return only_emojis is None or word in only_emojis or not is_emoji(word)

    stream = Stream(encoded, vocabulary, labelled_only)
    model = Word2Vec(
        vector_size=dimensions,
        window=window,
        epochs=max(epochs, min(min_words_read // int(stream.counts.sum()), MAX_EXTRA_EPOCHS)),
        negative=negative,
        sample=sample,
        sg=int(skip_gram),
        min_count=1,
        seed=seed,
        workers=threads,
    )
    stream.declare(model, np.array(list(map(wanted, stream.words))))
    given = read_pretrained(pretrained[0].files()[0], max_words, dimensions) if pretrained else None
    others = _pin(model, given) if given else []
    stream.train(model)
    words = list(filter(wanted, stream.words))
    matrix = model.wv[words]
    if given:
        others = [row for row in others if wanted(given.words[row])][: max_words - len(words)]
        words += [given.words[row] for row in others]
        matrix = np.concatenate([matrix, given.matrix[others]])
    Vectors(words, matrix).save(vectors)


def _pin(model: Word2Vec, given: Vectors) -> list[int]:
    """Fixes the model's words at their given vectors, and returns the rows that it lacks."""
    places = np.array([model.wv.key_to_index.get(word, -1) for word in given.words])
    model.wv.vectors[places[places >= 0]] = given.matrix[places >= 0]
    model.wv.vectors_lockf = np.ones(len(model.wv), np.float32)
    model.wv.vectors_lockf[places[places >= 0]] = 0
    return np.flatnonzero(places < 0).tolist()


class Stream:
    """The posts as lists of words, as often as gensim asks."""

    def __init__(self, shards: Sequence[Path], vocabulary: Path, labelled_only: bool) -> None:
        table = pq.ParquetFile(vocabulary).read()
        self.words: list[str] = table["word"].to_pylist()
        self.counts: np.ndarray = table["count"].to_numpy()
        self._shards, self._labelled_only = shards, labelled_only

    def declare(self, model: Word2Vec, kept: np.ndarray) -> None:
        """Gives `model` the words that `kept` marks. Gensim skips the others in the stream."""
        model.build_vocab_from_freq(
            {self.words[i]: int(self.counts[i]) for i in np.flatnonzero(kept)}
        )

    def train(self, model: Word2Vec) -> None:
        total = int(self.counts.sum())
        self._progress = Progress(type(model).__name__, model.epochs * total, "words")
        model.train(self, total_words=total, epochs=model.epochs)

    def __iter__(self) -> Iterator[list[str]]:
        words = np.array(self.words, object)
        for shard in self._shards:
            for posts in Encoded(shard):
                sequences = (
                    posts.where(posts.balanced) if self._labelled_only else posts
                ).sequences
                flat = words[sequences.ids].tolist()
                for start, end in pairwise(sequences.offsets.tolist()):
                    yield flat[start:end]
                self._progress.advance(len(flat))
