import ctypes
import json
import multiprocessing
import os
import subprocess
import sys
import threading
import time
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
import tensorflow as tf
from packaging.requirements import Requirement
from threadpoolctl import threadpool_info

from sswe.errors import InputError
from sswe.networks import device
from sswe.networks.fast import workers

ROOT = Path(__file__).parents[2]


@pytest.fixture
def machine(monkeypatch, tmp_path):
    """Pretends that a job sees `cards`, numbered from 0, and notes what it does with them."""
    seen = SimpleNamespace(cards=["A", "B"], used=[], growing=[])
    cuda = SimpleNamespace(
        cuInit=lambda _: 0,
        cuDeviceGet=lambda card, number: setattr(card.contents, "value", number),
        cuDeviceGetUuid_v2=lambda uuid, card: setattr(uuid, "raw", seen.cards[card.value].encode()),
    )

    def gpus(_):
        return [
            SimpleNamespace(name=f"/physical_device:GPU:{number}", card=card)
            for number, card in enumerate(seen.cards)
        ]

    load = ctypes.CDLL
    monkeypatch.setattr(
        ctypes, "CDLL", lambda name, **how: cuda if name == "libcuda.so.1" else load(name, **how)
    )
    monkeypatch.setattr("sswe.networks.locks.LOCKS", tmp_path)
    monkeypatch.setattr(tf.config, "list_physical_devices", gpus)
    monkeypatch.setattr(
        tf.config, "set_visible_devices", lambda gpus, _: seen.used.append([g.card for g in gpus])
    )
    monkeypatch.setattr(
        tf.config.experimental,
        "set_memory_growth",
        lambda gpu, on: seen.growing.append((gpu.card, on)),
    )
    return seen


@pytest.fixture
def start_job(machine):
    """Starts a GPU job in a process of its own. Its event is set once it has a card."""
    context, jobs = multiprocessing.get_context("fork"), []

    def start(cards):
        machine.cards, started = cards, context.Event()
        job = context.Process(target=lambda: (device._own_gpu(), started.set(), time.sleep(60)))
        job.start()
        jobs.append(job)
        return job, started

    yield start
    for job in jobs:
        job.kill()
        job.join()


def test_the_tests_hide_any_real_gpu():
    assert os.environ.get("CUDA_VISIBLE_DEVICES") == ""
    assert tf.config.get_visible_devices("GPU") == []


def test_a_missing_gpu_is_an_error_with_tensorflows_reason():
    with pytest.raises(InputError, match=r"(?s)sees none.*(call to cuInit|with CUDA: False)"):
        device.configure(1, gpu=True)


def test_a_cpu_job_sees_no_gpu_and_keeps_to_its_threads(machine):
    device.configure(1, gpu=False)
    assert machine.used == [[]]
    assert {library["num_threads"] for library in threadpool_info()} == {1}


def test_more_threads_go_to_whole_tasks_and_not_to_blas_as_well():
    workers.resize(2)
    both = threading.Barrier(2, timeout=30)
    seen = workers.map(lambda _: (both.wait(), threadpool_info())[1], range(2))
    workers.resize(1)
    assert {blas["num_threads"] for blas in seen[0] if blas["user_api"] == "blas"} == {1}


def test_each_job_has_its_own_gpu_until_it_dies(machine, start_job):
    other, started = start_job(["A", "B"])
    assert started.wait(30)
    device.configure(1, gpu=True)
    other.kill()
    other.join()
    device.configure(1, gpu=True)
    assert machine.used == [["B"], ["A"]]
    assert machine.growing == [("B", True), ("A", True)]


def test_jobs_that_each_see_one_card_as_0_wait_only_if_it_is_the_same(start_job):
    first, started = start_job(["A"])
    assert started.wait(30)
    assert start_job(["B"])[1].wait(30)
    _, started = start_job(["A"])
    assert not started.wait(1)
    first.kill()
    assert started.wait(30)


