"""`sswe neighbors`."""

import difflib
from pathlib import Path

import numpy as np

from sswe import InputError, load
from sswe.embeddings.files import read_vectors
from sswe.embeddings.vectors import Vectors, unit_rows
from sswe.text.marks import NEGATED
from sswe.text.tokenizer import Tokenizer


def nearest_words(path: Path, word: str, top: int) -> list[tuple[str, float]]:
    """By cosine, in a file or a model folder. The word is spelled as the tokenizer would."""
    vectors = _model_vectors(path) if path.is_dir() else read_vectors(path)
    rows = {known: row for row, known in enumerate(vectors.words)}
    spellings = [word, " ".join(Tokenizer()([word]).to_lists()[0]), f"⟨{word}⟩"]
    row = next((rows[spelling] for spelling in spellings if spelling in rows), None)
    if row is None:
        close = ", ".join(difflib.get_close_matches(spellings[1], vectors.words[:50_000]))
        hint = f" Close spellings: {close}." if close else ""
        raise InputError(f"{word!r} has no vector in {path}.{hint}")
    unit = unit_rows(vectors.matrix)
    cosines = unit @ unit[row]
    order = [i for i in np.argsort(-cosines, kind="stable")[: top + 1] if i != row]
    return [(vectors.words[i], float(cosines[i])) for i in order[:top]]


def _model_vectors(folder: Path) -> Vectors:
    embedding = load(folder).networks[0][0]
    rows = [row for row, word in enumerate(embedding.words) if word != NEGATED]
    return Vectors([embedding.words[row] for row in rows], embedding.matrix[:][rows])
