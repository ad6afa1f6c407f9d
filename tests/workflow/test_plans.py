"""The jobs, resources and messages that each kind of project gets."""

import inspect
import json
import shutil
from collections import Counter
from pkgutil import resolve_name

import pytest

from sswe.workflow.home import DEFAULTS, DEMO, HOME
from sswe.workflow.settings import read_config

POSTS, RATINGS = {"posts": ["août 2018.txt"]}, {"ratings": ["stars.csv"]}
TRAIN, TESTS = {"gold.train": "train.csv"}, {"gold.tests": ["l'hôtel (2).csv"]}
EVERYTHING = POSTS | RATINGS | TRAIN | TESTS
COUNTED = "word2vec train_variant fit_classifier fit_transfer score_classifier score_vote stack"


@pytest.fixture
def project(make_project):
    project = make_project({})
    for name in ("août 2018.txt", "stars.csv", "train.csv", "l'hôtel (2).csv"):
        (project.folder / name).write_text("text")
    return project


@pytest.mark.parametrize(
    ("settings", "counts", "table"),
    [
        (RATINGS, [1, 0, 0, 0, 0, 0, 0], False),
        (RATINGS | TRAIN | TESTS, [1, 0, 1, 0, 1, 0, 1], True),
        (POSTS, [2, 8, 0, 0, 0, 0, 0], False),
        (POSTS | TRAIN, [2, 8, 17, 6, 0, 1, 1], True),
        (POSTS | TESTS, [2, 8, 0, 0, 0, 1, 0], True),
        (EVERYTHING, [3, 8, 17, 6, 17, 1, 1], True),
        # No row uses rnn_avg or rnn_max with emojis, so they are trained once.
        (EVERYTHING | {"seeds": 2}, [5, 14, 34, 12, 34, 2, 1], True),
        (EVERYTHING | read_config(HOME / "examples/paper.yaml"), [4, 16, 31, 12, 31, 1, 1], True),
    ],
)
def test_all_that_the_inputs_allow_is_planned(project, settings, counts, table):
    rules = Counter(job.partition(".")[0] for job in project.plan(settings)[0])
    assert [rules[rule] for rule in COUNTED.split()] == counts
    assert (rules["assemble_table"], rules["publish_model"], rules["write_report"]) == (table, 1, 1)


def test_just_the_jobs_that_can_use_a_gpu_get_one_and_its_environment(project):
    with project.dag(EVERYTHING | {"gpus": 2}) as dag:
        assert dag.workflow.global_resources["gpu"].value == 2
        for job in (job for job in dag.jobs if "call" in job.params.keys()):  # noqa: SIM118
            function = resolve_name(json.loads(job.params.call)["function"])
            can = "gpu" in inspect.signature(function).parameters
            assert job.resources.get("gpu", 0) == can, job
            assert job.conda_env_spec.file.get_filename() == ("gpu.yaml" if can else "cpu.yaml")


def test_tiny_jobs_are_not_submitted(project):
    with project.dag(EVERYTHING) as dag:
        submitted = {job.name for job in dag.jobs} - dag.workflow._localrules
    assert {"clean", "word2vec", "train_variant", "fit_classifier"} < submitted
    assert not [name for name in submitted if name.startswith(("check", "score", "publish"))]


def test_requests_grow_with_the_input_and_with_each_retry(project):
    def requests(attempt):
        with project.dag(POSTS | TRAIN) as dag:
            job = next(job for job in dag.jobs if job.name == "prepare_train")
            job.attempt = attempt
            return job.resources.mem_mb, job.resources.runtime

    small = requests(1)
    assert requests(2) == pytest.approx([2 * request for request in small], abs=2)
    (project.folder / "train.csv").write_bytes(bytes(10**7))
    assert requests(1)[0] > small[0] + 100


@pytest.mark.parametrize(("default", "partition"), [({}, "lab"), ({"slurm_partition": "x"}, "x")])
def test_a_sites_account_and_partition_reach_every_job(project, monkeypatch, default, partition):
    monkeypatch.setenv("SBATCH_PARTITION", "lab")
    with project.dag(RATINGS, default_resources={"slurm_account": "ours"} | default) as dag:
        jobs = [job for job in dag.jobs if job.log]
        assert {(j.resources.slurm_account, j.resources.slurm_partition) for j in jobs} == {
            ("ours", partition)
        }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--config", "sswe={epoch: 1}"], "Unknown setting sswe.epoch. Did you mean sswe.epochs?"),
        (["--configfile", "twice.yaml"], "twice.yaml, line 2: seed is set twice."),
        (
            ["table", "--config", "posts=stars.csv"],
            "The table target needs `gold` in the settings.",
        ),
    ],
)
def test_a_settings_error_is_one_message_before_any_job(project, arguments, message):
    (project.folder / "twice.yaml").write_text("seed: 1\nseed: 2\n")
    output = project.run(*arguments, fails=True)
    assert output.splitlines()[-1].startswith("Error: ")
    assert output.endswith(f"{message}\n")
    assert "Traceback" not in output
    assert not (project.folder / "results").exists()


def test_the_demos_results_and_a_users_never_mix(project):
    results = project.folder / "results"
    april, may = (f"results/work/cleaned/demo-2018-0{month}.parquet" for month in (4, 5))
    assert "This is the demo" in project.run(april, may)
    assert (results / "DEMO.txt").exists()
    (results / "notes.txt").write_text("mine")

    # The hardest case: the user's one shard is also one of the demo's.
    own = f"posts={DEMO / 'demo-2018-04.jsonl.gz'}"
    assert "This is the demo" not in project.run("corpus", "--config", own)
    assert [path.name for path in results.glob("*.txt")] == ["notes.txt"]
    assert not list(results.rglob("*2018-05*"))

    assert "would run the demo over the results of your own" in project.run(fails=True)
    assert (results / "corpus/demo-2018-04.parquet").exists()


def test_a_checkouts_own_config_may_be_edited_or_overlaid_from_another_folder(project):
    checkout = project.folder
    shutil.copy(HOME / "Snakefile", checkout)
    for name in ("workflow", "src"):
        shutil.copytree(HOME / name, checkout / name, ignore=shutil.ignore_patterns("__pycache__"))
    edited = DEFAULTS.read_text("utf-8").replace("posts: []", "posts: [stars.csv]")
    (checkout / "config.yaml").write_text(edited, "utf-8")
    assert project.jobs_run("-n", "corpus", home=checkout) == {"clean.stars", "deduplicate.stars"}

    (checkout / "other").mkdir()
    (checkout / "other" / "may.txt").write_text("text")
    (checkout / "mine.yaml").write_text("posts: [may.txt]")
    elsewhere = ["-n", "corpus", "--configfile", "mine.yaml", "--directory", "other"]
    assert project.jobs_run(*elsewhere, home=checkout) == {"clean.may", "deduplicate.may"}
