"""Runs one job: calls its library function, and moves the outputs into place when it returns."""

import hashlib
import inspect
import json
import logging
import os
import shutil
import sys
import threading
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from pydantic import validate_call

from sswe.errors import InputError

logger = logging.getLogger("sswe")

# Snakemake limits BLAS and OpenMP, but not these. Arrow sizes its pool from OMP_NUM_THREADS.
THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "ARROW_IO_THREADS")


def run_job(context_json: str, call_json: str, log: str) -> int:
    context, call = json.loads(context_json), json.loads(call_json)
    os.environ.update(dict.fromkeys(THREAD_VARIABLES, str(context["threads"])))
    threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()
    _log_to(Path(log))
    outputs = {name: Path(path) for name, path in context["outputs"].items()}
    drafts = {name: path.with_name(f".partial.{path.name}") for name, path in outputs.items()}
    try:
        for draft in drafts.values():
            _remove(draft)
        module, _, name = call["function"].partition(":")
        function = getattr(import_module(module), name)
        validate_call(function)(**_arguments(function, context, call), **drafts)
        for name, draft in drafts.items():
            _remove(outputs[name])
            draft.replace(outputs[name])
    except (InputError, OSError) as error:
        logger.error("Error: %s", error)
        return 1
    except KeyboardInterrupt:
        return 130
    except Exception:
        logger.exception("The job failed.")
        return 1
    finally:
        for draft in drafts.values():
            _remove(draft)
    return 0


def _end_with(parent: int) -> None:
    """A job that outlived a killed Snakemake would write over the files of its own rerun."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _arguments(
    function: Callable[..., None], context: dict[str, Any], call: dict[str, Any]
) -> dict[str, Any]:
    wanted = inspect.signature(function).parameters
    arguments = {key: value for key, value in call["arguments"].items() if not key.startswith("_")}
    for name, paths in context["inputs"].items():
        # A rule leaves out an optional input by naming no file.
        if paths or wanted[name].default is inspect.Parameter.empty:
            arguments[name] = paths
    arguments |= {name: context[name] for name in ("threads", "gpu") if name in wanted}
    if "fingerprint" in wanted:
        arguments["fingerprint"] = _fingerprint(call, context["inputs"])
    return arguments


def _fingerprint(call: dict[str, Any], inputs: dict[str, str | list[str]]) -> str:
    """Changes with the job's settings, code or data: the condition for using a checkpoint."""
    digest = hashlib.sha256(json.dumps(call).encode())
    for paths in inputs.values():
        for path in [paths] if isinstance(paths, str) else paths:
            with Path(path).open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _log_to(log: Path) -> None:
    log.parent.mkdir(parents=True, exist_ok=True)
    file = logging.FileHandler(log, "w", encoding="utf-8")
    file.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%F %T"))
    terminal = logging.StreamHandler(sys.stderr)
    terminal.setFormatter(logging.Formatter("[%(job)s] %(message)s", defaults={"job": log.stem}))
    logger.handlers = [file, terminal]
    logger.setLevel(logging.INFO)
    logger.propagate = False
    logging.raiseExceptions = False  # On a full disk, each line would bring a traceback.


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
