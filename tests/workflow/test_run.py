"""One small run through Snakemake, from posts to table, model and report."""

import csv
import gzip
import hashlib
import json
import re
from importlib.metadata import version

import pyarrow.parquet as pq
import pytest
from gensim.models import KeyedVectors
from typer.testing import CliRunner

import sswe
from sswe.cli import app
from sswe.formats.gold import read_gold
from sswe.formats.source import Source
from sswe.workflow.home import DEMO

POSTS, TEST = "août 2018.jsonl.gz", "l'hôtel & co"
PERSONAL = "zelda.quirk@example.org, 0639981234 ou 4111 1111 1111 9876"
PAPER_ROWS = ["1", "2", "3", "6", "12", "18", "22", "23"]
MODEL_ROWS = ["recommended", "recommended_zero_shot"]


def read_table(project):
    with (project.folder / "results/table.csv").open(encoding="utf-8") as file:
        # Holm's adjustment depends on how many other rows there are.
        return {row["id"]: row | {"p_holm": None} for row in csv.DictReader(file)}


@pytest.fixture(scope="module")
def project(make_tiny_project):
    gold = {"train": "train.xml", "tests": [f"{TEST}.xml"]}
    project = make_tiny_project({"posts": [POSTS], "gold": gold, "resources.threads": 1})
    with gzip.open(project.folder / POSTS, "at") as shard:
        for word in ("super", "top", "merci", "bravo", "génial", "parfait", "extra", "cool"):
            print(json.dumps({"text": f"{word} {PERSONAL} 😊"}), file=shard)
    project.run("--cores=2", "--config", "sswe={epochs: 4}")
    return project


def test_the_table_has_its_rows_and_they_have_learnt(project):
    table = read_table(project)
    assert list(table) == PAPER_ROWS + MODEL_ROWS
    assert {row["test_set"] for row in table.values()} == {TEST}
    # One small shard is too little for Word2Vec alone, and for the lexicon's vote.
    assert {id for id, row in table.items() if float(row["auc"]) < 60} <= {"2", "22"}


def test_the_model_is_the_one_in_the_table(project):
    gold = read_gold(Source(path=str(project.folder / f"{TEST}.xml")))
    logits = sswe.load(project.folder / "results/model").decision_function(gold.texts)
    right = [(logit > 0) == y for logit, y in zip(logits, gold.labels, strict=True) if y < 2]
    accuracy = float(read_table(project)["recommended"]["accuracy"])
    assert accuracy == pytest.approx(100 * sum(right) / len(right), abs=0.06)


def test_nothing_that_is_shipped_holds_personal_data(project):
    shipped = project.results() | {"page": (project.folder / "results/report.html").read_bytes()}
    for name in ("model/embedding-0.npz", "embeddings/word2vec.vec"):
        assert b"<email>" in shipped[name] and b"<number>" in shipped[name]
    leaks = re.compile(rb"zelda|quirk|0639981234|\n4111\s|4111 1111")
    assert [name for name, content in shipped.items() if leaks.search(content)] == []


def test_the_report_shows_this_run(project):
    page = (project.folder / "results/report.html").read_text("utf-8")
    assert "août 2018" in page
    assert not list(project.folder.rglob(".partial.*")) + list(
        project.folder.rglob("checkpoints/*")
    )


def test_the_last_good_model_outlives_a_failure_and_keeps_a_users_file(project):
    model = project.folder / "results/model"
    (model / "notes.txt").write_text("mine")
    before = project.results()
    again = ["results/model", "--config", "sswe={epochs: 4}", "--force"]
    assert "Error in publish_model" in project.run(*again, max_file_bytes=20_000, fails=True)
    assert project.results() == before
    inode = model.stat().st_ino
    assert project.jobs_run(*again[:-1]) == {"publish_model"}
    assert project.results() == before
    assert model.stat().st_ino != inode


