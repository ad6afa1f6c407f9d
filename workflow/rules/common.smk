# The checked settings, the final targets, and what the rules share.

import re
import sys

from snakemake.io import flag
from snakemake.path_modifier import PATH_MODIFIER_FLAG

from sswe.errors import InputError
from sswe.workflow.call import Call
from sswe.workflow.dag import go_by_receipts
from sswe.workflow.home import PACKAGE
from sswe.workflow.machine import Machine
from sswe.workflow.receipts import checksums
from sswe.workflow.record import DEMO_NOTICE, job_errors
from sswe.workflow.run import Run
from sswe.workflow.variants import paper_architecture

try:
    go_by_receipts()
    this_run = Run(workflow, config)
except InputError as error:
    sys.exit(f"Error: {error}")

plan = this_run.plan
settings, inputs = plan.settings, plan.inputs
machine = Machine(workflow, settings)
needs, shared_cores = machine.needs, machine.shared_cores

SHELL = "{params.command:q}"
SHARDS, RATINGS, TESTS = list(inputs.shards), list(inputs.ratings), list(inputs.tests)
KINDS = {"posts": SHARDS, "ratings": RATINGS}
NETWORKS = sorted(set(settings.model.networks))
WORK = "results/work/model"
RUNS = range(settings.seeds)
TRAIN = "results/work/train.parquet" if inputs.train else []
TEST_SETS = expand("results/work/tests/{test}.parquet", test=TESTS)
POST_COUNTS = "results/work/posts/counts.json" if SHARDS else []
RATING_COUNTS = "results/work/ratings/counts.json" if RATINGS else []

LEXICONS = ["results/lexicon.tsv", "results/lexicon_recommended.tsv"] if SHARDS else []
LEXICON_SCORES = ["results/lexicon_scores.csv"] if SHARDS and inputs.reference else []
TABLES = ["results/table.csv", "results/table.md", "results/table.tex"]
TARGETS = {
    "corpus": expand("results/corpus/{shard}.parquet", shard=SHARDS),
    "embeddings": expand("results/embeddings/{name}.vec", name=plan.vectors),
    "lexicon": LEXICONS + LEXICON_SCORES,
    "table": [*TABLES, "results/predictions.parquet"] if plan.table_rows else [],
    "model": ["results/model"],
    "report": ["results/report.html"],
    "trends": ["results/trends.csv", "results/trends.html"] if inputs.followed else [],
}


wildcard_constraints:
    run=r"\d+",
    kind="posts|ratings",
    spelling="plain|b|rated",
    shard="[^/]+",


def target(name, needs):
    """A target's files. Asking for one that the inputs do not allow is an error."""
    message = f"Error: The {name} target needs `{needs}` in the settings."
    return TARGETS[name] or (lambda wildcards: sys.exit(message))


def given(named):
    """A user's files lie where they are named, whatever a module's prefix or the storage."""
    return [
        flag(path, PATH_MODIFIER_FLAG)
        for path in (named.declared(plan.results.root) if named else [])
    ]


def folder_checksums(name):
    """For a setting that may name a folder, or something on a hub."""
    folder = Path(name).expanduser()
    return checksums("folder", folder, this_run.checksum) if folder.is_dir() else None


def encoded(spelling, part):
    return f"results/work/encoded/{spelling}/{part}.parquet"


def vectors_of(wildcards, name):
    return optional(name, f"results/work/run{wildcards.run}/vectors/{name}.npz")


def cleaned(kind, suffix="parquet"):
    return [f"results/work/{kind}/cleaned/{shard}.{suffix}" for shard in KINDS[kind]]


def row_vectors(w):
    return vectors_of(w, plan.rows[w.row].vectors)


def row_preprocessing(w):
    return plan.preprocessing(plan.rows[w.row].vectors)


def row_file(method, folder, suffix="npz"):
    """An output that only the rows of this method have."""
    return f"results/work/run{{run}}/{folder}/{{row,{one_of(plan.rows_of(method))}}}.{suffix}"


def variant_file(folder, suffix):
    return f"results/work/run{{run}}/{folder}/{{name,{one_of(plan.variants)}}}.{suffix}"


def fit_outputs(method, suffix):
    return dict(
        fitted=row_file(method, "fitted", suffix),
        validation=row_file(method, "validation"),
    )


def network_files(stage, **suffixes):
    return {name: f"{WORK}/{stage}/{{network}}.{suffix}" for name, suffix in suffixes.items()}


def each_network(stage, suffix):
    return [f"{WORK}/{stage}/{network}.{suffix}" for network in NETWORKS]


def one_of(names):
    return "|".join(map(re.escape, names)) or "nothing^"


def optional(wanted, path):
    return path if wanted else []


def run_seed(wildcards):
    return settings.seed + int(wildcards.run)


def templates(wildcards):
    return checksums("templates", PACKAGE / "report" / "templates")


def announce_demo():
    if plan.demo:
        logger.warning(DEMO_NOTICE)
