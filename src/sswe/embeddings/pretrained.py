"""A user's pretrained vectors, brought to this workflow's spelling, dimensions and scale."""

from pathlib import Path

import numpy as np
from gensim.models.fasttext import load_facebook_vectors

from sswe.embeddings.text_format import read_text_vectors
from sswe.embeddings.vectors import Vectors
from sswe.errors import InputError
from sswe.formats.streams import byte_chunks
from sswe.text.tokenizer import Tokenizer

FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
NORM = 3.0  # Typical of skip-gram vectors, which the learning rates suit.


def read_pretrained(path: Path, max_words: int, dimensions: int) -> Vectors:
    """Of the forms that become one token, such as Good and good, the first in the file stays."""
    loaded = _read(path, max_words)
    rows: dict[str, int] = {}
    for row, tokens in enumerate(Tokenizer()(loaded.words).to_lists()):
        if len(tokens) == 1:
            rows.setdefault(tokens[0], row)
    matrix = loaded.matrix[list(rows.values())]
    if not np.isfinite(matrix).all() or not matrix.any():
        raise InputError(f"{path} holds no usable vectors: all are zero, or one is not finite.")
    if matrix.shape[1] > dimensions:
        matrix -= matrix.mean(axis=0)
        matrix = matrix @ np.linalg.eigh(matrix.T @ matrix)[1][:, -dimensions:]
    matrix = np.pad(matrix, [(0, 0), (0, dimensions - matrix.shape[1])])
    return Vectors(list(rows), matrix * (NORM / np.linalg.norm(matrix, axis=1).mean()))


def _read(path: Path, limit: int) -> Vectors:
    if not next(byte_chunks(path), b"").startswith(FASTTEXT_MAGIC):
        return read_text_vectors(path, limit)
    loaded = load_facebook_vectors(str(path))
    return Vectors(loaded.index_to_key[:limit], loaded.vectors[:limit])
