import multiprocessing
import tempfile
import threading
import time

import pytest
import tensorflow as tf
from threadpoolctl import threadpool_info

from sswe.errors import InputError
from sswe.networks import device
from sswe.networks.fast.runtime import workers


@pytest.fixture
def gpus(monkeypatch, tmp_path):
    """Two pretended GPUs. Returns the list that receives the visible ones."""
    visible = []
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    monkeypatch.setattr(tf.config, "list_physical_devices", lambda _: ["first", "second"])
    monkeypatch.setattr(tf.config, "set_visible_devices", lambda gpus, _: visible.append(gpus))
    return visible


def test_a_missing_gpu_is_an_error(monkeypatch):
    monkeypatch.setattr(tf.config, "list_physical_devices", lambda _: [])
    with pytest.raises(InputError, match="sees none"):
        device.configure(1, gpu=True)


def test_a_cpu_job_sees_no_gpu_and_keeps_to_its_threads(gpus):
    device.configure(1, gpu=False)
    assert gpus == [[]]
    assert {library["num_threads"] for library in threadpool_info()} == {1}


def test_more_threads_go_to_whole_tasks_and_not_to_blas_as_well():
    workers.resize(2)
    both = threading.Barrier(2, timeout=30)
    seen = workers.map(lambda _: (both.wait(), threadpool_info())[1], range(2))
    workers.resize(1)
    assert {blas["num_threads"] for blas in seen[0] if blas["user_api"] == "blas"} == {1}


def test_each_job_has_its_own_gpu_until_it_dies(gpus):
    context = multiprocessing.get_context("fork")
    claimed = context.Event()
    other = context.Process(
        target=lambda: (device.claim(["0", "1"]), claimed.set(), time.sleep(60))
    )
    other.start()
    assert claimed.wait(30)
    device.configure(1, gpu=True)
    other.kill()
    other.join()
    device.configure(1, gpu=True)
    assert gpus == [["second"], ["first"]]
