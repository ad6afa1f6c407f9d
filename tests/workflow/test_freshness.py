"""Real runs that fail, are killed or lose an input: an exit 0 is right, and nothing is lost."""

import json
import os
import random
import re
import shutil
import signal
from contextlib import suppress
from dataclasses import replace
from functools import partial

import pytest

from sswe.workflow.home import DEMO, HOME

QUICK = {"sswe.variants": [], "resources.threads": 1, "word2vec.min_words_read": 0}
BY_DATE = ["--rerun-triggers", "mtime"]
FULL_DISK = 30_000


@pytest.fixture
def make(make_project, sentences):
    def make(*shards, **settings):
        project = make_project(QUICK | {"posts": ["data/*"]} | settings)
        for seed, name in enumerate(shards):
            write(project.folder / "data" / name, sentences(300, seed))
        return project

    return make


def write(path, posts):
    path.parent.mkdir(exist_ok=True, parents=True)
    lines = (json.dumps({"text": text + [" 😢", " 😊"][label]}) + "\n" for text, label in posts)
    path.write_text("".join(lines))
    os.utime(path, (1e9, 1e9))


def test_a_failed_job_is_not_taken_for_done(make):
    project = make("a.jsonl")
    project.run("embeddings")
    before = project.results()
    wider = ["embeddings", "--config", "word2vec={dimensions: 400}"]
    assert "File too large" in project.run(*wider, max_file_bytes=FULL_DISK, fails=True)
    assert project.results() == before
    assert "Changed arguments: dimensions 100 to 400" in project.run(*wider, *BY_DATE)
    assert project.results()["embeddings/word2vec.vec"].split(b"\n")[0].endswith(b" 400")


def test_a_broken_shard_fails_every_time_and_its_rejects_are_kept(make):
    project = make("a.jsonl")
    project.run("corpus")
    with (project.folder / "data/a.jsonl").open("a") as file:
        file.write("{broken\n" * 9)
    os.utime(project.folder / "data/a.jsonl", (1e9, 1e9))
    for _ in range(2):
        named = re.findall(r"They are saved in (.+)\.$", project.run("corpus", fails=True), re.M)
        assert set(named) == {"results/rejects/a.jsonl"}
        assert (project.folder / named[0]).read_text().count("{broken") == 9


def test_what_comes_out_the_same_is_not_trained_on_again_unless_forced(make):
    project = make("a.jsonl")
    project.run("embeddings")
    log = project.folder / "results/logs/word2vec.word2vec.0.log"
    log.write_text("first")
    with (project.folder / "data/a.jsonl").open("a") as file:
        file.write("\n")
    assert "[word2vec.word2vec.0] Nothing to redo" in project.run("embeddings")
    assert log.read_text() == "first"
    project.run("embeddings", "--forcerun", "word2vec")
    assert log.read_text() != "first"


def test_brackets_in_paths_are_plain_text(make, sentences):
    project = make("{2018}.jsonl", "<may>/<results>.jsonl")
    project = replace(project, folder=project.folder.rename(project.folder.with_name("{a} <b>")))
    project.run("corpus", home=HOME)
    before = project.results()
    assert {"corpus/(2018).parquet", "corpus/(may).parquet"} < set(before)
    write(project.folder / "data/<may>/<results>.jsonl", sentences(300, 9))
    project.run("corpus")
    assert project.results()["corpus/(may).parquet"] != before["corpus/(may).parquet"]


def test_a_removed_shard_leaves_no_file_but_those_of_the_user(make):
    project = make("april.jsonl", "may.jsonl", "june.jsonl")
    project.run("corpus")
    (project.folder / "results/corpus/june.parquet").write_text("mine now")
    only_april = ["corpus", "--config", "posts=data/april.jsonl"]
    project.run("--dry-run", *only_april)
    assert "corpus/may.parquet" in project.results()
    assert "Removing results/corpus/may.parquet," in project.run(*only_april)
    left = [path.name for path in (project.folder / "results").rglob("*")]
    assert [name for name in left if "may" in name or "june" in name] == ["june.parquet"]


def test_removed_vectors_go_though_nothing_runs_and_return_without_training(make):
    project = make("a.jsonl")
    with_b = ["embeddings", "--config", "sswe={preprocessing_b: true}"]
    project.run(*with_b)
    assert "Nothing to be done" in project.run("corpus")
    assert [name for name in project.results() if ".vec" in name] == ["embeddings/word2vec.vec"]
    output = project.run(
        "results/embeddings/word2vec_b.vec", "results/corpus/b.parquet", fails=True
    )
    assert output.endswith("is not among the files that the settings call for.\n")
    assert "Nothing to redo" in project.run(*with_b)
    assert "embeddings/word2vec_b.vec" in project.results()


