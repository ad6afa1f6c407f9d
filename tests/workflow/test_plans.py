"""The jobs, resources and messages that each kind of project gets."""

import cProfile
import inspect
import re
import shutil
from collections import Counter
from pkgutil import resolve_name

import pytest
from snakemake_executor_plugin_slurm.submit_string import get_submit_command

from sswe.workflow.home import DEFAULTS, HOME
from sswe.workflow.settings import read_config

POSTS, RATINGS = {"posts": ["août 2018.txt"]}, {"ratings": ["stars.csv"]}
TRAIN, TESTS = {"gold.train": "train.csv"}, {"gold.tests": ["l'hôtel (2).csv"]}
EVERYTHING = POSTS | RATINGS | TRAIN | TESTS
COUNTED = "word2vec train_variant fit_classifier fit_transfer score_classifier score_vote stack"


def cleaning(shard):
    return {f"clean.{shard}", "find_duplicates.posts", f"deduplicate.{shard}"}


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
        (TRAIN | TESTS, [1, 0, 1, 0, 1, 0, 1], True),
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
            function = resolve_name(job.params.call.function)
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


@pytest.mark.parametrize(("own", "megabytes"), [({}, [1350, 2700]), ({"mem_mb": 9}, [9, 9])])
def test_a_sites_memory_per_cpu_does_not_undo_the_requests(project, own, megabytes):
    site = {"default_resources": {"mem_mb_per_cpu": 100}, "overwrite_resources": {"clean": own}}
    with project.dag(POSTS, **site) as dag:
        job = next(job for job in dag.jobs if job.name == "clean")
        for job.attempt, expected in enumerate(megabytes, 1):
            params = {"run_uuid": "", "slurm_logfile": "", "comment_str": "", "workdir": ""}
            command = get_submit_command(job, params | {"account": "", "partition": ""})
            assert re.findall(r"--mem(?:-per-cpu)? (\d+)", command) == [str(expected)]


def test_planning_grows_in_line_with_the_shards(project):
    def calls(shards):
        for day in range(shards):
            (project.folder / f"day{day}.txt").write_text("text")
        with cProfile.Profile() as profile:
            assert len(project.plan({"posts": ["day*"]} | TRAIN | TESTS)[0]) > 2 * shards
        return sum(entry.callcount for entry in profile.getstats())

    _, small, middle, large = map(calls, (1, 100, 200, 300))
    assert large - middle < 1.05 * (middle - small)


def test_a_checkouts_own_config_may_be_edited_or_overlaid_from_another_folder(project):
    checkout = project.folder
    shutil.copy(HOME / "Snakefile", checkout)
    for name in ("workflow", "src"):
        shutil.copytree(HOME / name, checkout / name, ignore=shutil.ignore_patterns("__pycache__"))
    edited = DEFAULTS.read_text("utf-8").replace("posts: []", "posts: [stars.csv]")
    (checkout / "config.yaml").write_text(edited, "utf-8")
    assert project.jobs_run("-n", "corpus", home=checkout) == cleaning("stars")

    (checkout / "other").mkdir()
    (checkout / "other" / "may.txt").write_text("text")
    (checkout / "mine.yaml").write_text("posts: [may.txt]")
    elsewhere = ["-n", "corpus", "--configfile", "mine.yaml", "--directory", "other"]
    assert project.jobs_run(*elsewhere, home=checkout) == cleaning("may")
