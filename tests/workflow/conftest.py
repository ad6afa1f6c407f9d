"""A project folder, and two ways to ask Snakemake about it: as a user does, and in this process."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import pytest
import yaml
from snakemake.api import SnakemakeApi
from snakemake.settings import types

from sswe.workflow import runner
from sswe.workflow.home import DEMO, HOME
from sswe.workflow.settings import read_config


@dataclass
class Project:
    folder: Path

    def configure(self, settings):
        (self.folder / "config.yaml").write_text(yaml.safe_dump(settings))

    def start(self, *arguments, home=HOME, snakefile=None, env=None, **options):
        snakefile = snakefile or home / "Snakefile"
        command = [sys.executable, "-m", "snakemake", "-s", snakefile, "--cores", "1"]
        return subprocess.Popen(
            [*command, *arguments],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": str(home / "src")} | (env or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
            **options,
        )

    def run(self, *arguments, fails=False, **options):
        process = self.start(*arguments, **options)
        output = process.communicate()[0]
        assert bool(process.returncode) == fails, output
        return output

    def jobs_run(self, *arguments, **options):
        """Jobs go by the names of their logs, such as train_variant.cnn.0."""
        return set(re.findall(r"log: .*results/logs/(.+)\.log", self.run(*arguments, **options)))

    @contextmanager
    def dag(self, overrides, **resources):
        with SnakemakeApi(types.OutputSettings(dryrun=True, quiet={types.Quietness.ALL})) as api:
            workflow = api.workflow(
                types.ResourceSettings(**{"cores": 1} | resources),
                types.ConfigSettings(config=overrides),
                snakefile=HOME / "Snakefile",
                workdir=self.folder,
            ).dag(types.DAGSettings())
            workflow = workflow.workflow_api._workflow
            workflow._prepare_dag(forceall=False, ignore_incomplete=False, lock_warn_only=True)
            workflow._build_dag()
            yield workflow.dag

    def plan(self, overrides, **resources):
        """The jobs that would run, and all the jobs."""
        with self.dag(overrides, **resources) as dag:
            jobs = {Path(job.log[0]).stem: job for job in dag.jobs if job.log}
            return {name for name, job in jobs.items() if dag.needrun(job)}, set(jobs)

    def pretend_to_run(self):
        """The real runner and receipts, around functions that only write their own names."""

        def call(job, fingerprint):
            for path in job.writes.values():
                path.with_name(f".partial.{path.name}").write_text(f"{path} {fingerprint}")

        with (
            self.dag({}) as dag,
            mock.patch.object(runner.Order, "_call", call),
            mock.patch.object(runner, "_log_to"),
        ):
            for job in (job for level in dag.toposorted() for job in level if job.log):
                dag.workflow.iocache.deactivate()
                dag.workflow.execution_settings = types.ExecutionSettings()
                dag.workflow.async_run(job.prepare())
                order = json.loads(Path(job.params.command[-1]).read_text())
                runner.Order(**order).run()

    def results(self):
        """The content of each file that a user would take for a result."""
        root = self.folder / "results"
        records = ("work", "logs", "benchmarks", "receipts", "run.json", "report.html")
        return {
            str(path.relative_to(root)): path.read_bytes()
            for path in root.rglob("[!.]*")
            if path.is_file() and path.relative_to(root).parts[0] not in records
        }


@pytest.fixture(scope="session")
def make_project(tmp_path_factory):
    def make(settings):
        project = Project(tmp_path_factory.mktemp("projet") / "données d'été")
        project.folder.mkdir()
        project.configure(settings)
        return project

    return make


@pytest.fixture(scope="session")
def make_tiny_project(make_project):
    """Some of the demo's files as a user's own, under names that a shell would trip on."""

    def make(settings):
        project = make_project(read_config(Path(__file__).with_name("tiny.yaml")) | settings)
        shutil.copy(DEMO / "demo-2018-04.jsonl.gz", project.folder / "août 2018.jsonl.gz")
        shutil.copy(DEMO / "demo-train.xml", project.folder / "train.xml")
        shutil.copy(DEMO / "demo-restaurants.xml", project.folder / "l'hôtel & co.xml")
        return project

    return make