def test_the_demos_results_and_a_users_never_mix(make_project, sentences):
    project = make_project({})
    results = project.folder / "results"
    assert "This is the demo" in project.run("corpus")
    assert (results / "DEMO.txt").exists()
    mine = {"notes.txt", "corpus/mine.jsonl", "model/mine.jsonl", "work/mine.jsonl"}
    for name in mine:
        write(results / name, sentences(9))

    # The hardest case: one of the user's shards is also one of the demo's.
    own = ["corpus", "--config", f"posts=[results/corpus/mine.jsonl, {DEMO}/demo-2018-04.jsonl.gz]"]
    assert "This is the demo" not in project.run(*own)
    assert all((results / name).exists() for name in mine)
    assert not [*results.rglob("*2018-05*"), *results.glob("DEMO.txt")]

    assert "would run the demo over the results of your own" in project.run(fails=True)
    assert (results / "corpus/demo-2018-04.parquet").exists()


def test_the_leftovers_of_a_removed_variant_are_not_exported(make):
    project = make("a.jsonl")
    write(project.folder / "results/work/run0/vectors/cnn.npz", [])
    output = project.run("results/embeddings/cnn.vec", fails=True)
    assert "vectors/cnn.npz is not among the files that the settings call for" in output


def test_an_input_that_the_run_would_write_over_is_refused(make):
    project = make("a.jsonl", **{"word2vec.pretrained": "results/embeddings/word2vec.vec"})
    write(project.folder / "results/embeddings/word2vec.vec", [])
    assert "this run would write over it" in project.run("embeddings", fails=True)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SSWE_HISTORIES", 1))))
def test_any_history_ends_as_a_clean_run_does(make, sentences, seed):
    rng = random.Random(seed)
    project, settings = make("0.jsonl", "1.jsonl"), QUICK | {"posts": ["data/*"]}
    targets = ["corpus", "embeddings", "--cores", "2"]

    def shard():
        return project.folder / f"data/{rng.randrange(1, 3)}.jsonl"

    def edit():
        name = rng.choice(["word2vec.dimensions", "word2vec.min_count", "cleaning.min_words"])
        settings[name] = rng.randrange(2, 7)
        settings["sswe.preprocessing_b"] = rng.random() < 0.3
        project.configure(settings)

    def damage():
        files = sorted(p for p in (project.folder / "results").rglob("*/[!.]*") if p.is_file())
        rng.choice([p for p in files if "work" in p.parts or "receipts" in p.parts]).write_text("{")

    def stop(how):
        """As some job starts or ends, or a moment later."""
        snakemake = project.start(*targets)
        marks = (line for line in snakemake.stdout if "jobid" in line)
        for _ in range(rng.randrange(1, 9)):
            next(marks, None)
        with suppress(Exception):
            snakemake.wait(rng.random() / 2)
        with suppress(ProcessLookupError):
            os.killpg(snakemake.pid, how)
        snakemake.communicate()
        shutil.rmtree(project.folder / ".snakemake/locks", ignore_errors=True)

    def break_a_shard():
        path = shard()
        write(path, sentences(300, rng.randrange(99)))
        whole = path.read_text()
        path.write_text(whole + "{broken\n" * 9)
        project.run(*targets, fails=True)
        path.write_text(whole)

    changes = [
        edit,
        lambda: write(shard(), sentences(300, rng.randrange(99))),
        lambda: shard().unlink(missing_ok=True),
        lambda: shutil.rmtree(project.folder / ".snakemake", ignore_errors=True),
        damage,
    ]
    attempts = [
        partial(stop, signal.SIGTERM),
        partial(stop, signal.SIGKILL),
        lambda: project.attempt(*targets, max_file_bytes=FULL_DISK),
        lambda: project.run("corpus"),
        break_a_shard,
    ]
    project.run(*targets)
    for attempt in rng.sample(attempts, len(attempts)):
        edit()
        rng.choice(changes)()
        attempt()
    project.run(*targets)
    assert "Nothing to be done" in project.run(*targets)

    clean = make(**settings)
    shutil.copytree(project.folder / "data", clean.folder / "data")
    clean.run(*targets)
    assert project.results() == clean.results()
