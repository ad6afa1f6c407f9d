"""The lexicon of 20,000 words beside SentProp on a dense matrix, with the same bootstrap.

    python benchmarks/lexicon.py VECTORS.npz

The vectors are a run's results/work/run0/vectors/seeds_only.npz. The dense walk is given an
advantage over the published one: all its bootstrap samples share each matrix product.
"""

import sys
import time
import tracemalloc
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from sswe.embeddings.vectors import Vectors, unit_rows
from sswe.lexicon.lexicon import scored_words
from sswe.lexicon.sentprop import neighbour_graph, seed_subsets, sentprop
from sswe.text.emojis import canonical
from sswe.workflow.settings import load_settings

WORDS = 20_000
SETTINGS = load_settings()
LEXICON = SETTINGS.lexicon


def _sswe(matrix: np.ndarray, sides: list[np.ndarray]) -> np.ndarray:
    graph, rng = neighbour_graph(matrix, LEXICON.neighbors), np.random.default_rng(0)
    return sentprop(graph, sides, LEXICON.damping, LEXICON.bootstrap, LEXICON.seed_share, rng)[0]


def _peer(matrix: np.ndarray, sides: list[np.ndarray]) -> np.ndarray:
    unit = unit_rows(matrix)
    graph = unit @ unit.T
    np.fill_diagonal(graph, -1)
    for row in graph:
        nearest = np.argpartition(row, -LEXICON.neighbors)[-LEXICON.neighbors :]
        weights = np.arccos(-row[nearest].clip(-1, 1)) / np.pi
        row[:] = 0
        row[nearest] = weights
    graph = np.maximum(graph, graph.T)
    scale = 1 / np.sqrt(graph.sum(axis=1))
    graph *= scale
    graph *= scale[:, None]
    rng, columns = np.random.default_rng(0), 1 + LEXICON.bootstrap
    start = np.zeros((len(graph), 2, columns), np.float32)
    for side, seeds in enumerate(sides):
        start[seeds, side, 0] = 1 / len(seeds)
        start[seeds, side, 1:] = seed_subsets(len(seeds), columns - 1, LEXICON.seed_share, rng)
    start = start.reshape(len(graph), -1)
    walk, change = start, np.inf
    while change > 1e-6:
        last, walk = walk, LEXICON.damping * (graph @ walk) + (1 - LEXICON.damping) * start
        change = np.abs(walk - last).max()
    return walk[:, 0] / (walk[:, 0] + walk[:, columns])


def measure(vectors: Path) -> tuple[dict[str, float], dict[str, float]]:
    """Lexicons per CPU-second on one thread, and the peak size of each side's arrays in MB."""
    seeds = (list(map(canonical, entries)) for entries in SETTINGS.emojis.seeds.values())
    chosen, sides = scored_words(Vectors.load(vectors), WORDS, *seeds)
    rates, peaks, scores = {}, {}, []
    for name, induce in {"sswe": _sswe, "peer": _peer}.items():
        tracemalloc.start()
        with threadpool_limits(1):
            started = time.process_time()
            scores.append(induce(chosen.matrix, sides))
            rates[name] = 1 / (time.process_time() - started)
        peaks[name] = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
    if (gap := np.abs(scores[0] - scores[1]).mean()) > 0.01:
        sys.exit(f"The two lexicons differ by {gap:.3f} on average.")
    return rates, peaks


if __name__ == "__main__":
    rates, peaks = measure(Path(sys.argv[1]))
    for name, rate in rates.items():
        print(f"{name}: {1 / rate:.1f} s, {peaks[name]:,.0f} MB")
    print(f"{rates['sswe'] / rates['peer']:.1f}x")
