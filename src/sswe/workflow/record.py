"""results/run.json: the settings, versions and inputs of the last run."""

import json
import platform
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from sswe.errors import InputError
from sswe.formats.atomic import replacing
from sswe.workflow.downloads import without_secrets
from sswe.workflow.plan import Plan

DEMO_NOTICE = "This is the demo. Its data is made up, so its scores say nothing about accuracy."


class Record:
    def __init__(self, plan: Plan, checksum: Callable[[Path], str]) -> None:
        self._plan, self._checksum = plan, checksum
        self._path = plan.results.root / "run.json"
        self._written: dict[str, Any] = {}

    def protect_results(self) -> None:
        """A forgotten --configfile must not let the demo overwrite hours of work."""
        if self._plan.demo and self._path.exists() and b'"demo": false' in self._path.read_bytes():
            raise InputError(
                "No posts or ratings are named, which would run the demo over the results of your "
                "own data. Add your --configfile, or run the demo elsewhere with --directory."
            )

    def facts(self, *leave_out: str) -> dict[str, Any]:
        """All that does not change from one run to the next, less the named settings."""
        settings = self._plan.settings.model_dump_json(exclude_unset=True, exclude={*leave_out})
        inputs = {}
        given = self._plan.inputs
        for named in replace(given, monitor={}) if "monitor" in leave_out else given:
            for path in filter(Path.is_file, named.files):
                inputs[str(path)] = {"bytes": path.stat().st_size, "sha256": self._checksum(path)}
        return {
            "settings": json.loads(without_secrets(settings)),
            "inputs": inputs,
            "platform": platform.platform(),
            "versions": _versions(),
        }

    def start(self) -> None:
        arguments = shlex.join(_public(sys.argv[1:]))
        demo = self._plan.demo
        self._write(demo=demo, arguments=arguments, started=_now(), finished=None, **self.facts())
        notice = self._path.with_name("DEMO.txt")
        if demo:
            notice.write_text(DEMO_NOTICE + "\n")
        elif notice.is_file() and notice.read_bytes().strip() == DEMO_NOTICE.encode():
            notice.unlink()

    def finish(self) -> None:
        self._write(finished=_now())

    def _write(self, **changes: Any) -> None:
        self._written |= changes
        text = json.dumps(self._written, indent=2, ensure_ascii=False)
        with replacing(self._path) as file:
            file.write(text.encode(errors="replace"))


def job_errors(failed: Iterable[Any]) -> Iterator[str]:
    """What the failed jobs said, which Snakemake's own account of them buries."""
    for log in filter(Path.exists, sorted(Path(log) for job in failed for log in job.log)):
        _, found, message = log.read_text("utf-8", "replace").partition(" Error: ")
        if found:
            yield f"\nError in {log.stem}: {message}"


@cache
def _versions() -> dict[str, str]:
    # Of two installations, the first on the path is the one in use.
    versions = {p.name.lower(): p.version for p in reversed(list(distributions()))}
    return {"python": platform.python_version(), **dict(sorted(versions.items()))}


def _public(arguments: list[str]) -> Iterator[str]:
    """Without the values of the storage plugins' options, which include their keys."""
    secret = False
    for argument in arguments:
        if argument.startswith("--"):
            secret = argument.startswith("--storage-")
            yield argument.partition("=")[0] if secret else without_secrets(argument)
        else:
            yield "..." if secret else without_secrets(argument)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
