"""How a rule calls a library function: the Snakefile's half. runner.py is the job's half."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from sswe.workflow.code import code_hash
from sswe.workflow.home import HOME, PACKAGE

SHELL = "{params.runner:q} {params.call:q} {log:q}"


def call_params(
    python: str,
    function: str,
    arguments: Mapping[str, Any] | Callable[[Any], Mapping[str, Any]],
    demo: bool,
    gpu: bool,
) -> dict[str, Callable[..., Any]]:
    """The params of a rule that runs `module:function`.

    The function gets `arguments`, the rule's named inputs and outputs, and `threads`, `gpu` and
    `fingerprint` if it asks. An argument that starts with "_" is tracked but not passed.

    Snakemake reruns a job when `call` changes. It does not track `runner`, which is derived from
    `input` and `threads`, so that resources and the place of the installation rerun nothing.
    """

    def call(wildcards: Any) -> str:
        values = arguments(wildcards) if callable(arguments) else arguments
        code = code_hash(function.partition(":")[0])
        tracked = {"function": function, "code": code, "arguments": values}
        if demo:
            # Its files are deleted only after a user's run is planned, which must count on none.
            tracked["demo"] = "yes"
        return json.dumps(tracked, sort_keys=True, ensure_ascii=False)

    def runner(wildcards: Any, input: Any, output: Any, threads: int) -> list[str]:
        context = {
            "inputs": {name: paths for name, paths in input.items() if not name.startswith("_")},
            "outputs": dict(output.items()),
            "threads": threads,
            "gpu": gpu,
        }
        script = HOME / "workflow" / "scripts" / "job.py"
        # With exec, the job is Snakemake's own child, and can tell when Snakemake dies.
        return ["exec", python, str(script), str(PACKAGE), json.dumps(context, ensure_ascii=False)]

    return {"call": call, "runner": runner}
