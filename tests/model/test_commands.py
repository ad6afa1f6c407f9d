import csv
import json
import subprocess
import sys

import pyarrow.parquet as pq
import pytest
from typer.testing import CliRunner

from sswe.cli import app

REPORT_IMPORTS = """
import sys
from sswe.cli import app
app(sys.argv[1:], standalone_mode=False)
heavy = {"gensim", "keras", "pandas", "sklearn", "snakemake", "tensorflow"}
print(sorted(heavy & set(sys.modules)))
"""


def sswe(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.fixture
def table(tmp_path):
    (tmp_path / "in.csv").write_text('id;Text;label\n7;"good\ntala";pos\n8;=) awful;neg\n')
    return tmp_path / "in.csv"


def test_standard_input_gets_one_line_a_text_in_order_with_no_heavy_import(work, model):
    command = [sys.executable, "-c", REPORT_IMPORTS, "predict", work / "tuned"]
    done = subprocess.run(
        command, input="good\n\nawful\n", capture_output=True, text=True, check=True
    )
    *lines, imported = done.stdout.splitlines()
    answers = list(map(json.loads, lines))
    assert [answer["label"] for answer in answers] == ["positive", "neutral", "negative"]
    assert [a["score"] for a in answers] == pytest.approx(
        model.predict_proba(["good", "", "awful"])[:, 1], abs=1e-6
    )
    assert imported == "[]"


def test_other_columns_are_kept_in_csv_and_parquet(work, table, tmp_path):
    sswe("predict", work / "tuned", table, "-o", tmp_path / "out.parquet", "--explain")
    rows = pq.read_table(tmp_path / "out.parquet").to_pylist()
    assert [(row["id"], row["input_label"], row["label"]) for row in rows] == [
        ("7", "pos", "positive"),
        ("8", "neg", "negative"),
    ]
    assert rows[0]["explanation"][0].startswith("good +")
    sswe("predict", work / "tuned", table, "-o", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(newline="") as file:
        assert [row["Text"] for row in csv.DictReader(file)] == ["good\ntala", "'=) awful"]


def test_evaluate(work, tmp_path):
    (tmp_path / "gold.csv").write_text("text,label\ngood,2\nawful,0\ngreat,0\nbad,0\ntala,9\n")
    labels = ["--positive", "2", "--negative", "0", "--ignore", "9"]
    scores = json.loads(
        sswe("evaluate", work / "zero_shot", tmp_path / "gold.csv", "--json", *labels)
    )
    assert scores.pop("auc") in (100, 66.67)
    assert scores == {"n": 4, "f1": 66.67, "accuracy": 75, "left_out": 1}


def test_neighbors_in_a_model_folder(work):
    assert sswe("neighbors", work / "tuned", "Good", "--top", 1).split()[0] in (
        "great",
        "lovely",
        "superb",
    )


def test_a_table_on_standard_input_is_read_as_one_and_json_is_an_array(work, table, tmp_path):
    command = [
        sys.executable,
        "-c",
        REPORT_IMPORTS,
        "predict",
        work / "tuned",
        "-o",
        tmp_path / "o.json",
    ]
    subprocess.run(command, input=table.read_bytes(), check=True)
    rows = json.loads((tmp_path / "o.json").read_text())
    assert [(row["id"], row["label"]) for row in rows] == [("7", "positive"), ("8", "negative")]
