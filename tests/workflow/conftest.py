"""A project folder, and ways to ask Snakemake about it: by its command line, or in this process."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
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
    warm: subprocess.Popen

    def configure(self, settings):
        (self.folder / "config.yaml").write_text(yaml.safe_dump(settings))

    def start(self, *arguments, home=HOME, env=None, **options):
        """In a process of its own, which can be signalled, or use another copy of sswe."""
        return subprocess.Popen(
            [sys.executable, "-m", "snakemake", "-s", home / "Snakefile", "--cores=1", *arguments],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": str(home / "src")} | (env or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
            **options,
        )

    def attempt(self, *arguments, snakefile=HOME / "Snakefile", env=None, max_file_bytes=None):
        """The status and the output. A limit on files' size fails writes as a full disk does."""
        with TemporaryDirectory() as scratch:
            os.mkfifo(pipe := f"{scratch}/output")  # A file would be subject to the limit.
            request = {
                "arguments": ["-s", str(snakefile), "--cores=1", *arguments],
                "folder": str(self.folder),
                "env": os.environ | (env or {}),
                "output": pipe,
                "max_file_bytes": max_file_bytes,
            }
            print(json.dumps(request), file=self.warm.stdin, flush=True)
            output = Path(pipe).read_text()
        return int(self.warm.stdout.readline()), output

    def run(self, *arguments, fails=False, home=None, **options):
        """With a `home`, Snakemake is started anew, and its jobs through the shell."""
        if home:
            process = self.start(*arguments, home=home, **options)
            output, status = process.communicate()[0], process.returncode
        else:
            status, output = self.attempt(*arguments, **options)
        assert bool(status) == fails, output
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
def warm_snakemake():
    one_thread = dict.fromkeys(runner.THREAD_VARIABLES, "1")  # Libraries read them on import.
    with subprocess.Popen(
        # Unbuffered, or a job could be forked while another thread holds the output's lock.
        [sys.executable, "-u", Path(__file__).with_name("warm_snakemake.py")],
        env=os.environ | {"PYTHONPATH": str(HOME / "src")} | one_thread,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        assert server.stdout.readline() == "ready\n"
        yield server


@pytest.fixture(scope="session")
def make_project(tmp_path_factory, warm_snakemake):
    def make(settings):
        project = Project(tmp_path_factory.mktemp("projet") / "données d'été", warm_snakemake)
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
