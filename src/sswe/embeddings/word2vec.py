"""Word2Vec on the encoded posts."""

from pathlib import Path

import numpy as np
from gensim.models import Word2Vec

from sswe.embeddings.pretrained import read_pretrained
from sswe.embeddings.stream import Stream
from sswe.embeddings.vectors import Vectors
from sswe.formats.source import Source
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
