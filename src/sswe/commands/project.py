"""`sswe init` and `sswe run`: the workflow, from an installed package."""

import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

from sswe.errors import InputError
from sswe.workflow.home import DEFAULTS, HOME

HEADER = """\
# Settings for `sswe run`. Uncomment and edit what you need, starting with `posts`:
#
#   posts: [data/2018-*.jsonl.gz]
#   gold:
#     train: data/train.csv
#     tests: [data/test.csv]
#
# Paths are relative to this folder. Until an input is named, `sswe run` runs the demo.

"""

_SETS_CORES = re.compile(r"-[a-z]*[cj]|--(cores|jobs|executor|(workflow-)?profile)")


def init_project(folder: Path) -> str:
    """Every default is written as a comment, so the file holds only what the user changes."""
    config = folder / "config.yaml"
    if config.exists():
        raise InputError(f"{config} already exists, and is left as it is.")
    (folder / "data").mkdir(parents=True, exist_ok=True)
    lines = DEFAULTS.read_text("utf-8").splitlines()[2:]
    config.write_text(HEADER + "".join(map(_commented, lines)), "utf-8")
    return f"Wrote {config}. Name your posts there, then run `sswe check` and `sswe run` beside it."


def _commented(line: str) -> str:
    setting = line.lstrip()
    if not setting or setting.startswith("#") or setting.endswith(":"):
        return f"{line}\n"
    return f"{line.removesuffix(setting)}# {setting}\n"


def run_workflow(arguments: list[str]) -> NoReturn:
    """Becomes Snakemake, so that signals and the exit status need no forwarding."""
    if not find_spec("snakemake"):
        raise InputError(
            "This installation can only predict: Snakemake is missing. "
            "To run the workflow, install sswe again without --no-deps."
        )
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(HOME / "Snakefile")]
    if "SNAKEMAKE_PROFILE" not in os.environ and not any(map(_SETS_CORES.match, arguments)):
        command += ["--cores", "all"]
    os.execv(sys.executable, [*command, *map(_shipped, arguments)])


def _shipped(argument: str) -> str:
    """Lets profiles/slurm and examples/paper.yaml name the shipped files, if none is here."""
    match = re.fullmatch(r"(--[\w-]+=|)((?:profiles|examples)/.+)", argument)
    if match and not Path(match[2]).exists() and (HOME / match[2]).exists():
        return f"{match[1]}{HOME / match[2]}"
    return argument
