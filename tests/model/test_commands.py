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
    assert [answer["label"] for answer in answers] == ["positive", None, "negative"]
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


def test_evaluate_scores_the_labels_that_predict_returns(work, tmp_path):
    rows = "good,2 awful,0 great,0 bad,0 tala,9 好,1 tala_ropi_mizo,1 ropi_mizo_kudu,2"
    (tmp_path / "gold.csv").write_text("\n".join(["text,label", *rows.split()]))
    labels = ["--positive", "2", "--negative", "0", "--neutral", "1", "--ignore", "9"]
    arguments = ["evaluate", work / "tuned", tmp_path / "gold.csv", *labels]
    scores = json.loads(sswe(*arguments, "--json"))
    assert scores.pop("confusion") == {
        "negative": {"negative": 2, "neutral": 0, "positive": 1, "unread": 0},
        "neutral": {"negative": 0, "neutral": 1, "positive": 0, "unread": 1},
        "positive": {"negative": 0, "neutral": 1, "positive": 1, "unread": 0},
    }
    assert [tuple(own.values()) for own in scores.pop("classes").values()] == [
        (3, 80),
        (2, 50),
        (2, 50),
    ]
    assert scores.pop("auc") in (66.67, 83.33)
    expected = {"accuracy": 57.14, "macro_f1": 60, "weighted_f1": 62.86, "f1": 50}
    assert scores == expected | {"n": 7, "n_polar": 5, "left_out": 1}
    assert sswe(*arguments).split()[-7:] == ["positive", "2", "50.0", "0", "1", "1", "0"]


def test_neighbors_in_a_model_folder(work):
    assert "#" not in sswe("neighbors", work / "tuned", "Good", "--top", 999).split()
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
