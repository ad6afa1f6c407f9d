"""One use of the workflow, alone or as a module: its rules, and the state of their jobs."""

import hashlib
import json
import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from snakemake.exceptions import WorkflowError
from snakemake.settings.types import DeploymentMethod, RerunTrigger

from sswe.errors import InputError
from sswe.workflow.call import code_of
from sswe.workflow.downloads import Download
from sswe.workflow.forks import Forks
from sswe.workflow.home import HOME, PACKAGE
from sswe.workflow.plan import Plan
from sswe.workflow.receipts import Checksums, Receipt, Results, checksums
from sswe.workflow.record import Record
from sswe.workflow.settings import read_config

Job = Any  # Snakemake's, which has no types to check against.

SCRIPT = [str(HOME / "workflow/scripts/job.py"), str(PACKAGE)]
NOT_IN_SETTINGS = "{} is not among the files that the settings call for."
# The parts of a call, with the word by which Snakemake's --rerun-triggers can overlook each.
TRIGGERS = {
    "arguments": None,
    "software": RerunTrigger.SOFTWARE_ENV,
    "function": RerunTrigger.CODE,
    "code": RerunTrigger.CODE,
}


class Run:
    def __init__(self, workflow: Any, config: Mapping[str, Any]) -> None:
        module = not workflow.modifier.is_main_snakefile()
        for path in workflow.overwrite_configfiles:
            read_config(Path(path))  # Snakemake's own reader lets a repeated key hide the first.
        if odd := re.search(r"\{\s*\d\w*\s*[,}]", str(Path.cwd())):
            raise InputError(
                f"Snakemake cannot work in a folder with {odd[0]} in its path. Rename it."
            )
        self.workflow = workflow
        self.results = Results(Path(workflow.modifier.path_modifier.replace_prefix("results/")))
        self.plan = Plan.of(config, self.results, module)
        self.record = Record(self.plan, lambda path: self.checksum(path))
        self.record.protect_results()
        self.rule_names: dict[Any, str] = {}
        self.targets: list[str] = []
        self._conda = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
        self._fetched: dict[str, bool] = {}
        # macOS's libraries cannot be forked, and another workflow may set up its jobs' shells.
        forking = sys.platform == "linux" and not module and os.getenv("SSWE_FORK") != "0"
        self._forks = Forks([sys.executable, *SCRIPT]) if forking else None

    def adopt(self, rules: Mapping[str, Any]) -> None:
        """Gives each rule that makes a call its log, its environment and its command."""
        # The trends of `posts` are made only on request, and then kept.
        wanted = [*rules["all"].input, *rules["trends"].input]
        self.targets = [path for path in wanted if isinstance(path, str)]
        for name, rule in rules.items():
            if "call" not in rule.params.keys():  # noqa: SIM118 (no dict)
                continue
            rule.sswe, self.rule_names[rule] = self, name
            job = ".".join([name, *(f"{{{wildcard}}}" for wildcard in sorted(rule.wildcard_names))])
            if not rule.log:
                rule.log_modifier = rule.output_modifier
                rule.set_log(f"results/logs/{job}.log")
            on_gpu = self.plan.settings.gpus and "gpu" in rule.resources
            rule.conda_env = rule.conda_env or str(HOME / f"envs/{'gpu' if on_gpu else 'cpu'}.yaml")
            # Snakemake does not track a parameter that takes `output`.
            rule.set_params(command=lambda wildcards, output: self._command(output[0]))
            if self._forks:
                rule.run_func = self._forking(rule, self._forks)

    @cached_property
    def checksum(self) -> Checksums:
        return Checksums(self._scratch(str(self.results.root)))

    def name(self, job: Job) -> str:
        values = (value for _, value in sorted(job.wildcards_dict.items()))
        return ".".join([self.rule_names[job.rule], *values])

    def why_stale(self, job: Job, receipt: Receipt, made: Mapping[str, dict[str, str]]) -> str:
        """Empty if it is fresh. `made` has the checksums of each output of the jobs before it.

        An output that is missing is Snakemake's concern: it is made again if it is needed.
        """
        if not receipt.call or receipt.demo != self.plan.demo:
            return "There is no receipt for its outputs"
        call = self._describe(job)
        for part, trigger in TRIGGERS.items():
            heeded = trigger is None or trigger in self.workflow.rerun_triggers
            if heeded and receipt.call[part] != call[part]:
                return f"Changed {part}: {', '.join(_changes(receipt.call[part], call[part]))}"
        if behind := [each.shown for each in _downloads(job) if not self._fetched[each.url]]:
            return f"Changed inputs: {', '.join(behind)}"
        inputs: dict[str, str] = {}
        for name, path in self._reads(job).items():
            known = path in made and not Path(path).is_dir()  # A folder may have gained files.
            inputs |= made[path] if known else checksums(name, Path(path), self.checksum)
        if list(inputs.items()) != list(receipt.inputs.items()):
            changed = [n for n in inputs | receipt.inputs if inputs.get(n) != receipt.inputs.get(n)]
            return f"Changed inputs: {', '.join(changed[:5]) or 'their order'}"
        for output in job.output:
            if not (written := receipt.made(self.key(output))):
                return "There is no receipt for its outputs"
            if not output.is_storage and Path(output).exists():
                for name, checksum in written.items():
                    if self.checksum(self.results.root / name) != checksum:
                        return f"Changed since it was written: {self.results.root / name}"
        return ""

    def fetch(self, job: Job) -> None:
        """Brings the job's downloads up to date or, in a dry run, finds out if they are."""

        def storage(plugin: str, url: str) -> Any:
            return getattr(self.workflow.storage_registry, plugin)(url).flags["storage_object"]

        # Snakemake's listings have no executor.
        looking = self.workflow.executor_plugin is None or self.workflow.dryrun
        for download in _downloads(job):
            if download.url not in self._fetched:
                self._fetched[download.url] = download.update(storage, self.checksum, looking)

    def refuse_overwriting(self, jobs: list[Job]) -> None:
        outputs = {Path(path).resolve() for job in jobs for path in job.output}
        for path in self.given_files():
            if outputs & {path, path.parent}:
                raise InputError(f"{path} is an input, and this run would write over it. Move it.")

    def refuse_orphans(self, job: Job, produced: set[str]) -> None:
        """What is left in work/ of a removed variant has no job to keep it fresh."""
        if orphans := set(job.input) - produced - set(job.input.get("_given", [])):
            raise InputError(NOT_IN_SETTINGS.format(min(orphans)))

    def given_files(self) -> set[Path]:
        return {path.resolve() for named in self.plan.inputs for path in named.files}

    def write_order(self, job: Job) -> None:
        """The fields of the runner's `Order`."""
        inputs = {name: paths for name, paths in job.input.items() if not name.startswith("_")}
        order = {
            "job": self.name(job),
            "root": str(self.results.root),
            "log": job.log[0],
            "call": self._describe(job),
            "demo": self.plan.demo,
            "inputs": inputs,
            "outputs": dict(job.output.items()),
            "reads": self._reads(job),
            "writes": {self.key(path): path for path in job.output},
            "threads": job.threads,
            "gpu": self.plan.settings.gpus > 0,
        }
        self._scratch(job.output[0]).write_text(json.dumps(order))

    def key(self, file: Any) -> str:
        """A file's name in receipts: the same wherever the project, or a job's copy of it, lies."""
        name = file.storage_object.query if file.is_storage else str(file)
        return name.removeprefix(f"{self.results.root}/")

    def _describe(self, job: Job) -> dict[str, Any]:
        environment = Path(str(job.rule.conda_env))
        pinned = self._conda and environment.is_file()
        return job.rule.params.call.describe(job.wildcards, environment if pinned else None)

    def _reads(self, job: Job) -> dict[str, str]:
        given = job.rule.params.call.given(job.wildcards)
        files = {str(path): str(path) for named in given for path in named.files}
        declared = set(job.input.get("_given", []))
        return files | {self.key(file): str(file) for file in job.input if file not in declared}

    def _scratch(self, key: str) -> Path:
        name = hashlib.sha256(key.encode(errors="replace")).hexdigest()[:24]
        return self.workflow.persistence.aux_path / f"sswe-{name}.json"

    def _command(self, output: str) -> list[str]:
        python = "python" if self._conda else sys.executable
        # With exec, the job is Snakemake's own child, and can tell when Snakemake dies.
        return ["exec", python, *SCRIPT, str(self._scratch(output))]

    def _forking(self, rule: Any, forks: Forks) -> Callable[..., None]:
        """The rule's action, with a fork in place of the shell wherever that comes to the same."""
        in_a_shell, workflow, function = rule.run_func, self.workflow, rule.params.call.function

        def action(*arguments: Any) -> None:
            _, _, params, _, threads, resources, *_ = arguments
            if (
                threads > 1
                or workflow.non_local_exec
                or not workflow.is_main_process
                or workflow.deployment_settings.deployment_method
                or resources.get("gpu")
                or "torch" in code_of(function)[1]  # It may crash beside TensorFlow.
            ):
                in_a_shell(*arguments)
                return
            status = forks.run(function.partition(":")[0], params.command[-1], resources.tmpdir)
            if status is None:
                raise WorkflowError("The job was interrupted, or killed for lack of memory.")
            if status:
                raise WorkflowError(f"The job ended with status {status}.")

        return action


def _downloads(job: Job) -> list[Download]:
    return [each for named in job.rule.params.call.given(job.wildcards) for each in named.downloads]


def _changes(old: Any, new: Any, place: str = "") -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _changes(old.get(key), new.get(key), f"{place}.{key}".strip("._"))
    elif old != new:
        values = f"{old} to {new}"
        yield f"{place} {values}".strip() if len(values) < 80 else place
