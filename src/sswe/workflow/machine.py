"""What each job asks of the machine or the cluster."""

import math
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sswe.workflow.schema import Settings

# A submitted job also holds two Snakemake processes.
SNAKEMAKE_MB = 350
# The SLURM plugin guesses what it is not given, and its guess would beat these variables.
SITE = {"slurm_account": "SBATCH_ACCOUNT", "slurm_partition": "SBATCH_PARTITION"}


class Machine:
    def __init__(self, workflow: Any, settings: Settings) -> None:
        self._workflow, self._settings = workflow, settings
        self._defaults = workflow.resource_settings.default_resources or {}
        if settings.gpus and "gpu" not in workflow.global_resources:
            workflow.register_resource("gpu", settings.gpus)

    def needs(
        self,
        mb: float,
        minutes: float = 5,
        mb_per_mb: float = 0,
        minutes_per_mb: float = 0,
        gpu: bool = False,
    ) -> dict[str, Any]:
        """Resources that grow with the job's input, and double with each retry."""

        def scaled(base: float, slope: float, factor: float) -> Callable[..., int]:
            def request(wildcards: Any, input: Any, attempt: int, rulename: str) -> int:
                given = self._workflow.get_rule(rulename).params.call.given(wildcards)
                files = {*map(Path, input), *(path for named in given for path in named.files)}
                size = sum(path.stat().st_size for path in files if path.exists()) / 2**20
                if any(file.is_storage for file in input):
                    size = input.size_mb  # Snakemake's own is slow, with an event loop a call.
                return math.ceil((base + slope * size) * factor * 2 ** (attempt - 1))

            return request

        factors = self._settings.resources
        memory = scaled(mb + SNAKEMAKE_MB, mb_per_mb, factors.memory_factor)
        needs: dict[str, Any] = {
            "mem_mb": memory,
            "runtime": scaled(minutes, minutes_per_mb, factors.runtime_factor),
        }
        if "mem_mb_per_cpu" in self._defaults:
            needs["mem_mb_per_cpu"] = self._per_cpu(memory)
        if gpu and self._settings.gpus:
            needs["gpu"] = 1
        for resource, variable in SITE.items():
            if os.environ.get(variable) and resource not in self._defaults:
                needs[resource] = os.environ[variable]
        return needs

    def shared_cores(self, jobs: int) -> Callable[[Any], int]:
        """Threads for each of `jobs` that can run at once."""
        workflow, chosen = self._workflow, self._settings.resources.threads

        # A function, since the executor is not known while the Snakefile is read.
        def threads(wildcards: Any) -> int:
            # A submitted job reads the Snakefile again, and must ask for no more than it was given.
            if workflow.remote_exec and (granted := os.getenv("SLURM_CPUS_PER_TASK")):
                return int(granted)
            if workflow.remote_exec or workflow.non_local_exec:
                return chosen or 2
            return chosen or max(1, (workflow.resource_settings.cores or 1) // max(jobs, 1))

        return threads

    def _per_cpu(self, memory: Callable[..., int]) -> Callable[..., int]:
        """Where a site sets this, the SLURM plugin ignores `mem_mb`. Some sites insist on it."""

        def request(wildcards: Any, input: Any, attempt: int, rulename: str, threads: int) -> int:
            own = self._workflow.resource_settings.overwrite_resources.get(rulename, {})
            if "mem_mb" in own or "mem" in own:
                return 0  # The plugin then takes the user's figure.
            return math.ceil(memory(wildcards, input, attempt, rulename) / threads)

        return request
