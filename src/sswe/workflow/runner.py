"""Runs one job: calls its library function, puts the outputs in place, and writes the receipt."""

import inspect
import json
import logging
import os
import resource
import signal
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from sswe.errors import InputError
from sswe.formats.atomic import draft_of, publish, remove
from sswe.workflow.receipts import Receipt, Results, checksums, sha256

logger = logging.getLogger("sswe")

# Libraries read these on import. Arrow sizes its pool from OMP_NUM_THREADS.
THREAD_VARIABLES = (
    *(f"{library}_NUM_THREADS" for library in ("OMP", "OPENBLAS", "MKL", "NUMEXPR")),
    "ARROW_IO_THREADS",
)


def run_job(order_file: str) -> int:
    order = Order(**json.loads(Path(order_file).read_bytes()))
    Path(order_file).unlink()
    os.environ.update(dict.fromkeys(THREAD_VARIABLES, str(order.threads)))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()
    logger.propagate = False
    logging.raiseExceptions = False  # On a full disk, each line would bring a traceback.
    _log_to(logging.StreamHandler(sys.stderr), "[%(job)s] %(message)s", order.job)
    try:
        order.run()
    except (InputError, OSError) as error:
        logger.error("Error: %s", order.keep_evidence(str(error)))
        return 1
    except KeyboardInterrupt:
        return 130
    except Exception:
        logger.exception("The job failed.")
        return 1
    finally:
        order.remove_drafts()
    return 0


@dataclass
class Order:
    """What Snakemake asks of a job. It comes in a file, as it may list thousands of shards."""

    job: str
    root: str
    log: str
    call: dict[str, Any]
    demo: bool
    inputs: dict[str, str | list[str]]  # By the function's parameters, as are the outputs.
    outputs: dict[str, Path]
    reads: dict[str, Path]  # The path of each name in the receipt.
    writes: dict[str, Path]
    threads: int
    gpu: bool

    def __post_init__(self) -> None:
        """JSON has no paths."""
        for files in (self.outputs, self.reads, self.writes):
            files.update({name: Path(path) for name, path in files.items()})
        self.results = Results(Path(self.root))
        self.last = self.results.receipt(self.job)

    def run(self) -> None:
        started = time.monotonic()
        receipt = Receipt(self.call, demo=self.demo)
        dates = {path: path.stat().st_mtime_ns for path in self.reads.values()}
        for name, path in self.reads.items():
            receipt.inputs |= checksums(name, path)
        if receipt.fingerprint == self.last.fingerprint and self._intact():
            logger.info("Nothing to redo: its inputs came out the same.")
            return
        _log_to(logging.FileHandler(self.log, "w", "utf-8"), "%(asctime)s %(message)s", self.job)
        self.remove_drafts()
        self._call(receipt.fingerprint)
        for path, date in dates.items():
            if path.stat().st_mtime_ns != date:
                raise InputError(f"{path} changed while it was being read. Run again.")
        for name, output in self.writes.items():
            receipt.outputs |= checksums(name, draft_of(output))
        self._write_benchmark(time.monotonic() - started)
        for name in self.writes:
            self._publish(name)
        self.results.save(self.job, receipt)
        self.results.checkpoint(self.job).unlink(missing_ok=True)

    def keep_evidence(self, message: str) -> str:
        """An output that the message points to, such as the rejected lines, outlives the job."""
        for name, output in self.writes.items():
            if f"saved in {draft_of(output)}" in message:
                outputs = self.last.outputs | checksums(name, draft_of(output))
                self.results.save(self.job, replace(self.last, call={}, outputs=outputs))
                self._publish(name)
            message = message.replace(str(draft_of(output)), str(output))
        return message

    def remove_drafts(self) -> None:
        for output in self.writes.values():
            remove(draft_of(output))

    def _intact(self) -> bool:
        return all(
            sha256(output / Path(file).relative_to(name)) == checksum
            for name, output in self.writes.items()
            for file, checksum in (self.last.made(name) or {name: "unknown"}).items()
        )

    def _call(self, fingerprint: str) -> None:
        from pydantic import validate_call  # A job with nothing to redo does without it.

        function: Callable[..., None] = resolve_name(self.call["function"])
        wanted = inspect.signature(function).parameters
        arguments = {k: v for k, v in self.call["arguments"].items() if not k.startswith("_")}
        for name, paths in self.inputs.items():
            # A rule leaves out an optional input by naming no file.
            if paths or wanted[name].default is inspect.Parameter.empty:
                arguments[name] = paths
        checkpoint = {
            "path": self.results.checkpoint(self.job),
            "fingerprint": fingerprint,
            "interval_seconds": os.environ.get("SSWE_CHECKPOINT_SECONDS", 60),
        }
        offered = {"threads": self.threads, "gpu": self.gpu, "checkpoint": checkpoint}
        arguments |= {name: value for name, value in offered.items() if name in wanted}
        drafts = {name: draft_of(path) for name, path in self.outputs.items()}
        validate_call(function)(**arguments, **drafts)

    def _publish(self, name: str) -> None:
        """A folder may hold files of the user's."""
        output = self.writes[name]
        publish(draft_of(output), output, lambda entry: f"{name}/{entry}" not in self.last.outputs)

    def _write_benchmark(self, seconds: float) -> None:
        """In Snakemake's columns. Its own would also time the jobs that had nothing to redo."""
        usage = resource.getrusage(resource.RUSAGE_SELF)
        peak_mb = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        cpu = usage.ru_utime + usage.ru_stime
        path = self.results.benchmark(self.job)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"s\tmax_rss\tcpu_time\n{seconds:.2f}\t{peak_mb:.0f}\t{cpu:.2f}\n")


def _end_with(parent: int) -> None:
    """A job that outlived a killed Snakemake would write over the files of its own rerun."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _log_to(handler: logging.Handler, form: str, job: str) -> None:
    handler.setFormatter(logging.Formatter(form, "%F %T", defaults={"job": job}))
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
