"""Feeds encoded shards to gensim, under one vocabulary and one learning-rate schedule."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from gensim.models import Word2Vec

from sswe.corpus.encoded import Encoded
from sswe.progress import Progress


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