def test_the_gpu_extra_and_its_environment_keep_the_last_cudnn_for_the_v100():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extra = {r.name: r.specifier for r in map(Requirement, project["optional-dependencies"]["gpu"])}
    assert list(extra["nvidia-cudnn-cu12"].filter(["9.10.2.21", "9.11.0.98"])) == ["9.10.2.21"]
    assert "nvidia-cudnn-cu12==9.10." in (ROOT / "envs/gpu.yaml").read_text()


TRAIN = """
import sswe.paper.variant
import keras, numpy as np
from sswe.labels.targets import Targets
from sswe.networks.device import configure
from sswe.networks.learner import Learner
from sswe.networks.network import Architecture, Batch, Network
from sswe.text.sequences import Sequences

configure(1, gpu=False)
batch = Batch.of(Sequences.from_lists([[0, 1, 2], [3]]))
for builder, options in [
    ("cnn", {"filters": 3, "widths": [2]}), ("examples/gru.py:build", {"units": 2})
]:
    network = Network(Architecture(builder, options, [], 0), np.eye(4), seed=0)
    arguments = batch, Targets.polar([0, 1]), np.ones((2, network.width)), np.zeros((1, 1))
    assert Learner(network, False).step(*arguments, number=1, rate=0.1, embedding_rate=1) > 0
print(keras.backend.backend(), keras.config.floatx(), keras.config.image_data_format())
"""


def python(code, home, settings=None, **variables):
    """Runs the code as a user whose keras.json holds the settings."""
    if settings:
        (home / ".keras").mkdir()
        (home / ".keras/keras.json").write_text(json.dumps(settings))
    env = {k: v for k, v in os.environ.items() if not k.startswith(("KERAS_", "TF_CPP_"))}
    # On processors where oneDNN is the default, TensorFlow says so whatever its log level.
    env |= {"HOME": str(home), "TF_ENABLE_ONEDNN_OPTS": "0", **variables}
    done = subprocess.run(
        [sys.executable, "-c", code], env=env, cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done


def test_a_cpu_job_trains_quietly_whatever_the_users_keras_settings(tmp_path):
    settings = {"backend": "torch", "floatx": "float16", "image_data_format": "channels_first"}
    done = python(TRAIN, tmp_path, settings, KERAS_BACKEND="jax", KERAS_NNX_ENABLED="1")
    assert (done.stdout, done.stderr) == ("tensorflow float32 channels_last\n", "")
    assert (tmp_path / ".keras/keras.json").read_text() == json.dumps(settings)


UNTIL_KERAS = """
import os, sys

def stop(event, arguments):
    if event == "import" and arguments[0].split(".")[0] in ("keras", "tensorflow"):
        print(os.environ["KERAS_BACKEND"], os.environ.get("KERAS_HOME"), flush=True)
        os._exit(0)

sys.addaudithook(stop)
"""


@pytest.mark.parametrize("job", ["training.pretrain", "paper.transfer", "training.fine_tune"])
def test_the_other_jobs_also_choose_the_backend_and_its_home_before_keras_loads(job, tmp_path):
    done = python(f"{UNTIL_KERAS}import sswe.{job}", tmp_path, KERAS_BACKEND="none_such")
    assert done.stdout == f"tensorflow {os.devnull}/keras\n"


def test_the_definitions_leave_keras_as_the_user_set_it_and_ignore_channels_first(tmp_path):
    code = """
import os, keras
from sswe.networks.network import Architecture, Network
vectors = keras.ops.ones((4, 5)).numpy()
network = Network(Architecture("cnn", {"filters": 3, "widths": [2]}, [], 0), vectors, seed=0)
print(network.width, keras.config.image_data_format(), os.environ.get("KERAS_BACKEND"))
"""
    done = python(code, tmp_path, {"image_data_format": "channels_first"})
    assert done.stdout == "3 channels_first None\n"
