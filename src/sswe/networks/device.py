"""The cores and the GPU that a job may use."""

import ctypes
import fcntl
import logging
import os
import platform
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import tensorflow as tf

from sswe.errors import InputError
from sswe.networks.fast.runtime import workers

logger = logging.getLogger(__name__)


def configure(threads: int, gpu: bool) -> None:
    """Call this before building a network: TensorFlow fixes its devices on first use."""
    workers.resize(threads)
    _keep_freed_memory()
    try:
        tf.config.threading.set_intra_op_parallelism_threads(threads)
        tf.config.threading.set_inter_op_parallelism_threads(1)
    except RuntimeError:
        logger.warning("TensorFlow has already started, and keeps the threads that it has.")
    tf.config.set_visible_devices([_own_gpu()] if gpu else [], "GPU")


def _keep_freed_memory() -> None:
    """Or glibc returns each step's arrays to the kernel, for the next to fault in again."""
    if platform.libc_ver()[0] == "glibc":
        top_pad, mmap_threshold = -2, -3  # From malloc.h.
        ctypes.CDLL(None).mallopt(top_pad, 256 << 20)
        ctypes.CDLL(None).mallopt(mmap_threshold, 32 << 20)


def _own_gpu() -> tf.config.PhysicalDevice:
    gpus = tf.config.list_physical_devices("GPU")
    if not gpus:
        raise InputError(
            "A GPU was asked for, but TensorFlow sees none. Install the `gpu` extra and check "
            "`nvidia-smi`, or set the number of GPUs to 0 to train on the CPU."
        )
    # A scheduler shows each job one GPU, and may call every one of them 0.
    if len(gpus) == 1:
        return gpus[0]
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    names = visible.split(",") if visible else [str(i) for i in range(len(gpus))]
    return gpus[claim(names[: len(gpus)])]


def claim(names: Sequence[str]) -> int:
    """Locks the first free device until this process ends, and returns its index."""
    prefix = f"sswe-{os.getuid()}-gpu-"
    paths = [Path(tempfile.gettempdir(), prefix + name.strip().replace("/", "-")) for name in names]
    # Never closed: the kernel releases the lock however the process dies.
    locks = [os.open(path, os.O_CREAT | os.O_RDWR, 0o600) for path in paths]
    if (index := _first_free(locks)) is None:
        logger.info("Waiting for a GPU: other jobs hold all %d.", len(names))
    while index is None:
        time.sleep(1)
        index = _first_free(locks)
    return index


def _first_free(locks: Sequence[int]) -> int | None:
    for index, lock in enumerate(locks):
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            continue
        return index
    return None
