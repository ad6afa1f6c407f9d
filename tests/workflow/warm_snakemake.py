"""Runs Snakemake's command line for each request on standard input, and prints its status.

Most of a small run is imports, Snakemake's and then each job's. Here they are made once, and each
run and each of its jobs is a fresh fork. `Project.start` goes the whole way, as a user does.
"""

import json
import os
import re
import resource
import sys
from multiprocessing import get_context
from pkgutil import resolve_name

from snakemake import cli
from snakemake.exceptions import RuleException
from snakemake.executors import local

from sswe.workflow import call, dag, record, runner  # noqa: F401
from sswe.workflow.home import HOME


def run_snakemake(arguments, folder, env, output, max_file_bytes):
    pipe = os.open(output, os.O_WRONLY)
    os.dup2(pipe, 1)
    os.dup2(pipe, 2)
    os.chdir(folder)
    os.environ.update(env)
    if max_file_bytes:
        resource.setrlimit(resource.RLIMIT_FSIZE, [max_file_bytes] * 2)
    sys.argv[1:] = arguments
    cli.main()


def run_job(rule, input, output, params, *rest, in_a_shell=local.run_wrapper):
    if not hasattr(rule, "sswe"):
        in_a_shell(rule, input, output, params, *rest)
    elif not (child := os.fork()):
        status = 1
        try:
            status = runner.run_job(params.command[-1])
        finally:
            os._exit(status)
    elif os.waitpid(child, 0)[1]:
        raise RuleException("The job failed.", rule=rule)


local.run_wrapper = run_job
cli.get_argument_parser()  # It imports the plugins.
record._versions()
for rules in (HOME / "workflow/rules").glob("*.smk"):
    for function in re.findall(r'"([a-z_]+\.[\w.]+:\w+)"', rules.read_text("utf-8")):
        resolve_name(f"sswe.{function}")
        call.code_of(f"sswe.{function}")

print("ready", flush=True)
for request in sys.stdin:
    process = get_context("fork").Process(target=run_snakemake, kwargs=json.loads(request))
    process.start()
    process.join()
    print(process.exitcode, flush=True)
os._exit(0)  # Unloading TensorFlow takes seconds.
