"""The words that the model lists, and the vectors that its networks start from."""

import numpy as np
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge

from sswe.embeddings.subwords import fit_subwords
from sswe.embeddings.vectors import Vectors, unit_rows
from sswe.labels.leaning import presence
from sswe.text.emojis import is_emoji
from sswe.text.tokens import Tokens

MIN_TEXTS = 5  # A rarer word gains nothing from a vector of its own, and may be a name.
TEACHER_DIMENSIONS = 64
HALF_TRUST = 100  # Word2Vec's vector of a word seen this often counts half as much as it can.


def starting_vectors(
    word2vec: Vectors, counts: np.ndarray, taught: Tokens, teacher: Vectors | None, most: int
) -> tuple[Vectors, Vectors]:
    """Of unit length, for Word2Vec's words, then the common ones of `taught`, then the teacher's.

    The first are the corpus's own, and the second merged with the teacher's. `counts` says how
    often Word2Vec saw each of its words.
    """
    rows = [i for i, word in enumerate(word2vec.words) if not is_emoji(word)][:most]
    own, matrix = [word2vec.words[i] for i in rows], _centred(word2vec.matrix[rows])
    common = presence(taught.sequences, len(taught.words)).sum(axis=0) >= MIN_TEXTS
    others = [taught.words[i] for i in np.flatnonzero(common)] + (teacher.words if teacher else [])
    words = list(dict.fromkeys(own + others))[:most]
    if new := words[len(own) :]:
        matrix = np.vstack([matrix, unit_rows(fit_subwords(own, matrix)(new))])
    plain = Vectors(words, matrix.astype(np.float32))
    if teacher and len(teacher.words) > TEACHER_DIMENSIONS:
        seen = np.pad(counts[rows], (0, len(new)))
        matrix = _with_teacher(plain, seen / (seen + HALF_TRUST), teacher)
    return plain, Vectors(words, matrix.astype(np.float32))


def _with_teacher(own: Vectors, trust: np.ndarray, teacher: Vectors) -> np.ndarray:
    """Both vectors side by side, in as many dimensions as before. Each fills the other's gaps."""
    index = {word: i for i, word in enumerate(teacher.words)}
    rows = np.array([index.get(word, -1) for word in own.words])
    if (asked := rows >= 0).sum() < 2:
        return own.matrix
    width = min(TEACHER_DIMENSIONS, teacher.matrix.shape[1])
    # Half whitened, or a classifier's vectors would hold little but its classes.
    reduced = PCA(width, random_state=0).fit_transform(teacher.matrix)
    theirs = unit_rows(reduced / np.sqrt(reduced.std(axis=0) + 1e-9))[rows]
    weights = trust[asked] + 1e-3
    ours = Ridge().fit(theirs[asked], own.matrix[asked], weights).predict(theirs)
    guessed = Ridge().fit(own.matrix[asked], theirs[asked], weights).predict(own.matrix)
    theirs[~asked] = guessed[~asked]
    share = np.where(asked, np.sqrt(trust), 1)[:, None]
    both = np.hstack([share * own.matrix + (1 - share) * ours, theirs])
    axes = np.linalg.eigh(both.T @ both)[1][:, -own.matrix.shape[1] :]
    return _centred(both @ axes)


def _centred(matrix: np.ndarray) -> np.ndarray:
    return unit_rows(matrix - matrix.mean(axis=0))
