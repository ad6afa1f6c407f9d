"""A fingerprint of the code behind a job, since Snakemake does not follow imports."""

import ast
import hashlib
import re
from functools import cache
from pathlib import Path

from sswe.workflow.home import PACKAGE

# These cannot change a result.
UNTRACKED = {"sswe.errors", "sswe.progress"}

_IMPORT = re.compile(
    r"^ *(from sswe\S* import (?:\((?:[^)#]|#.*)*\)|.*)|import sswe.*)", re.MULTILINE
)


@cache
def code_hash(module: str) -> str:
    """A hash of the module's source and that of all the sswe modules it imports."""
    digest = hashlib.sha256()
    for name in sorted(dependencies(module)):
        digest.update(_file(name).read_bytes())
    return digest.hexdigest()[:16]


def dependencies(module: str) -> set[str]:
    found: set[str] = set()
    pending = {module}
    while pending:
        name = pending.pop()
        found.add(name)
        # sswe/__init__.py imports the model only inside `load`, so it counts only where named.
        package = {name.rpartition(".")[0]} - {"sswe", ""}
        pending |= (_imports(name) | package) - found - UNTRACKED
    return found


def _file(module: str) -> Path:
    path = PACKAGE.joinpath(*module.split(".")[1:])
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


@cache
def _imports(module: str) -> set[str]:
    names = set()
    # Parsing only the import lines keeps `snakemake -n` quick.
    for statement in _IMPORT.findall(_file(module).read_text("utf-8")):
        node = ast.parse(statement).body[0]
        if isinstance(node, ast.ImportFrom):
            names |= {str(node.module), *(f"{node.module}.{alias.name}" for alias in node.names)}
        elif isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
    return {name for name in names if _file(name).name in _listing(_file(name).parent)}


@cache
def _listing(folder: Path) -> set[str]:
    # Not Path.exists, which takes the class Source for source.py where case is ignored.
    return {path.name for path in folder.glob("*.py")}
