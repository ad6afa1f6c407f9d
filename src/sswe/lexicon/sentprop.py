"""SentProp (Hamilton et al., 2016): random walks from the seeds over a graph of neighbours."""

import math
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.neighbors import kneighbors_graph

from sswe.embeddings.vectors import Vectors, unit_rows
from sswe.lexicon.lexicon import Lexicon, scored_words

TOLERANCE = 1e-6


def induce_lexicon(
    *,
    vectors: Path,
    positive: list[str],
    negative: list[str],
    words: int,
    neighbors: int,
    damping: float,
    bootstrap: int,
    seed_share: float,
    seed: int,
    lexicon: Path,
) -> None:
    chosen, sides = scored_words(Vectors.load(vectors), words, positive, negative)
    graph = neighbour_graph(chosen.matrix, neighbors)
    rng = np.random.default_rng(seed)
    subsets = [seed_subsets(len(seeds), bootstrap, seed_share, rng) for seeds in sides]
    Lexicon(chosen.words, *sentprop(graph, sides, subsets, damping)).save(lexicon)


def sentprop(
    graph: sparse.csr_array, sides: list[np.ndarray], subsets: list[np.ndarray], damping: float
) -> tuple[np.ndarray, np.ndarray]:
    """Each word's score from all the positive and negative seeds, and its spread over subsets."""
    reached = []
    for seeds, weights in zip(sides, subsets, strict=True):
        # The walk is linear in its start, so one walk for each seed serves every subset.
        walks = walk(graph, seeds, damping)
        reached.append(np.column_stack([walks.mean(axis=1), walks @ weights]))
    total = reached[0] + reached[1]
    scores = np.divide(reached[0], total, out=np.full_like(total, 0.5), where=total > 0)
    return scores[:, 0], scores[:, 1:].std(axis=1)


def seed_subsets(seeds: int, samples: int, share: float, rng: np.random.Generator) -> np.ndarray:
    """Weights of the seeds, a column for each random subset. Each column sums to 1."""
    size = max(1, round(share * seeds))
    return (rng.random((seeds, samples)).argsort(axis=0) < size) / size


def neighbour_graph(matrix: np.ndarray, neighbors: int) -> sparse.csr_array:
    """Each word joined to its nearest, both ways, and normalised as D^-1/2 W D^-1/2."""
    unit = unit_rows(matrix.astype(np.float32))
    # Zero vectors get an axis of their own, or they would be near every word.
    unit = np.column_stack([unit, ~unit.any(axis=1)])
    graph = sparse.csr_array(kneighbors_graph(unit, min(neighbors, len(unit) - 1), mode="distance"))
    cosines = 1 - graph.data.astype(np.float32) ** 2 / 2
    graph.data = np.arccos(-np.clip(cosines, -1, 1)) / np.float32(np.pi)
    graph = graph.maximum(graph.T)
    scale = sparse.diags_array(1 / np.sqrt(np.maximum(graph.sum(axis=1), 1e-12)))
    return (scale @ graph @ scale).tocsr()


def walk(graph: sparse.csr_array, seeds: np.ndarray, damping: float) -> np.ndarray:
    """Solves p = damping * graph @ p + (1 - damping) * s, with a column for each seed s."""
    restart = np.zeros((graph.shape[0], len(seeds)), np.float32)
    restart[seeds, np.arange(len(seeds))] = 1 - damping
    # The graph's eigenvalues lie in [-1, 1], where this momentum converges fastest: in 30 steps
    # at the usual damping, against 130 without it.
    momentum = 2 / (1 + math.sqrt(1 - damping**2))
    step, restart = graph * np.float32(momentum * damping), restart * momentum
    earlier = current = np.zeros_like(restart)
    for _ in range(math.ceil(2 * math.log(TOLERANCE) / math.log(max(momentum - 1, TOLERANCE))) + 4):
        earlier, current = current, step @ current + restart + (1 - momentum) * earlier
    return np.maximum(current, 0)
