"""How a rule names its library function, and all that the function's result depends on."""

import ast
import hashlib
import json
import platform
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from sswe.workflow.home import PACKAGE
from sswe.workflow.inputs import Input

# These cannot change a result.
UNTRACKED = {"sswe.errors", "sswe.progress", "pydantic"}
DISTRIBUTIONS = {"sklearn": "scikit-learn", "yaml": "pyyaml"}
ON_IMPORT, EVERYTHING = "", "*"

Name = tuple[str, str]  # A module, and one of its globals or of the two marks above.


class Call:
    """A rule's function, as `module:name` within sswe, and the arguments that are not its files.

    A value may be a function of the wildcards, and so may a whole group of arguments. A name that
    starts with "_" is tracked but not passed. An `Input` is passed as its sources.
    """

    def __init__(
        self, function: str, /, *groups: Callable[[Any], Mapping[str, Any]], **arguments: Any
    ) -> None:
        self.function, self._groups, self._arguments = f"sswe.{function}", groups, arguments

    def given(self, wildcards: Any) -> list[Input]:
        """The user's inputs among the arguments."""
        values = (self._arguments.get(name) for name in ("sources", "pretrained"))
        return list(filter(None, (_value(value, wildcards) for value in values)))

    def describe(self, wildcards: Any, environment: Path | None) -> dict[str, Any]:
        """As a receipt holds it. `environment` is the conda file that the job runs in, if any."""
        arguments = {name: _value(value, wildcards) for name, value in self._arguments.items()}
        for group in self._groups:
            arguments |= group(wildcards)
        plain = json.dumps(dict(sorted(arguments.items())), default=Input.dump)
        digest, libraries = code_of(self.function)
        return {
            "function": self.function,
            "code": digest,
            "software": {name: _version(name, environment) for name in ["python", *libraries]},
            "arguments": json.loads(plain),
        }


def _value(value: Any, wildcards: Any) -> Any:
    return value(wildcards) if callable(value) else value


@cache
def _version(library: str, environment: Path | None) -> str | None:
    if environment:
        pin = re.search(rf"- {library}==?(\S+)", environment.read_text())
        return pin[1] if pin else None
    if library == "python":
        return ".".join(platform.python_version_tuple()[:2])
    try:
        return version(library)
    except PackageNotFoundError:
        return None


@cache
def code_of(function: str) -> tuple[str, list[str]]:
    """A hash of the definitions that `module:name` can reach, and the libraries that they use.

    Comments, docstrings, layout and other definitions in the same files count for nothing.
    """
    module, _, name = function.partition(":")
    pending, reached = [(module, name)], set()
    parts, libraries = set(), set()
    while pending:
        module, name = pending.pop()
        if (module, name) in reached or module in UNTRACKED:
            continue
        reached.add((module, name))
        if (top := module.partition(".")[0]) != "sswe":
            libraries.add(DISTRIBUTIONS.get(top, top.replace("_", "-")))
        else:
            source, uses = _definition(module, name)
            parts |= source
            pending += uses
    digest = hashlib.sha256("\n".join(sorted(parts)).encode()).hexdigest()
    return digest[:16], sorted(libraries - sys.stdlib_module_names)


@cache
def _definition(module: str, name: str) -> tuple[set[str], list[Name]]:
    statements, imports = _read(module)
    uses = [(module, ON_IMPORT)]
    if name == EVERYTHING:
        return set(), uses + [(module, other) for other in statements.keys() | imports.keys()]
    if name == ON_IMPORT:
        parent = module.rpartition(".")[0]
        loaded = {parent, *(origin for origins in imports.values() for origin, _ in origins)}
        # sswe/__init__.py imports the model only inside `load`.
        uses += [(other, ON_IMPORT) for other in loaded if other.startswith("sswe.")]
    elif name not in statements and name not in imports and _file(f"{module}.{name}"):
        uses.append((f"{module}.{name}", EVERYTHING))
    own = statements.get(name, [])
    names = {node.id for part in own for node in ast.walk(part) if isinstance(node, ast.Name)}
    uses += [(module, used) for used in names if used in statements or used in imports]
    origins = imports.get(name, [])
    foreign = {f"{name} {origin}" for origin in origins if not origin[0].startswith("sswe")}
    return {*map(ast.dump, own), *foreign}, uses + origins


@cache
def _read(module: str) -> tuple[dict[str, list[ast.stmt]], dict[str, list[Name]]]:
    """The statements that define each global, and where each imported name comes from."""
    file = _file(module)
    tree = ast.parse(file.read_bytes() if file else "")
    imports: dict[str, list[Name]] = defaultdict(list)
    for node in _statements(tree):
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                imports[alias.asname or alias.name].append((str(node.module), alias.name))
        elif isinstance(node, ast.Import):
            for alias in node.names:
                imports[alias.asname or alias.name.split(".")[0]].append((alias.name, EVERYTHING))
    statements: dict[str, list[ast.stmt]] = defaultdict(list)
    for node in tree.body:
        match node:
            case ast.Import() | ast.ImportFrom():
                pass
            case (
                ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.Assign(targets=[ast.Name(id=name)])
                | ast.AnnAssign(target=ast.Name(id=name))
            ):
                statements[name].append(node)
            case _:
                statements[ON_IMPORT].append(node)
    return statements, imports


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """Every statement at any depth. Docstrings are removed on the way."""
    scopes = ast.Module | ast.ClassDef | ast.FunctionDef
    if isinstance(node, scopes) and ast.get_docstring(node, clean=False) is not None:
        del node.body[0]
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield child
            yield from _statements(child)


def _file(module: str) -> Path | None:
    path = PACKAGE.joinpath(*module.split(".")[1:])
    files = path / "__init__.py", path.with_suffix(".py")
    return next(filter(Path.exists, files), None)
