"""Run as a script, this file is the training job that the first test kills."""

import logging
import resource
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from sswe.labels.targets import Examples, Targets
from sswe.networks.checkpoint import Checkpoint
from sswe.networks.network import Architecture, Network
from sswe.networks.trainer import Schedule, train
from sswe.text.sequences import Sequences

ARRAYS = [np.arange(5.0), np.ones((2, 3), np.float32)]


def job(checkpoint):
    """Two shards of two epochs of four steps."""
    rng = np.random.default_rng(0)
    architecture = Architecture("rnn", {"units": 4, "layers": 1, "pooling": "max"}, [], 0.2)
    network = Network(architecture, rng.normal(size=(30, 6)), seed=0)
    texts = Sequences.from_lists([rng.integers(0, 30, rng.integers(8)) for _ in range(32)])
    shards = [Examples(texts, Targets.polar(rng.random(32))) for _ in range(2)]
    schedule = Schedule(2, 8, 0.01, 6, decay=True, word_dropout=0.1)
    loaders = [lambda shard=shard: shard for shard in shards]
    history = train(network, loaders, schedule, seed=0, held_out=shards[0], checkpoint=checkpoint)
    return history, network.get_weights()


class Stalling(Checkpoint):
    def save(self, position, arrays):
        super().save(position, arrays)
        if position["steps"] == 10:
            print("stalled", flush=True)
            sys.stdin.read()


def test_a_killed_run_resumes_to_the_same_bits(tmp_path, caplog):
    path, pipe = tmp_path / "run.checkpoint", subprocess.PIPE
    with subprocess.Popen([sys.executable, __file__, path], stdin=pipe, stdout=pipe) as process:
        assert process.stdout.readline() == b"stalled\n"
        process.kill()
    assert process.returncode == -9
    unbroken = job(None)
    caplog.set_level(logging.INFO)
    # The second run finds the first one's last save: all steps done, the last record unwritten.
    for step in (10, 16):
        np.testing.assert_equal(job(Checkpoint(path, "job", 0)), unbroken)
        assert f"Resumed from a checkpoint at step {step} of 16" in caplog.text


@pytest.fixture
def saved(tmp_path):
    checkpoint = Checkpoint(tmp_path / "run.checkpoint", "job", 3600)
    checkpoint.save({"steps": 1}, ARRAYS)
    return checkpoint


def test_another_fingerprint_is_never_used(saved):
    assert Checkpoint(saved.path, "other", 0).load() is None


def test_damage_is_never_used(saved):
    whole = saved.path.read_bytes()
    flipped = [whole[:i] + bytes([byte ^ 0x11]) + whole[i + 1 :] for i, byte in enumerate(whole)]
    for damaged in [b"", whole[:100], whole[:-1], *flipped]:
        saved.path.unlink()
        saved.path.write_bytes(damaged)
        if (loaded := saved.load()) is not None:
            np.testing.assert_equal(loaded, ({"steps": 1}, ARRAYS))


def test_a_full_disk_leaves_the_last_save_intact(saved, caplog):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 22, limits[1]))
    try:
        saved.save({"steps": 2}, [np.zeros(1 << 20)])
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "Could not save" in caplog.text
    np.testing.assert_equal(saved.load(), ({"steps": 1}, ARRAYS))
    assert list(saved.path.parent.iterdir()) == [saved.path]


if __name__ == "__main__":
    job(Stalling(Path(sys.argv[1]), "job", 0))
