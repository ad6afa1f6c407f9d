"""Tiny networks, and a task that they learn in a few steps."""

from pathlib import Path

import numpy as np
import pytest

from sswe.labels.targets import Examples, Targets
from sswe.networks.network import Architecture, Network
from sswe.text.sequences import Sequences

GRU = Path(__file__).parents[2] / "examples" / "gru.py"
ARCHITECTURES = {
    "cnn": Architecture("cnn", {"filters": 6, "widths": [2, 3, 4]}, [8], 0.1),
    "cnn_summed": Architecture("cnn", {"filters": 6, "widths": [1, 2], "summed": True}, [8], 0.1),
    "gru": Architecture(f"{GRU}:build", {"units": 5}, [], 0.1),
} | {
    f"rnn_{pooling}": Architecture("rnn", {"units": 5, "layers": 2, "pooling": pooling}, [], 0.1)
    for pooling in ("last", "avg", "max")
}


def pytest_configure(config):
    # The filter that architectures.py sets, which pytest discards.
    config.addinivalue_line("filterwarnings", "ignore:Layer .* was passed an input with a mask")


@pytest.fixture(scope="session")
def make_network():
    """A network over 40 words. `fast=False` gives the Keras layers, as on a GPU."""

    def make(name="cnn", seed=0, fast=True):
        vectors = np.random.default_rng(0).normal(0, 0.5, (40, 8))
        network = Network(ARCHITECTURES[name], vectors, seed)
        if not fast:
            network.fast_path = None
        return network

    return make


@pytest.fixture(scope="session")
def make_examples():
    """Each text holds word 1 if it is positive, else word 0. Words from 30 on never occur."""

    def make(count=96, seed=0):
        rng = np.random.default_rng(seed)
        labels = np.arange(count) * 2 // max(count, 1)
        texts = [rng.permutation([y, *rng.integers(2, 30, rng.integers(6))]) for y in labels]
        return Examples(Sequences.from_lists(texts), Targets.polar(labels))

    return make
