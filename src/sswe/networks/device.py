"""The Keras backend, the cores and the GPU that a job uses. Import this before Keras."""

import ctypes
import logging
import os
import platform
import subprocess
import sys

from sswe.errors import InputError
from sswe.networks.fast import workers
from sswe.networks.locks import claim

# Keras reads its settings once, when TensorFlow imports it. In a home that cannot exist, it
# neither finds nor writes a keras.json, and so keeps its defaults.
for variable in [name for name in os.environ if name.startswith("KERAS_")]:
    del os.environ[variable]
os.environ.update(KERAS_BACKEND="tensorflow", KERAS_HOME=f"{os.devnull}/keras")

import tensorflow as tf  # noqa: E402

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
            "`nvidia-smi`, or set the number of GPUs to 0 to train on the CPU. "
            f"TensorFlow says:\n{_search_aloud()}"
        )
    gpu = gpus[claim([_identity(gpu) for gpu in gpus])]
    tf.config.experimental.set_memory_growth(gpu, True)
    return gpu


def _search_aloud() -> str:
    """In a new process, since TensorFlow fixes its log level and looks for GPUs only once."""
    search = (
        "import tensorflow as tf; tf.config.list_physical_devices('GPU'); "
        "print('Built with CUDA:', tf.test.is_built_with_cuda())"
    )
    # A missing library is named only in the loader's verbose log.
    verbose = {"TF_CPP_MIN_LOG_LEVEL": "0", "TF_CPP_VMODULE": "dso_loader=1"}
    done = subprocess.run(
        [sys.executable, "-P", "-c", search], env=os.environ | verbose, capture_output=True
    )
    return (done.stderr + done.stdout).decode(errors="replace").strip()


def _identity(gpu: tf.config.PhysicalDevice) -> str:
    """The UUID of the card or its MIG slice, as a scheduler may number every job's card 0."""
    number = gpu.name.rpartition(":")[2]
    try:
        cuda = ctypes.CDLL("libcuda.so.1")
    except OSError:  # Another maker's GPU, through a TensorFlow plugin.
        return number
    card, uuid = ctypes.c_int(), ctypes.create_string_buffer(16)
    if error := (
        cuda.cuInit(0)
        or cuda.cuDeviceGet(ctypes.pointer(card), int(number))
        or cuda.cuDeviceGetUuid_v2(uuid, card)
    ):
        raise InputError(f"The driver cannot identify GPU {number}: CUDA error {error}.")
    return uuid.raw.hex()
