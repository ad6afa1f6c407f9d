"""results/run.json: the settings, versions and inputs behind the results beside it."""

import hashlib
import json
import platform
import shlex
import shutil
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from sswe.errors import InputError
from sswe.formats.atomic import replacing
from sswe.workflow.plan import Plan

RESULTS = Path("results")
RECORD = RESULTS / "run.json"
DEMO_NOTICE = "This is the demo. Its data is made up, so its scores say nothing about accuracy."
DEMO_FILE = RESULTS / "DEMO.txt"
# What the workflow writes. Anything else in results/ is the user's.
OUTPUTS = (
    *("benchmarks", "corpus", "embeddings", "logs", "model", "rejects", "work", "DEMO.txt"),
    *("lexicon.tsv", "lexicon_recommended.tsv", "lexicon_scores.csv", "predictions.parquet"),
    *("table.csv", "table.md", "table.tex", "report.html"),
)


def protect_results(plan: Plan) -> None:
    """A forgotten --configfile must not let the demo overwrite hours of work."""
    if plan.demo and not _last_record().get("demo", True):
        raise InputError(
            "No posts or ratings are named, which would run the demo over the results of your own "
            "data. Add your --configfile, or run the demo elsewhere with --directory."
        )


def record_start(plan: Plan) -> None:
    last = _last_record()
    if last.get("demo") and not plan.demo:
        for path in (RESULTS / name for name in OUTPUTS):
            if path.is_dir():
                shutil.rmtree(path)
            path.unlink(missing_ok=True)
    RESULTS.mkdir(exist_ok=True)
    if plan.demo:
        DEMO_FILE.write_text(DEMO_NOTICE + "\n")
    versions = {package.name.lower(): package.version for package in distributions()}
    known = last.get("inputs", {})
    _write(
        {
            "demo": plan.demo,
            "arguments": shlex.join(sys.argv[1:]),
            "started": _now(),
            "finished": None,
            "settings": plan.settings.model_dump(mode="json", exclude_unset=True),
            "inputs": {str(p): _describe(p, known.get(str(p), {})) for p in plan.inputs.files},
            "platform": platform.platform(),
            "versions": {"python": platform.python_version(), **dict(sorted(versions.items()))},
        }
    )


def record_finish() -> None:
    _write(_last_record() | {"finished": _now()})


def job_errors() -> Iterator[str]:
    """What this run's failed jobs said, which Snakemake's own account of them buries."""
    for log in sorted((RESULTS / "logs").glob("*.log")):
        if log.stat().st_mtime_ns >= RECORD.stat().st_mtime_ns:
            _, found, message = log.read_text("utf-8", "replace").partition(" Error: ")
            if found:
                yield f"\nError in {log.stem}: {message}"


def _describe(path: Path, known: dict[str, Any]) -> dict[str, Any]:
    stat = path.stat()
    state = {"bytes": stat.st_size, "modified_ns": stat.st_mtime_ns}
    if state.items() <= known.items():
        return known  # Spares reading gigabytes at every start.
    with path.open("rb") as file:
        return state | {"sha256": hashlib.file_digest(file, "sha256").hexdigest()}


def _last_record() -> dict[str, Any]:
    return json.loads(RECORD.read_bytes()) if RECORD.exists() else {}


def _write(record: dict[str, Any]) -> None:
    with replacing(RECORD) as file:
        file.write(json.dumps(record, indent=2, ensure_ascii=False).encode(errors="replace"))


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