def test_the_run_is_recorded(project):
    record = json.loads((project.folder / "results/run.json").read_bytes())
    assert record["demo"] is False
    assert record["started"] <= record["finished"]
    networks = record["settings"]["sswe"]
    # From the command line, the folder's config.yaml and the defaults.
    assert (networks["epochs"], networks["batch_size"], networks["max_tokens"]) == (4, 50, 64)
    assert record["versions"]["tensorflow"] == version("tensorflow")
    assert {name: file["sha256"] for name, file in record["inputs"].items()} == {
        name: hashlib.sha256((project.folder / name).read_bytes()).hexdigest()
        for name in (POSTS, "train.xml", f"{TEST}.xml")
    }


def test_an_architecture_is_added_without_retraining_and_removed_without_trace(project):
    before = read_table(project)
    gru = "{name: gru, builder: 'examples/gru.py:build', options: {units: 8}}"
    jobs = project.jobs_run(
        "table",
        "embeddings",
        "--cores=2",
        "--config",
        f"sswe={{epochs: 4, architectures: [{gru}]}}",
    )
    assert {job for job in jobs if ".gru" not in job} == {"assemble_table"}
    table = read_table(project)
    assert {id: table[id] for id in before} == before
    added = {id: float(row["auc"]) for id, row in table.items() if id not in before}
    assert set(added) == {
        f"gru{e}{k}" for e in ("", "_no_emoji") for k in ("", "_ngram", "_transfer")
    }
    assert min(added.values()) > 60
    vectors = KeyedVectors.load_word2vec_format(project.folder / "results/embeddings/gru.vec")
    assert vectors["😊"].shape == (16,)

    assert project.jobs_run("table", "--config", "sswe={epochs: 4}") == {"assemble_table"}
    assert read_table(project) == before


def test_trends_follow_the_posts_or_the_monitored_shards_as_the_command_does(project):
    def jobs(monitor):
        return project.jobs_run("trends", "--config", "sswe={epochs: 4}", f"monitor={monitor}")

    table, scored = project.folder / "results/trends.csv", project.folder / "results/scored"
    assert jobs([]) == {"score_shard.août 2018", "write_trends"}
    assert "\naoût 2018," in table.read_text("utf-8")
    project.run("model", "--config", "sswe={epochs: 4}")
    assert (scored / "août 2018.parquet").exists()

    months = [str(DEMO / f"demo-2019-0{month}.jsonl.gz") for month in (3, 4)]
    jobs(months[:1])
    before = table.read_text()
    assert jobs(months) == {"score_shard.demo-2019-04", "write_trends"}
    assert table.read_text().startswith(before)
    assert sorted(path.stem for path in scored.iterdir()) == ["demo-2019-03", "demo-2019-04"]
    post = pq.read_table(scored / "demo-2019-04.parquet").to_pylist()[0]
    assert (post["id"], post["time"].month) == (f"{post['time'].timestamp():.0f}", 4)
    answer = sswe.load(project.folder / "results/model").classify([post["text"]])
    assert {name: post[name] for name in answer} == {
        name: pytest.approx(values[0], abs=1e-5) for name, values in answer.items()
    }
    page = table.with_suffix(".html").read_text("utf-8")
    assert "<bdi>tram</bdi>" in page
    assert "corrected for the mistakes" in page
    command = ["trend", str(project.folder / "results/model"), *months]
    assert CliRunner().invoke(app, command).stdout == table.read_text()


def test_a_gold_set_alone_makes_a_model(make_tiny_project):
    project = make_tiny_project({"gold": {"train": "train.xml", "tests": [f"{TEST}.xml"]}})
    project.run("--cores=2")
    table = read_table(project)
    assert list(table) == ["1", "recommended"]
    assert float(table["recommended"]["auc"]) > float(table["1"]["auc"]) - 3
    assert "macro-F1" in (project.folder / "results/report.html").read_text("utf-8")
