"""One job to a GPU, whether it runs TensorFlow or a teacher's PyTorch."""

import fcntl
import logging
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

# Not TMPDIR, which may differ between two jobs on one machine.
LOCKS = Path("/tmp")

logger = logging.getLogger(__name__)


def claim(names: Sequence[str]) -> int:
    """Locks the first free device until this process ends, and returns its index."""
    paths = [LOCKS / f"sswe-{os.getuid()}-gpu-{name}" for name in names]
    # Never closed: the kernel releases the lock however the process dies.
    locks = [os.open(path, os.O_CREAT | os.O_RDWR, 0o600) for path in paths]
    waiting = False
    while True:
        for index, lock in enumerate(locks):
            with suppress(BlockingIOError):
                # Unlike flock, this never makes a process wait for a lock of its own.
                fcntl.lockf(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return index
        if not waiting:
            logger.info("Waiting for a GPU: other jobs hold all %d.", len(names))
            waiting = True
        time.sleep(1)
