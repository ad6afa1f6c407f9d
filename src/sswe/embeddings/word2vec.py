"""What gensim does: Word2Vec on the encoded posts, from any pretrained vectors, and .vec files."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from gensim.models import KeyedVectors, Word2Vec

from sswe.corpus.encoded import Encoded
from sswe.embeddings.files import read_vectors
from sswe.embeddings.vectors import Vectors
from sswe.errors import InputError
from sswe.formats.source import Source
from sswe.progress import Progress
from sswe.text.emojis import is_emoji
from sswe.text.tokenizer import Tokenizer

EPOCHS, MAX_EPOCHS = 5, 50
NORM = 3.0  # Typical of skip-gram vectors, which the learning rates suit.


def train_word2vec(
    *,
    encoded: list[Path],
    vocabulary: Path,
    pretrained: list[Source] | None = None,
    max_words: int,
    dimensions: int,
    epochs: int | None,
    min_words_read: int,
    skip_gram: bool,
    labelled_only: bool,
    only_emojis: list[str] | None,
    seed: int,
    threads: int,
    vectors: Path,
    **options: int | float,
) -> None:
    """Vectors in the vocabulary's order. Given `only_emojis`, all other emojis are left out.

    `pretrained` vectors stay as they are, and the corpus places its other words among them.
    Pretrained words that the corpus lacks come last. `options`, such as `window`, are gensim's own.
    """

    def wanted(word: str) -> bool:
        return only_emojis is None or word in only_emojis or not is_emoji(word)

    table = pq.ParquetFile(vocabulary).read()
    counts = dict(zip(table["word"].to_pylist(), table["count"].to_pylist(), strict=True))
    words, total = list(filter(wanted, counts)), sum(counts.values())
    model = Word2Vec(
        vector_size=dimensions,
        epochs=epochs or max(EPOCHS, min(min_words_read // total, MAX_EPOCHS)),
        sg=int(skip_gram),
        min_count=1,
        seed=seed,
        workers=threads,
        **options,
    )
    # gensim skips the other words in the stream.
    model.build_vocab_from_freq({word: counts[word] for word in words})
    given = read_pretrained(pretrained[0].files()[0], max_words, dimensions) if pretrained else None
    others = _pin(model, given) if given else []
    progress = Progress("Word2Vec", model.epochs * total, "words")
    stream = _Stream(encoded, np.array(list(counts), object), labelled_only, progress)
    model.train(stream, total_words=total, epochs=model.epochs)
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


@dataclass
class _Stream:
    """The posts as lists of words, as often as gensim asks."""

    shards: list[Path]
    words: np.ndarray
    labelled_only: bool
    progress: Progress

    def __iter__(self) -> Iterator[list[str]]:
        for shard in self.shards:
            for posts in Encoded(shard):
                sequences = (posts.where(posts.balanced) if self.labelled_only else posts).sequences
                flat = self.words[sequences.ids].tolist()
                for start, end in pairwise(sequences.offsets.tolist()):
                    yield flat[start:end]
                self.progress.advance(len(flat))


def read_pretrained(path: Path, max_words: int, dimensions: int) -> Vectors:
    """A user's vectors, brought to this workflow's spelling, dimensions and scale.

    Of the forms that become one token, such as Good and good, the first in the file stays.
    """
    loaded = read_vectors(path, max_words)
    rows: dict[str, int] = {}
    for row, tokens in enumerate(Tokenizer()(loaded.words).to_lists()):
        if len(tokens) == 1:
            rows.setdefault(tokens[0], row)
    matrix = loaded.matrix[list(rows.values())]
    if not matrix.any():
        raise InputError(
            f"{path} holds no usable vectors: all are zero, or none is of a single word."
        )
    if matrix.shape[1] > dimensions:
        matrix -= matrix.mean(axis=0)
        matrix = matrix @ np.linalg.eigh(matrix.T @ matrix)[1][:, -dimensions:]
    matrix = np.pad(matrix, [(0, 0), (0, dimensions - matrix.shape[1])])
    return Vectors(list(rows), matrix * (NORM / np.linalg.norm(matrix, axis=1).mean()))


def export_vectors(*, vectors: Path, text: Path) -> None:
    loaded = Vectors.load(vectors)
    keyed = KeyedVectors(loaded.matrix.shape[1])
    keyed.add_vectors(loaded.words, loaded.matrix)
    keyed.save_word2vec_format(str(text))
