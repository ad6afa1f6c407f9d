import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from sswe import InputError
from sswe.cli import app

SSWE = [sys.executable, "-c", "from sswe.cli import main; main()"]


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "posts.txt").write_text("RT @a: Super 😊🍕\n\nnul :((( 🍕\nbof 😊😢 orz\n", "utf-8")


def sswe(*arguments):
    return CliRunner().invoke(app, arguments)


def test_clean_answers_each_post_in_order():
    assert list(map(json.loads, sswe("clean", "posts.txt").stdout.splitlines())) == [
        {"tokens": ["super", "😊", "🍕"], "label": "positive"},
        {"tokens": [], "label": None},
        {"tokens": ["nul", ":(", "🍕"], "label": "negative"},
        {"tokens": ["bof", "😊", "😢", "orz"], "label": None},
    ]


def test_a_table_without_a_header_is_described_by_options(tmp_path):
    (tmp_path / "bare.csv").write_bytes("7~déçu :(\n".encode("cp1252"))
    options = ["--columns", "id,text", "--delimiter", "~", "--encoding", "cp1252"]
    assert json.loads(sswe("clean", "bare.csv", *options).stdout)["tokens"] == ["déçu", ":("]


@pytest.mark.parametrize(
    "lists",
    [
        "{positive: [🍕], negative: [orz]}",
        "{positive: [🥳], negative: [💩, 😢], add: {positive: [🍕], negative: [orz]}, drop: [😢]}",
    ],
)
def test_clean_uses_the_folders_emoji_lists(tmp_path, lists):
    (tmp_path / "config.yaml").write_text(f"emojis: {lists}", "utf-8")
    labels = [json.loads(line)["label"] for line in sswe("clean", "posts.txt").stdout.splitlines()]
    assert labels == ["positive", None, "positive", "negative"]


def test_check_shows_every_input_and_then_fails_for_the_bad_one(tmp_path):
    (tmp_path / "stars.csv").write_text("text,rating\nbien,5\nbof,3\n")
    (tmp_path / "train.csv").write_text("text,label\na,0\nb,1\nc,2\n")
    (tmp_path / "test.csv").write_text("text,label\na,pos\nb,neg\nc,mixed\n")
    config = "posts: posts.txt\nratings: stars.csv\ngold: {train: train.csv, tests: test.csv}"
    (tmp_path / "config.yaml").write_text(config)
    result = sswe("check")
    for expected in (
        "50.0% are labelled: 1 positive, 1 negative; 1 are mixed",
        "in neither list: 🍕 2",
        "positive: super 😊 🍕",
        "rated 3 to 5, 50.0% are labelled",
        "The labels found are '0', '1', '2'",
        "left out: mixed 1",
    ):
        assert expected in result.stdout
    assert str(result.exception).endswith("as they are: Train.")


def test_check_shows_each_file_of_train(tmp_path):
    (tmp_path / "a.csv").write_text("text,label\na,pos\nb,neg\n")
    (tmp_path / "b.csv").write_text("text,label\nc,neg\nd,\n")
    (tmp_path / "config.yaml").write_text("gold: {train: [a.csv, {path: b.csv, weight: 0.5}]}")
    result = sswe("check")
    assert result.exit_code == 0
    assert "a.csv, weight 1\n  labels: negative 1, positive 1\n" in result.stdout
    assert "b.csv, weight 0.5\n  labels: negative 1\n  left out: no label 1" in result.stdout


def test_check_warns_of_garbled_posts_and_reads_the_reference_lexicon(tmp_path):
    (tmp_path / "posts.txt").write_text("super ðŸ˜Š\nNÃO :(\nok ð\x9f\x98\x8a\n", "utf-8")
    (tmp_path / "words.csv").write_text("mot;note\nbon;1\n")
    (tmp_path / "config.yaml").write_text("posts: posts.txt\nlexicon: {reference: words.csv}")
    result = sswe("check")
    assert "Warning: 2 of 3 texts look like UTF-8" in result.stdout
    assert "Warning: training needs posts of both classes" in result.stdout
    assert str(result.exception).endswith("as they are: Reference lexicon.")


