"""How a rule names its library function, and all that the function's result depends on."""

import json
import platform
import re
from collections.abc import Callable, Mapping
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from sswe.workflow.code import code_of
from sswe.workflow.inputs import Input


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
        code = code_of(self.function)
        return {
            "function": self.function,
            "code": code.digest,
            "software": {name: _version(name, environment) for name in ["python", *code.libraries]},
            "arguments": json.loads(
                json.dumps(dict(sorted(arguments.items())), default=Input.dump)
            ),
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
