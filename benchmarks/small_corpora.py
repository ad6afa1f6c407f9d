"""The French model's AUC by the number of posts, with and without a teacher.

    python benchmarks/small_corpora.py DATA/fr WORK [SIZE ...]

It has no ratings and no Train. Each sample is of distinct posts and holds the smaller ones, so the
teacher labels no post twice.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

import yaml

from sswe.formats.source import Source
from sswe.teacher.questions import sample_posts
from sswe.workflow.home import HOME

TEACHER = "nlptown/bert-base-multilingual-uncased-sentiment"
TESTS = ("restaurants_test.xml", "deft2017.csv", "umsab.csv")
SCORES = "results/work/model/predictions/recommended_zero_shot.json"


def measure(data: Path, work: Path, teacher: str | None, cores: int) -> list[float]:
    settings = {
        "posts": "../posts.jsonl",
        "gold": {"tests": [str(data / "gold" / name) for name in TESTS]},
        "teacher": {"model": teacher},
        "resources": {"threads": 1},
    }
    project = work / ("taught" if teacher else "alone")
    project.mkdir(exist_ok=True)
    (project / "config.yaml").write_text(yaml.safe_dump(settings))
    command = [sys.executable, "-m", "snakemake", SCORES, "-s", HOME / "Snakefile", f"-c{cores}"]
    with (project / "log").open("w") as log:
        subprocess.run(command, cwd=project, stderr=log, check=True)
    return [scores["auc"] for scores in json.loads((project / SCORES).read_text()).values()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("sizes", nargs="*", type=int, default=[3000, 10_000, 30_000, 100_000])
    parser.add_argument("--cores", type=int, default=2)
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    posts = sample_posts([Source(path=str(args.data / "posts"))], max(args.sizes))
    print("| Posts | restaurants | deft2017 | umsab | With a teacher | deft2017 | umsab |")
    print("|---:" * 7 + "|")
    for size in args.sizes:
        lines = (json.dumps({"text": text}) + "\n" for text in posts[:size])
        (args.work / "posts.jsonl").write_text("".join(lines))
        runs = [measure(args.data.resolve(), args.work, t, args.cores) for t in (None, TEACHER)]
        cells = " | ".join(f"{auc:.1f}" for run in runs for auc in run)
        print(f"| {size:,} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
