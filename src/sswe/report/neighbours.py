"""What SSWE changed: where polar words lie, before and after."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from sswe.corpus.encoded import sample_posts
from sswe.embeddings.vectors import Vectors, unit_rows
from sswe.labels.leaning import count_by_label
from sswe.text.emojis import is_emoji
from sswe.text.tokens import Tokens
from sswe.text.units import Units

COMMON_WORDS = 20_000
POLAR_WORDS = 150  # Of each side.
MIN_Z = 3
NEIGHBOURS = 10
EXAMPLES = 3  # Of each side.
EXAMPLE_NEIGHBOURS = 6


def compare_neighbours(
    *, shards: list[Path], vectors: list[Path], shown: list[str], seed: int, neighbours: Path
) -> None:
    """Measures all `vectors`, and draws those named in `shown`. Null with too few polar words."""
    spaces = {path.stem: _common(path) for path in vectors}
    known = set.intersection(*(set(space.words) for space in spaces.values()))
    tokens, labels = sample_posts(shards, seed)
    polarity = polar_words(Units(list(known))(tokens), labels, known)
    result = None
    if len(polarity) >= 4:
        count = min(NEIGHBOURS, len(polarity) // 2 - 1)
        result = {
            "polarity": polarity,
            "neighbours": count,
            "shares": {name: same_polarity(s, polarity, count) for name, s in spaces.items()},
            "spaces": {name: _view(spaces[name], known, list(polarity)) for name in shown},
        }
    neighbours.write_text(json.dumps(result))


def polar_words(tokens: Tokens, labels: np.ndarray, known: set[str]) -> dict[str, int]:
    """The words most tied to one label, as many of each side, strongest first and alternating."""
    sizes = np.bincount(labels[labels >= 0], minlength=2)
    counts = count_by_label(tokens.sequences, labels, len(tokens.words)) + 0.5
    ratio = np.log(counts[1] / (sizes[1] + 1)) - np.log(counts[0] / (sizes[0] + 1))
    error = np.sqrt(1 / counts[0] + 1 / counts[1])
    # Ranking by the ratio's lower bound passes over both rare words and common, mild ones.
    strength = np.abs(ratio) - MIN_Z * error
    eligible = (strength > 0) & tokens.matching(r"^\pL") & ~tokens.emojis
    ranked = [i for i in np.argsort(-strength, kind="stable") if eligible[i]]
    positive, negative = (
        [tokens.words[i] for i in ranked if sign * ratio[i] > 0 and tokens.words[i] in known]
        for sign in (1, -1)
    )
    pairs = zip(positive[:POLAR_WORDS], negative, strict=False)
    return {word: label for pair in pairs for word, label in zip(pair, (1, 0), strict=True)}


def same_polarity(space: Vectors, polarity: dict[str, int], count: int) -> float:
    """Tang et al.'s (2014) measure: of a polar word's nearest polar words, the percent alike."""
    matrix, labels = _rows(space, list(polarity)), np.array(list(polarity.values()))
    similarity = matrix @ matrix.T
    np.fill_diagonal(similarity, -np.inf)
    nearest = np.argsort(-similarity, axis=1)[:, :count]
    return float(100 * np.mean(labels[nearest] == labels[:, None]))


def _common(path: Path) -> Vectors:
    """Vectors come commonest first."""
    vectors = Vectors.load(path)
    return Vectors(vectors.words[:COMMON_WORDS], unit_rows(vectors.matrix[:COMMON_WORDS]))


def _rows(space: Vectors, words: list[str]) -> np.ndarray:
    index = {word: i for i, word in enumerate(space.words)}
    return space.matrix[[index[word] for word in words]]


def _view(space: Vectors, known: set[str], polar: list[str]) -> dict[str, Any]:
    """The polar words on their first two principal components, and the first few's neighbours."""
    matrix = _rows(space, polar)
    centred = matrix - matrix.mean(axis=0)
    points = centred @ np.linalg.svd(centred, full_matrices=False)[2][:2].T
    points = np.pad(points, [(0, 0), (0, 2 - points.shape[1])])
    # A component's sign is arbitrary. This puts the positive words on the right in every picture.
    points *= np.where(points[::2].mean(axis=0) < 0, -1, 1)
    nearest = {}
    for word, vector in zip(polar[: 2 * EXAMPLES], matrix, strict=False):
        ranked = (space.words[i] for i in np.argsort(-space.matrix @ vector))
        others = [w for w in ranked if w != word and w in known and not is_emoji(w)]
        nearest[word] = others[:EXAMPLE_NEIGHBOURS]
    return {"points": dict(zip(polar, points.tolist(), strict=True)), "nearest": nearest}
