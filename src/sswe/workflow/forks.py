"""Starts local jobs as forks of one process, so that a run imports each library once.

That process only imports, and never computes, so it is safe to fork. Snakemake reaches it through
a pair of connected sockets, which have no address that another process could use.
"""

import atexit
import gc
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from sswe.workflow.runner import THREAD_VARIABLES, run_job

TEMPORARY_VARIABLES = ("TMPDIR", "TMP", "TEMPDIR", "TEMP")  # As Snakemake sets them.


class Forks:
    """Snakemake's end. Only for jobs of one thread, since libraries size their pools on import."""

    def __init__(self, script: list[str]) -> None:
        self._script = script
        self._lock = threading.Lock()
        self._server: subprocess.Popen[bytes] | None = None
        atexit.register(self.close)

    def run(self, module: str, order: str, tmpdir: str) -> int | None:
        """The job's exit status, or None if it was killed or an interrupt came before it."""
        reply, theirs = socket.socketpair()
        with reply:
            # An interrupted server takes no request while it waits for its jobs.
            with theirs, self._lock, suppress(ConnectionError):
                if self._server is None or self._server.poll() is not None:
                    self._start()
                request = json.dumps([module, order, tmpdir]).encode()
                socket.send_fds(self._requests, [request], [theirs.fileno()])
            return next(iter(reply.recv(1)), None)

    def close(self) -> None:
        if self._server:
            self._requests.close()
            self._server.wait()
            self._server = None

    def _start(self) -> None:
        self.close()
        self._requests, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._server = subprocess.Popen(
                [*self._script, "--serve"],
                stdin=theirs.fileno(),
                env=os.environ | dict.fromkeys(THREAD_VARIABLES, "1"),
            )


def serve() -> int:
    """Forks a job for each request on standard input, and ends them all when Snakemake ends."""
    requests = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    jobs: list[int] = []
    # An interrupt reaches the jobs too. They are left to tidy up, and no other is started.
    with suppress(KeyboardInterrupt), requests:
        while (request := socket.recv_fds(requests, 2**16, 1))[0]:
            with socket.socket(fileno=request[1][0]) as reply:
                module, order, tmpdir = json.loads(request[0])
                with suppress(Exception):  # The job will meet it again, and log it.
                    import_module(module)
                    import_module("pydantic.validate_call_decorator")
                gc.freeze()  # Or each job's collector would copy the pages that they share.
                jobs = [job for job in jobs if not os.waitpid(job, os.WNOHANG)[0]]
                if not (job := os.fork()):
                    requests.close()
                    _be_job(order, tmpdir, reply)
                jobs.append(job)
        for job in jobs:
            os.kill(job, signal.SIGKILL)
    with suppress(ChildProcessError, KeyboardInterrupt):
        while True:
            os.wait()
    return 0


def _be_job(order: str, tmpdir: str, reply: socket.socket) -> NoReturn:
    status = 1
    try:
        os.environ.update(dict.fromkeys(TEMPORARY_VARIABLES, tmpdir))
        tempfile.tempdir = None
        status = run_job(order)
    except Exception:
        sys.excepthook(*sys.exc_info())
    finally:
        try:
            sys.stdout.flush()
            reply.send(bytes([status]))
        finally:
            os._exit(status)
