"""Inputs on servers that the tests start, results in a bucket, and the workflow as a module."""

import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import boto3
import pyarrow.parquet as pq
import pytest
from moto.server import ThreadedMotoServer

from sswe.errors import InputError
from sswe.workflow.downloads import Download, plugin_storage
from sswe.workflow.home import HOME


def words(project, shard, prefix=""):
    corpus = pq.read_table(project.folder / f"{prefix}results/corpus/{shard}.parquet")
    return [word for tokens in corpus["tokens"].to_pylist() for word in tokens]


@pytest.fixture
def web():
    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(server.status.get(self.command, 200))
            for name, value in ({"Content-Length": len(server.body)} | server.marks).items():
                self.send_header(name, value)
            self.end_headers()

        def do_GET(self):
            server.fetches += 1
            self.do_HEAD()
            self.wfile.write(server.body)

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.body, server.marks, server.status, server.fetches = b"one", {"ETag": "1"}, {}, 0
    server.url = f"http://127.0.0.1:{server.server_port}/may%202018.txt"
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def bucket(monkeypatch):
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    endpoint = "http://{}:{}".format(*server.get_host_and_port())
    for name, value in {"ENDPOINT_URL": endpoint, "ACCESS_KEY": "a", "SECRET_KEY": "b"}.items():
        monkeypatch.setenv(f"SNAKEMAKE_STORAGE_S3_{name}", value)
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    s3 = boto3.Session("a", "b", region_name="us-east-1").resource("s3", endpoint_url=endpoint)
    yield s3.create_bucket(Bucket="posts")
    server.stop()


def test_a_url_is_fetched_once_and_again_when_it_changes(make_project, web):
    project = make_project({"posts": [web.url.replace("//", "//me:hush@") + "?token=hush"]})
    project.run("corpus", "--dry-run")
    assert web.fetches == 0
    output = project.run("corpus", "--storage-s3-secret", "very hush")
    assert f"Fetching {web.url}\n" in output
    assert "Nothing to be done" in project.run("corpus")
    assert (web.fetches, words(project, "may 2018")) == (1, ["one"])
    web.body, web.marks = b"two", {"ETag": "2"}
    assert "clean.may 2018" in project.jobs_run("corpus", "--dry-run")
    project.run("corpus")
    assert (web.fetches, words(project, "may 2018")) == (2, ["two"])
    kept = (p.read_bytes() for p in (project.folder / "results").rglob("*") if p.is_file())
    assert b"hush" not in b"".join(kept)

    web.status = {"HEAD": 404}
    output = project.run("corpus", fails=True)
    assert f"Error: Cannot fetch {web.url}: 404" in output
    assert "hush" not in output and "Traceback" not in output


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ({"Last-Modified": "Tue, 01 May 2018 00:00:00 GMT"}, {"Last-Modified": "Mon, 30 Apr"}, {}),
        ({}, {}, {}),
        ({"ETag": "1"}, {"ETag": "2"}, {"HEAD": 403}),
    ],
)
def test_a_change_is_seen_whatever_the_server_tells(web, tmp_path, first, second, status):
    download, web.marks, web.status = Download.of(web.url, tmp_path), first, status
    download.update(plugin_storage)
    web.body, web.marks = b"two", second
    download.update(plugin_storage)
    assert download.path.read_bytes() == b"two"


@pytest.mark.parametrize(("marks", "status"), [({"Content-Length": 99}, {}), ({}, {"GET": 500})])
def test_a_failed_fetch_keeps_the_copy_and_is_tried_again(web, tmp_path, marks, status):
    download = Download.of(web.url, tmp_path)
    download.update(plugin_storage)
    web.body, web.marks, web.status = b"two", {"ETag": "2"} | marks, status
    with pytest.raises(InputError, match="Cannot fetch"):
        download.update(plugin_storage)
    assert download.path.read_bytes() == b"one"
    assert not download.update(plugin_storage, dry_run=True)


def test_the_hausa_example_fetches_each_file_once(make_project, web, sentences):
    rows = (f"{text}\t{['negative', 'positive'][label]}\n" for text, label in sentences(20))
    web.body = "".join(["tweet\tlabel\n", *rows]).encode()
    example = (HOME / "examples/hausa.yaml").read_text()
    local = example.replace("https://raw.githubusercontent.com", web.url.rpartition("/")[0])
    project = make_project({})
    (project.folder / "hausa.yaml").write_text(local)
    gold = ["results/work/train.parquet", "results/work/tests/test.parquet"]
    project.run("corpus", *gold, "--configfile", "hausa.yaml")
    assert (web.fetches, len(words(project, "dev") + words(project, "train"))) == (3, 120)
    assert [len(pq.read_table(project.folder / path)) for path in gold] == [20, 20]