def test_check_shows_a_teachers_files_and_names_a_missing_extra(tmp_path, monkeypatch):
    (tmp_path / "llm.csv").write_text("text,p_negative,p_positive\nbien,0.1,0.9\n")
    (tmp_path / "config.yaml").write_text("posts: posts.txt\nteacher: {files: llm.csv}")
    assert "labels: positive 1" in sswe("check").stdout.partition("Teacher's file llm")[2]
    monkeypatch.setattr("sswe.teacher.folder.find_spec", lambda name: None)
    (tmp_path / "config.yaml").write_text("posts: posts.txt\nteacher: {model: some/name}")
    assert "Install the `teacher` extra" in sswe("check").stdout


@pytest.mark.parametrize(
    ("setting", "warned"), [("", True), ("variants: []", False), ("min_labelled: 1", False)]
)
def test_check_warns_of_too_few_posts_for_the_variants(tmp_path, setting, warned):
    (tmp_path / "config.yaml").write_text(f"posts: posts.txt\nsswe: {{{setting}}}")
    assert ("the variants need" in sswe("check").stdout) == warned


def test_neighbors(tmp_path):
    (tmp_path / "v.vec").write_text("3 2\nété 1 0\nhiver 0 1 \r\nsoleil 3 4\n", "utf-8")
    assert sswe("neighbors", "v.vec", "Été").stdout == "soleil\t0.600\nhiver\t0.000\n"
    error = sswe("neighbors", "v.vec", "hivers").exception
    assert isinstance(error, InputError)
    assert "Close spellings: hiver" in str(error)


def test_an_error_is_one_line_without_a_traceback():
    done = subprocess.run([*SSWE, "predict", "nowhere"], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Error: nowhere is not a model folder")
    assert done.stderr.count("\n") == 1


@pytest.mark.parametrize("arguments", [["check"], ["neighbors", "v.vec", "été"], ["init", "🍕"]])
def test_what_the_console_cannot_show_is_escaped(arguments, tmp_path, monkeypatch):
    (tmp_path / "config.yaml").write_text("posts: posts.txt")
    (tmp_path / "v.vec").write_text("2 2\nété 1 0\n🍕 3 4\n", "utf-8")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    done = subprocess.run([*SSWE, *arguments], capture_output=True)
    assert done.returncode == 0, done.stderr
    assert rb"\U0001f355" in done.stdout


@pytest.mark.parametrize("verb", ["", "init", "clean", "check", "predict", "evaluate", "neighbors"])
def test_help(verb):
    result = sswe(*verb.split(), "--help")
    assert (result.exit_code, result.stdout[:6]) == (0, "Usage:")


@pytest.mark.parametrize(
    ("arguments", "start"),
    [("--version", "sswe 0."), ("run --help", "Usage:"), ("run -h", "Usage:")],
)
def test_the_version_and_the_workflows_help_fit_a_screen(arguments, start):
    output = subprocess.check_output([*SSWE, *arguments.split()], text=True)
    assert output.startswith(start)
    assert output.count("\n") < 24


def test_check_reads_the_times_of_monitored_shards(tmp_path):
    (tmp_path / "good.csv").write_text("date,text\n2024-02-01,a\n,b\n2024-01-05,c\n")
    (tmp_path / "bad.csv").write_text("date,text\n01/02/2024,a\n")
    (tmp_path / "config.yaml").write_text("monitor: [good.csv, bad.csv]")
    assert "A monitored shard is only scored" in str(sswe("check").exception)
    (tmp_path / "config.yaml").write_text("posts: posts.txt\nmonitor: [good.csv, bad.csv]")
    result = sswe("check")
    assert "3 posts, 2 have a time, from 2024-01-05 to 2024-02-01" in result.stdout
    assert str(result.exception).endswith("as they are: Monitored bad.")


def test_a_missing_argument_is_named():
    result = sswe("predict")
    assert result.exit_code == 2
    assert "missing argument 'model'" in result.output.lower()
