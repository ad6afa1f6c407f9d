"""SentProp (Hamilton et al., 2016): random walks from the seeds over a graph of neighbours."""

import math
from pathlib import Path

import numpy as np
from scipy import sparse

from sswe.embeddings.vectors import Vectors, unit_rows
from sswe.lexicon.lexicon import Lexicon, scored_words

BLOCK_SIMILARITIES = 4_000_000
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
    scores, spreads = sentprop(graph, sides, damping, bootstrap, seed_share, rng)
    Lexicon(chosen.words, scores, spreads).save(lexicon)


def sentprop(
    graph: sparse.csr_array,
    sides: list[np.ndarray],
    damping: float,
    bootstrap: int,
    seed_share: float,
    rng: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray]:
    """Each word's score from all the positive and negative seeds, and its spread over subsets."""
    reached = []
    for seeds in sides:
        subsets = seed_subsets(len(seeds), bootstrap, seed_share, rng)
        # The walk is linear in its start, so one walk for each seed serves every subset.
        walks = walk(graph, seeds, damping)
        reached.append(np.column_stack([walks.mean(axis=1), walks @ subsets]))
    total = reached[0] + reached[1]
    scores = np.divide(reached[0], total, out=np.full_like(total, 0.5), where=total > 0)
    return scores[:, 0], scores[:, 1:].std(axis=1)


def seed_subsets(seeds: int, samples: int, share: float, rng: np.random.Generator) -> np.ndarray:
    """Weights of the seeds, a column for each random subset. Each column sums to 1."""
    size = max(1, round(share * seeds))
    return (rng.random((seeds, samples)).argsort(axis=0) < size) / size


def neighbour_graph(matrix: np.ndarray, neighbors: int) -> sparse.csr_array:
    """Each word joined to its nearest, both ways, and normalised as D^-1/2 W D^-1/2."""
    count = len(matrix)
    neighbors = min(neighbors, count - 1)
    columns, cosines = _nearest(unit_rows(matrix.astype(np.float32)), neighbors)
    weights = np.arccos(-np.clip(cosines, -1, 1)) / np.float32(np.pi)
    starts = np.arange(count + 1) * neighbors
    graph = sparse.csr_array((weights.ravel(), columns.ravel(), starts), (count, count))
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


def _nearest(unit: np.ndarray, neighbors: int) -> tuple[np.ndarray, np.ndarray]:
    """The exact nearest rows of each row, and their cosines, a block of rows at a time."""
    count = len(unit)
    # The nearest k words lie in the k groups with the largest maxima. Taking maxima is far
    # cheaper than partitioning a whole row, and takes half the time of scikit-learn's search.
    depth = max(1, int(math.sqrt(count / neighbors)))
    groups = -(-count // depth)
    height = max(1, BLOCK_SIMILARITIES // count)
    block = np.full((height, depth * groups), -np.inf, np.float32)
    columns, cosines = np.empty((count, neighbors), int), np.empty((count, neighbors), np.float32)
    for start in range(0, count, height):
        rows = np.arange(start, min(start + height, count))
        similar = block[: len(rows)]
        np.matmul(unit[rows], unit.T, out=similar[:, :count])
        similar[rows - start, rows] = -np.inf
        best = _largest(similar.reshape(-1, depth, groups).max(axis=1), neighbors)
        candidates = (best[:, :, None] + groups * np.arange(depth)).reshape(len(rows), -1)
        chosen = _largest(np.take_along_axis(similar, candidates, 1), neighbors)
        columns[rows] = np.take_along_axis(candidates, chosen, 1)
        cosines[rows] = np.take_along_axis(similar, columns[rows], 1)
    return columns, cosines


def _largest(values: np.ndarray, count: int) -> np.ndarray:
    return np.argpartition(values, -count, axis=1)[:, -count:]
