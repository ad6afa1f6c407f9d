"""Word2Vec on the encoded posts."""

from pathlib import Path

import numpy as np
from gensim.models import Word2Vec

from sswe.embeddings.stream import Stream
from sswe.embeddings.vectors import Vectors
from sswe.text.emojis import is_emoji

MAX_EXTRA_EPOCHS = 50


def train_word2vec(
    *,
    shards: list[Path],
    vocabulary: Path,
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
    """Vectors in the vocabulary's order. Given `only_emojis`, all other emojis are left out."""
    stream = Stream(shards, vocabulary, labelled_only)
    kept = [only_emojis is None or w in only_emojis or not is_emoji(w) for w in stream.words]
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
    stream.declare(model, np.array(kept))
    stream.train(model)
    words = [word for word in stream.words if word in model.wv.key_to_index]
    Vectors(words, model.wv[words]).save(vectors)
