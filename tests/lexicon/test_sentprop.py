import numpy as np
import pytest

from sswe.embeddings.vectors import Vectors, unit_rows
from sswe.errors import InputError
from sswe.lexicon import sentprop as module
from sswe.lexicon.lexicon import Lexicon
from sswe.lexicon.sentprop import induce_lexicon, neighbour_graph, sentprop


def dense_scores(matrix, sides, neighbors, damping):
    cosines = unit_rows(matrix) @ unit_rows(matrix).T
    np.fill_diagonal(cosines, -2)
    nearest = cosines >= np.sort(cosines, axis=1)[:, [-neighbors]]
    weights = np.where(nearest | nearest.T, np.arccos(-np.clip(cosines, -1, 1)) / np.pi, 0)
    graph = weights / np.sqrt(np.outer(weights.sum(1), weights.sum(1)))
    starts = [np.isin(np.arange(len(matrix)), seeds) / len(seeds) for seeds in sides]
    good, bad = (np.linalg.solve(np.eye(len(matrix)) - damping * graph, s) for s in starts)
    return good / (good + bad)


@pytest.mark.parametrize(("neighbors", "damping"), [(5, 0.9), (25, 0.5), (3, 0.99), (202, 0.9)])
def test_the_sparse_walk_equals_a_dense_one(neighbors, damping, monkeypatch):
    monkeypatch.setattr(module, "BLOCK_SIMILARITIES", 10_000)
    rng = np.random.default_rng(0)
    matrix, sides = rng.normal(size=(203, 8)), [np.array([0, 1, 2]), np.array([3, 4])]
    scores, _ = sentprop(neighbour_graph(matrix, neighbors), sides, damping, 2, 0.5, rng)
    assert scores == pytest.approx(dense_scores(matrix, sides, neighbors, damping), abs=1e-3)


def induced(tmp_path, names, matrix, **changes):
    Vectors(names, np.array(matrix, np.float32)).save(tmp_path / "v")
    settings = {"words": 99, "neighbors": 1, "damping": 0.9, "bootstrap": 20, "seed_share": 0.5}
    seeds = {"positive": ["😊", "=)"], "negative": ["😢"], "seed": 0}
    induce_lexicon(vectors=tmp_path / "v", lexicon=tmp_path / "l.tsv", **settings | seeds | changes)
    lexicon = Lexicon.load(tmp_path / "l.tsv")
    return dict(zip(lexicon.words, zip(lexicon.scores, lexicon.spreads, strict=True), strict=True))


def test_scores_and_spreads_of_three_islands(tmp_path):
    words = ["good", "😊", "bad", "😢", "null", "=)", "far", "away"]
    lexicon = induced(tmp_path, words, np.repeat(np.eye(4), 2, axis=0))
    assert lexicon["bad"] == (0, 0)
    assert lexicon["far"] == (0.5, 0)
    for word in ("good", "null"):  # Each is reached by half of the subsets.
        assert lexicon[word] == (1, pytest.approx(0.25, abs=0.03))


def test_seeds_count_however_rare_they_are(tmp_path):
    matrix = [[1, 0], [0, 1], [1, 1], [1, 0], [0, 1]]
    lexicon = induced(tmp_path, ["good", "bad", "rare", "😊", "😢"], matrix, words=2)
    assert {word: score for word, (score, _) in lexicon.items()} == {
        "good": 1,
        "😊": 1,
        "bad": 0,
        "😢": 0,
    }


def test_a_vocabulary_without_a_seed_is_explained(tmp_path):
    with pytest.raises(InputError, match=r"No negative seed.*emojis\.negative"):
        induced(tmp_path, ["good", "😊"], np.eye(2))