def test_a_damaged_copy_is_fetched_again(web, tmp_path):
    download = Download.of(web.url, tmp_path)
    download.update(plugin_storage)
    download.path.write_bytes(b"eno")
    download.update(plugin_storage)
    assert download.path.read_bytes() == b"one"


def test_objects_and_folders_in_s3_are_inputs(make_project, bucket):
    for key, body in {"a.txt": "one", "b/1.txt": "two", "b/2.txt": "three"}.items():
        bucket.put_object(Key=key, Body=body)
    project = make_project({"posts": ["s3://posts/a.txt", "s3://posts/b/"]})
    check = [sys.executable, "-c", "from sswe.cli import main; main()", "check"]
    assert b"Posts b (files: 2" in subprocess.check_output(check, cwd=project.folder)
    assert "Fetching" not in project.run("corpus")
    assert words(project, "a") + words(project, "b") == ["one", "two", "three"]
    bucket.put_object(Key="a.txt", Body="six")
    bucket.Object("b/1.txt").delete()
    project.run("corpus")
    assert words(project, "a") + words(project, "b") == ["six", "three"]


def test_with_results_in_storage_receipts_and_checkpoints_stay_here(make_tiny_project, bucket):
    project = make_tiny_project({"posts": ["août*"], "sswe.epochs": 1})
    options = ["--default-storage-provider", "s3", "--default-storage-prefix", "s3://posts/out"]
    options = ["results/embeddings/cnn.vec", *options, "--local-storage-prefix", "scratch"]
    project.run(*options, env={"SSWE_CHECKPOINT_SECONDS": "0"})
    assert bucket.Object("out/results/embeddings/cnn.vec").content_length > 1000
    assert (project.folder / "results/work/checkpoints").is_dir()
    assert "Nothing to be done" in project.run(*options)
    edited = project.jobs_run("-n", *options, "--config", "sswe={dropout: 0.1}")
    assert edited == {"train_variant.cnn.0", "export_vectors.cnn"}


PARENT = f"""
rule all:
    input: "size.txt", "en/results/corpus/b.parquet"

rule collect:
    output: directory("a")
    params: word=config["word"]
    shell: "mkdir {{output}}; echo {{params.word}} > {{output}}/1.txt"

rule measure:
    input: "fr/results/corpus/a.parquet"
    output: "size.txt"
    shell: "wc -c < {{input}} > {{output}}"

module fr:
    snakefile: "{HOME / "Snakefile"}"
    config: {{"posts": ["a"]}}
    prefix: "fr"

module en:
    snakefile: "{HOME / "Snakefile"}"
    config: config["en"]
    prefix: "en"

use rule * from fr as fr_*
use rule * from en as en_*
use rule clean from en as en_clean with:
    priority: 5
"""


def test_it_is_a_module_of_a_workflow_that_makes_its_inputs(make_project):
    project = make_project({"word": "one", "en": {"posts": ["b.txt"]}})
    (project.folder / "b.txt").write_text("two")
    (project.folder / "Snakefile").write_text(f'configfile: "config.yaml"\n{PARENT}')
    project.run(snakefile="Snakefile")
    assert words(project, "a", "fr/") + words(project, "b", "en/") == ["one", "two"]
    assert not (project.folder / "results").exists()
    record = json.loads((project.folder / "en/results/run.json").read_text())
    assert record["finished"] and list(record["inputs"]) == ["b.txt"]
    assert "Nothing to be done" in project.run(snakefile="Snakefile")

    size = (project.folder / "size.txt").read_text()
    jobs = project.jobs_run("--config", "word=another", snakefile="Snakefile")
    assert jobs == {"clean.a", "find_duplicates.posts", "deduplicate.a"}
    assert words(project, "a", "fr/") == ["another"]
    assert (project.folder / "size.txt").read_text() != size

    (project.folder / "b.txt").unlink()
    assert "b.txt" in project.run(snakefile="Snakefile", fails=True).splitlines()[-1]
