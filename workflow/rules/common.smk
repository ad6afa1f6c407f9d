# The checked settings, the final targets, and what every rule shares.

import os
import re
import sys
import warnings

from sswe.errors import InputError
from sswe.workflow.call import SHELL, call_params
from sswe.workflow.home import HOME
from sswe.workflow.plan import Plan
from sswe.workflow.record import (
    DEMO_NOTICE,
    job_errors,
    protect_results,
    record_finish,
    record_start,
)
from sswe.workflow.settings import read_config
from sswe.workflow.variants import paper_architecture

# Snakemake warns so whenever a resource depends on a file that is still to be made.
warnings.filterwarnings("ignore", "coroutine 'InputFiles", RuntimeWarning)

try:
    for path in workflow.overwrite_configfiles:
        read_config(path)  # Snakemake's own reader lets a repeated key hide the first.
    plan = Plan.of(config)
    protect_results(plan)
except InputError as error:
    sys.exit(f"Error: {error}")

settings, inputs = plan.settings, plan.inputs
SHARDS, RATINGS, TESTS = list(inputs.shards), list(inputs.ratings), list(inputs.tests)
RATED_CORPUS = expand("results/work/ratings/corpus/{shard}.parquet", shard=RATINGS)
RUNS = range(settings.seeds)
TRAIN = "results/work/train.parquet" if inputs.train else []
ENV = str(HOME / "envs" / "cpu.yaml")
TRAINING_ENV = str(HOME / "envs" / "gpu.yaml") if settings.gpus else ENV
CONDA = any(m.name == "CONDA" for m in workflow.deployment_settings.deployment_method)

# A submitted job also holds two Snakemake processes.
SNAKEMAKE_MB = 350
# The SLURM plugin guesses what it is not given, and its guess would beat these variables.
SITE = {
    resource: os.environ[variable]
    for resource, variable in [
        ("slurm_account", "SBATCH_ACCOUNT"),
        ("slurm_partition", "SBATCH_PARTITION"),
    ]
    if os.environ.get(variable)
    and resource not in (workflow.resource_settings.default_resources or {})
}

LEXICONS = ["results/lexicon.tsv", "results/lexicon_recommended.tsv"]
LEXICONS += ["results/lexicon_scores.csv"] if inputs.reference else []
# table.smk and report.smk add their own.
TARGETS = {
    "corpus": expand("results/corpus/{shard}.parquet", shard=SHARDS),
    "embeddings": expand("results/embeddings/{name}.vec", name=plan.vectors),
    "lexicon": LEXICONS if SHARDS else [],
    "model": ["results/model"],
}

if settings.gpus and "gpu" not in workflow.global_resources:
    workflow.register_resource("gpu", settings.gpus)


wildcard_constraints:
    run=r"\d+",
    spelling="plain|b|rated",


def target(name, needs):
    """A target's files. Asking for one that the inputs do not allow is an error."""
    message = f"Error: The {name} target needs `{needs}` in the settings."
    return lambda wildcards: TARGETS[name] or sys.exit(message)


def call(function, arguments=None):
    python = "python" if CONDA else sys.executable
    return call_params(python, f"sswe.{function}", arguments or {}, plan.demo, settings.gpus > 0)


def needs(mb, minutes, mb_per_mb=0, minutes_per_mb=0, gpu=False):
    """Resources that grow with the job's input, and double with each retry."""

    def scaled(base, slope, factor):
        return lambda wildcards, input, attempt: round(
            (base + slope * input.size_mb) * factor * 2 ** (attempt - 1) + 0.5
        )

    return {
        "mem_mb": scaled(mb + SNAKEMAKE_MB, mb_per_mb, settings.resources.memory_factor),
        "runtime": scaled(minutes, minutes_per_mb, settings.resources.runtime_factor),
        **({"gpu": 1} if gpu and settings.gpus else {}),
        **SITE,
    }


def shared_cores(jobs):
    """Threads for each of `jobs` that can run at once."""

    # A function, since the executor is not known while the Snakefile is read.
    def threads(wildcards):
        # A submitted job reads the Snakefile again, and must ask for no more than it was given.
        if workflow.remote_exec and (granted := os.getenv("SLURM_CPUS_PER_TASK")):
            return int(granted)
        if workflow.remote_exec or workflow.non_local_exec:
            return settings.resources.threads or 2
        cores = workflow.resource_settings.cores or 1
        return settings.resources.threads or max(1, cores // max(jobs, 1))

    return threads


def encoded_posts(spelling):
    return expand("results/work/encoded/{s}/{shard}.parquet", s=spelling, shard=SHARDS)


def encoded_ratings(spelling):
    shards = optional(spelling == "rated", RATINGS)
    return expand("results/work/ratings/encoded/{s}/{shard}.parquet", s=spelling, shard=shards)


def one_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


def optional(wanted, path):
    return path if wanted else []


def run_seed(wildcards):
    return settings.seed + int(wildcards.run)


def announce_demo():
    if plan.demo:
        logger.warning(DEMO_NOTICE)
