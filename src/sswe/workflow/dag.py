"""Makes Snakemake's graph of jobs go by receipts. Only this module overrides Snakemake's classes.

Snakemake decides by time stamps and by its memory of the last attempt, failed or not, and deletes
a job's outputs before it runs. It has no hook for either. Other workflows' rules stay as they are.
"""

import math
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import snakemake.workflow
from snakemake.dag import DAG
from snakemake.exceptions import InputFunctionException, MissingInputException, MissingRuleException
from snakemake.jobs import Job, Reason

from sswe.errors import InputError
from sswe.workflow.run import NOT_IN_SETTINGS, Run


def go_by_receipts() -> None:
    """An override that a newer Snakemake no longer calls would bring stale results in silence."""
    for ours in (_Stale, _Job, _Dag):
        for name in (name for name in vars(ours) if not name.startswith("_")):
            if not hasattr(ours.__base__, name):
                raise InputError(f"This Snakemake has no {name}. Install its version 9.27.")
    snakemake.workflow.DAG = _Dag


class _Stale(Reason):
    def __init__(self, why: str) -> None:
        super().__init__()
        self._why = why

    def __bool__(self) -> bool:
        return not self.finished

    def __str__(self) -> str:
        return self._why

    def get_names(self) -> Iterator[str]:
        yield self._why.partition(":")[0].lower()


class _Job(Job):
    """Its last good outputs stay until the runner replaces them. Those in storage cannot."""

    __slots__ = ()

    @property
    async def output_mintime(self) -> float:
        return math.inf  # No input is ever newer.

    async def prepare(self) -> None:
        await super().prepare()
        self.rule.sswe.write_order(self)

    async def remove_existing_output(self) -> None:
        if any(self.storage_output):
            await super().remove_existing_output()

    async def cleanup(self, skip_outputs: Iterable[str]) -> None:
        await super().cleanup([*skip_outputs, *self.local_output])


class _Dag(DAG):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._waiting: dict[Run, set[Job]] = {}  # The jobs that each run has still to finish.
        self._masked: set[Job] | None = None

    async def new_job(self, rule: Any, *arguments: Any, **options: Any) -> Job:
        if not hasattr(rule, "sswe"):
            return await super().new_job(rule, *arguments, **options)
        try:
            job = await super().new_job(rule, *arguments, **options)
        except InputFunctionException:
            sys.exit(f"Error: {NOT_IN_SETTINGS.format(options.get('targetfile', rule))}")
        job.__class__ = _Job
        return job

    async def update(self, jobs: list[Job], *arguments: Any, **options: Any) -> Job:
        """Snakemake would go through a known job's inputs again for each shard that needs it."""
        if len(jobs) != 1 or not isinstance(jobs[0], _Job):
            return await super().update(jobs, *arguments, **options)
        if jobs[0] in self.dependencies and jobs[0] not in (options.get("visited") or ()):
            return jobs[0]
        try:
            return await super().update(jobs, *arguments, **options)
        except MissingInputException as error:
            sys.exit(f"Error: {error}")  # Snakemake would make do with the job's old outputs.

    async def incomplete_files(self) -> list[str]:
        ours = {path for job in self._ours() for path in job.local_output}
        return [path for path in await super().incomplete_files() if path not in ours]

    async def update_needrun(self, create_inventory: bool = False) -> None:
        if self.workflow.is_main_process:
            try:
                self._judge()
            except InputError as error:
                sys.exit(f"Error: {error}")
        self._masked = set()
        await super().update_needrun(create_inventory)
        self._masked = None

    def bfs(self, direction: Any, *jobs: Job, **options: Any) -> Iterable[Job]:
        """`update_needrun` masks all that follows each stale shard. Once is enough."""
        if self._masked is None:
            return super().bfs(direction, *jobs, **options)
        found = list(super().bfs(direction, *jobs, stop=self._masked.__contains__))
        self._masked.update(found)
        return found

    async def postprocess(self, *arguments: Any, **options: Any) -> None:
        await super().postprocess(*arguments, **options)
        workflow = self.workflow
        starting = options.get("check_initial") and not (workflow.dryrun or workflow.touch)
        if starting and workflow.is_main_process:
            for run, jobs in self._by_run().items():
                await self._retire(run, jobs)
                run.record.start()
                run.checksum.save()
                self._waiting[run] = set(filter(self.needrun, jobs))
            self._record_finished()

    def register_running(self, jobs: set[Any]) -> None:
        super().register_running(jobs)
        for job in _singly(jobs):
            if isinstance(job, _Job) and self._waiting and self.reason(job).forced:
                run = job.rule.sswe  # Or the runner would find that there is nothing to redo.
                name = run.name(job)
                run.results.save(name, replace(run.results.receipt(name), call={}))

    async def finish(self, job: Any, *arguments: Any, **options: Any) -> Any:
        for waiting in self._waiting.values():
            waiting.difference_update(_singly([job]))
        self._record_finished()
        return await super().finish(job, *arguments, **options)

    def _ours(self) -> list[Job]:
        return [job for job in self.jobs if isinstance(job, _Job)]

    def _by_run(self) -> dict[Run, list[Job]]:
        """A module is read once more for each rule that its user changes."""
        runs: dict[Any, Run] = {}
        jobs: dict[Run, list[Job]] = {}
        for job in self._ours():
            jobs.setdefault(runs.setdefault(job.rule.sswe.results, job.rule.sswe), []).append(job)
        return jobs

    def _judge(self) -> None:
        runs = self._by_run()
        for run, jobs in runs.items():
            run.refuse_overwriting(jobs)
        made: dict[str, dict[str, str]] = {}
        stale: set[Job] = set()
        for job in (job for level in self.toposorted() for job in level if isinstance(job, _Job)):
            run = job.rule.sswe
            run.fetch(job)
            if not self.workflow.dag_settings.allowed_rules:
                run.refuse_orphans(job, set().union(*self.dependencies[job].values()))
            if not stale.isdisjoint(self.dependencies[job]):
                stale.add(job)  # Snakemake will name the job that it follows.
                continue
            receipt = run.results.receipt(run.name(job))
            made |= {str(path): receipt.made(run.key(path)) for path in job.output}
            if not self.finished(job) and (why := run.why_stale(job, receipt, made)):
                stale.add(job)
                self._reason[job] = _Stale(why)
        for run in runs:
            run.checksum.save()

    async def _retire(self, run: Run, jobs: list[Job]) -> None:
        """Removes the demo's results from a user's, and those that no target would make now."""
        if self.workflow.dag_settings.allowed_rules:
            return
        found = run.results.jobs()
        unwanted = found - {job.rule.sswe.name(job) for job in jobs}
        pending, seen = list(run.targets) if unwanted else [], set()
        while pending:
            if (file := pending.pop()) not in seen:
                seen.add(file)
                with suppress(MissingRuleException):
                    for job in await self.file2jobs(file):
                        if isinstance(job, _Job):
                            unwanted.discard(job.rule.sswe.name(job))
                            pending += job.input
        if not run.plan.demo:
            unwanted |= {name for name in found if run.results.receipt(name).demo}
        keep = run.given_files() if unwanted else set()
        for name in sorted(unwanted):
            run.results.retire(name, keep, run.checksum)

    def _record_finished(self) -> None:
        for run in [run for run, waiting in self._waiting.items() if not waiting]:
            run.record.finish()
            del self._waiting[run]


def _singly(jobs: Iterable[Any]) -> Iterator[Job]:
    return (one for job in jobs for one in (job if job.is_group() else [job]))
