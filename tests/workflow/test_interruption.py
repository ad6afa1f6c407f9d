"""Training under Snakemake is really interrupted, and must end as an unbroken run does."""

import os
import re
import signal
import sys
import time
from functools import partial

import numpy as np
import psutil
import pytest

from sswe.embeddings.vectors import Vectors

TARGET = "results/work/run0/vectors/cnn.npz"
CHECKPOINT = "results/work/checkpoints/train_variant.cnn.0.npz"
LOG = "results/logs/train_variant.cnn.0.log"


@pytest.fixture(scope="module")
def project(make_tiny_project):
    project = make_tiny_project({"posts": ["août*"], "sswe.epochs": 20, "sswe.held_out": 0})
    project.run(TARGET)
    (project.folder / TARGET).rename(project.folder / "unbroken.npz")
    return project


def start_training(project, fork="1"):
    """Snakemake and its job, once the job has saved a checkpoint of its own."""
    checkpoint = project.folder / CHECKPOINT

    def saved():
        return checkpoint.exists() and checkpoint.read_bytes()

    before = saved()
    snakemake = project.start(
        TARGET,
        env={"SSWE_CHECKPOINT_SECONDS": "0", "SSWE_FORK": fork},
        # A test run in the background inherits a deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while saved() == before:
        assert snakemake.poll() is None, snakemake.communicate()[0]
        time.sleep(0.01)
    *_, job = psutil.Process(snakemake.pid).children(recursive=True)
    assert job.cmdline()[1].endswith("job.py")
    assert (job.ppid() != snakemake.pid) == (fork == "1" and sys.platform == "linux")
    return snakemake, job


def press_ctrl_c(project):
    snakemake, _ = start_training(project)
    os.killpg(snakemake.pid, signal.SIGINT)
    snakemake.communicate()


def kill_the_job(project):
    snakemake, job = start_training(project)
    job.kill()
    snakemake.communicate()


def kill_snakemake(project, fork="1"):
    snakemake, _ = start_training(project, fork)
    snakemake.kill()
    snakemake.communicate()  # Returns when the job, too, has let go of the pipe.
    project.run("--unlock")


def fill_the_disk(project):
    output = project.run(TARGET, fails=True, max_file_bytes=20_000)
    assert re.search("Error in train_variant.cnn.0: .*File too large", output)


def resumed_step(project):
    match = re.search(
        r"Resumed from a checkpoint at step (\d+)", (project.folder / LOG).read_text()
    )
    return int(match[1]) if match else 0


def test_a_gpu_that_is_not_there_is_named_after_snakemakes_own_account(project):
    output = project.run(TARGET, "--config", "gpus=1", fails=True)
    assert "Error in train_variant.cnn.0: A GPU was asked for" in output.split("Exiting because")[1]
    assert "Traceback" not in output
    assert not (project.folder / TARGET).exists()


def test_every_interruption_is_resumed_to_the_same_vectors(project):
    steps = []
    unforked = partial(kill_snakemake, fork="0")
    for interrupt in (press_ctrl_c, kill_the_job, kill_snakemake, unforked, fill_the_disk):
        interrupt(project)
        steps.append(resumed_step(project))
        left = {path.name for path in (project.folder / "results/work/run0").rglob("*cnn.*")}
        assert left == {"cnn.npz", "cnn.json"} and not (project.folder / TARGET).exists()
    project.run(TARGET)
    assert 0 == steps[0] < steps[1] < steps[2] < steps[3] < steps[4] == resumed_step(project)
    resumed, unbroken = (Vectors.load(project.folder / name) for name in (TARGET, "unbroken.npz"))
    np.testing.assert_array_equal(resumed.matrix, unbroken.matrix)
    assert not (project.folder / CHECKPOINT).exists()
    (project.folder / TARGET).unlink()
