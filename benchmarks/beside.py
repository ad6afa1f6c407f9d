"""CPU-seconds of a whole run, in this checkout and in another, on one core.

    python benchmarks/beside.py OTHER_CHECKOUT [SNAKEMAKE'S ARGUMENTS]

With no arguments it runs the demo. Each run has an empty folder, so give absolute paths.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory


def cpu_seconds(checkout: Path, arguments: list[str]) -> float:
    command = [sys.executable, "-m", "snakemake", "-s", str(checkout / "Snakefile"), "--cores=1"]
    env, before = os.environ | {"PYTHONPATH": str(checkout / "src")}, os.times()
    with TemporaryDirectory() as folder:
        subprocess.run([*command, *arguments], cwd=folder, env=env, check=True)
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


if __name__ == "__main__":
    checkouts = Path(__file__).resolve().parents[1], Path(sys.argv[1]).resolve()
    ours, theirs = (cpu_seconds(checkout, sys.argv[2:]) for checkout in checkouts)
    print(f"{ours:,.0f} CPU-seconds against {theirs:,.0f}: {ours / theirs:.2f}")
