"""Word2Vec on the encoded posts, by gensim: afresh, or from earlier or pretrained vectors."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, count, pairwise, repeat
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from gensim.models import Word2Vec

from sswe.corpus.encoded import Encoded
from sswe.embeddings.files import read_vectors
from sswe.embeddings.vectors import Vectors
from sswe.errors import InputError
from sswe.formats.source import Source
from sswe.progress import Progress
from sswe.text.emojis import is_emoji
from sswe.text.sequences import Sequences
from sswe.text.tokenizer import Tokenizer

EPOCHS, MAX_EPOCHS = 5, 50
NORM = 3.0  # Typical of skip-gram vectors, which the learning rates suit.


def train_word2vec(
    *,
    encoded: list[Path],
    vocabulary: Path,
    pretrained: list[Source] | None = None,
    start: tuple[Path, Path] | None = None,
    reread: float = 1,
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
    contexts: Path | None = None,
    **options: int | float,
) -> None:
    """Vectors in the vocabulary's order. Given `only_emojis`, all other emojis are left out.

    `pretrained` vectors stay as they are, and the corpus places its other words among them.
    Pretrained words that the corpus lacks come last. `options`, such as `window`, are gensim's own.

    `start` is the `vectors` and `contexts` (the output layer) of a training on `encoded[0]`. Each
    pass reads the share `reread` of that file, its texts with a new word, and all of the others.
    The less of the whole that is, the fewer the passes.
    """

    def wanted(word: str) -> bool:
        return only_emojis is None or word in only_emojis or not is_emoji(word)

    table = pq.ParquetFile(vocabulary).read()
    counts = table["count"].to_pylist()
    ids = {word: i for i, word in enumerate(table["word"].to_pylist()) if wanted(word)}
    model = Word2Vec(
        vector_size=dimensions,
        sg=int(skip_gram),
        min_count=1,
        seed=seed,
        workers=threads,
        **options,
    )
    # gensim finds numbers faster than words, and skips in the stream those that it was not given.
    # They are negative, or it would take its own row numbers for keys.
    model.build_vocab_from_freq({~i: counts[i] for i in ids.values()})
    rows = {word: model.wv.key_to_index[~i] for word, i in ids.items()}
    new = np.zeros(len(counts), bool)
    if start:
        _copy(Vectors.load(start[0]), model.wv.vectors, rows)
        _copy(earlier := Vectors.load(start[1]), model.syn1neg, rows)
        new[[ids[word] for word in ids.keys() - set(earlier.words)]] = True
    given = read_pretrained(pretrained[0].files()[0], max_words, dimensions) if pretrained else None
    if given:
        model.wv.vectors_lockf = np.ones(len(rows), np.float32)
        model.wv.vectors_lockf[_copy(given, model.wv.vectors, rows)] = 0
    reading = partial(_read, encoded, labelled_only, reread, new, seed)
    total = max(1, sum(len(texts.ids) for texts in reading(0)))
    epochs = epochs or max(EPOCHS, min(min_words_read // sum(counts), MAX_EPOCHS))
    if start:
        epochs = max(1, round(epochs * total / sum(counts)))
    stream = _Stream(map(reading, count()), Progress("Word2Vec", epochs * total, "words"))
    model.train(stream, total_words=total, epochs=epochs)
    words, matrix = list(rows), model.wv.vectors[list(rows.values())]
    if contexts:
        Vectors(words, model.syn1neg[list(rows.values())]).save(contexts)
    if given:
        others = [row for row, word in enumerate(given.words) if word not in rows and wanted(word)]
        others = others[: max_words - len(words)]
        words += [given.words[row] for row in others]
        matrix = np.concatenate([matrix, given.matrix[others]])
    Vectors(words, matrix).save(vectors)


def _copy(given: Vectors, layer: np.ndarray, rows: dict[str, int]) -> np.ndarray:
    """Puts the given vectors in their words' rows of `layer`, and returns those rows."""
    places = np.array([rows.get(word, -1) for word in given.words])
    layer[places[places >= 0]] = given.matrix[places >= 0]
    return places[places >= 0]


def _read(
    files: list[Path], labelled_only: bool, reread: float, new: np.ndarray, seed: int, turn: int
) -> Iterator[Sequences]:
    """One pass's texts. The passes take turns at the first file's, bar those with a `new` id."""
    rng = np.random.default_rng(seed)
    for path, share in zip(files, chain([reread], repeat(1.0)), strict=False):
        for posts in Encoded(path):
            read = (rng.random(len(posts)) + turn * share) % 1 < share
            read[posts.sequences.rows[new[posts.sequences.ids]]] = True
            yield posts.where(read & posts.balanced if labelled_only else read).sequences


@dataclass
class _Stream:
    """The next pass as lists of keys, as often as gensim asks."""

    passes: Iterator[Iterator[Sequences]]
    progress: Progress

    def __iter__(self) -> Iterator[list[int]]:
        for texts in next(self.passes):
            flat = (~texts.ids).tolist()
            for start, end in pairwise(texts.offsets.tolist()):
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
