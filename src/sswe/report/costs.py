"""Time and memory by rule, from the benchmark files that Snakemake writes."""

import csv
from pathlib import Path
from typing import NamedTuple

from sswe.formats.cells import as_number


class Cost(NamedTuple):
    rule: str
    jobs: int
    seconds: float
    peak_mb: float


def costs_by_rule(folder: Path) -> list[Cost]:
    """Slowest first. A file's name starts with its rule, and an unmeasured figure counts as 0."""
    jobs: dict[str, list[dict[str, str]]] = {}
    for path in sorted(folder.glob("*.tsv")):
        for job in csv.DictReader(path.read_text().splitlines(), delimiter="\t"):
            jobs.setdefault(path.name.partition(".")[0], []).append(job)
    costs = [
        Cost(rule, len(lines), sum(_column(lines, "s")), max(_column(lines, "max_rss")))
        for rule, lines in jobs.items()
    ]
    return sorted(costs, key=lambda cost: -cost.seconds)


def _column(lines: list[dict[str, str]], name: str) -> list[float]:
    return [as_number(line.get(name) or "") or 0 for line in lines]
