import json

import numpy as np
import pandas as pd
import pytest

from sswe.errors import InputError
from sswe.evaluation.scored import write_predictions
from sswe.paper.layout import as_latex, results
from sswe.paper.table import assemble_table

NAME = "a|b_50%&"
LABELS = np.arange(40) % 2
PERFECT = 2.0 * LABELS - 1
# The first ten texts of each class, or the first two, get the other class's score.
CHANCE, GOOD = (np.where(np.arange(40) < wrong, -PERFECT, PERFECT) for wrong in (20, 4))
OUTPUTS = {
    "csv": "table.csv",
    "markdown": "table.md",
    "latex": "table.tex",
    "per_text": "predictions.parquet",
    "unrounded": "table.json",
}


@pytest.fixture
def assemble(tmp_path, make_gold, sentences):
    gold = make_gold([*sentences(40), ("so so", -1)], NAME)
    np.save(tmp_path / "overlap.npy", np.arange(40) < 4)

    def run(scores, tests=True, counts=None):
        files = []
        for row, runs in scores.items():
            for number, values in enumerate(runs):
                files.append(tmp_path / f"run{number}" / f"{row}.npz")
                files[-1].parent.mkdir(exist_ok=True)
                write_predictions(files[-1], {NAME: values})
        assemble_table(
            rows=[{"id": row, "features": "ngram", "classifier": "svm"} for row in scores],
            predictions=files,
            tests=[gold] * tests,
            overlaps=[tmp_path / "overlap.npy"] * tests,
            train=None if tests else gold,
            counts=counts,
            bootstrap=50,
            seed=0,
            demo=False,
            **{name: tmp_path / file for name, file in OUTPUTS.items()},
        )
        return pd.read_csv(tmp_path / "table.csv", dtype={"id": str}).set_index("id")

    return run


def test_fixed_columns_come_first(assemble):
    table = assemble({"3": [GOOD]})
    fixed = "features classifier test_set n auc auc_low auc_high f1 accuracy overlap auc_unseen"
    assert list(table.columns[:11]) == fixed.split()
    figures = table.loc["3", ["n", "auc", "f1", "accuracy", "overlap", "auc_unseen", "runs"]]
    assert figures.tolist() == [40, 90, 90, 90, 4, 100, 1]
    assert table.loc["3", ["auc_sd", "auc_gain", "p_holm"]].isna().all()


def test_runs_give_a_mean_and_a_spread_that_is_tested_against_row_3(assemble, tmp_path):
    table = assemble({"1": [PERFECT, GOOD], "3": [CHANCE, CHANCE], "recommended": [CHANCE]})
    assert table.loc["1", ["auc", "auc_sd", "runs", "auc_gain"]].tolist() == [95, 7.07, 2, 45]
    assert table.loc["1", "p_holm"] == pytest.approx(2 * table.loc["1", "p_value"], rel=0.01)
    assert table.loc["recommended", ["runs", "auc_gain", "p_holm"]].tolist() == [1, 0, 1]
    (line,) = (x for x in (tmp_path / "table.md").read_text("utf-8").splitlines() if "| 1 |" in x)
    assert "95.0 ± 7.1" in line
    assert line.endswith("↑ |")


def test_every_score_is_saved_beside_its_text(assemble, tmp_path, sentences):
    assemble({"1": [PERFECT, GOOD], "recommended": [CHANCE]})
    first, second = (
        run for _, run in pd.read_parquet(tmp_path / "predictions.parquet").groupby("run")
    )
    assert list(zip(second["text"], second["label"], strict=True)) == sentences(40)
    assert second["1"].tolist() == GOOD.tolist()
    assert first["recommended"].tolist() == CHANCE.tolist()
    assert second["recommended"].isna().all()


def test_without_row_3_nothing_is_tested(assemble, tmp_path):
    assert assemble({"22": [GOOD]})["p_holm"].isna().all()
    assert "↑" not in (tmp_path / "table.md").read_text("utf-8")


def test_cross_validated_scores_say_so(assemble, tmp_path):
    assert assemble({"3": [GOOD]}, tests=False)["overlap"].isna().all()
    for file in ("table.md", "table.tex"):
        assert "cross-validated on Train" in (tmp_path / file).read_text("utf-8")


def test_names_are_escaped(assemble, tmp_path):
    assemble({"1": [PERFECT], "3": [CHANCE]})
    assert r"| Classifier | a\|b_50%\& |" in (tmp_path / "table.md").read_text("utf-8")
    latex = (tmp_path / "table.tex").read_text("ascii")
    assert r"Classifier & a\textbar{}b\_50\%\& \\" in latex
    assert r"1 & ngram & svm & 100.0 (100.0--100.0) $\uparrow$ \\" in latex


def test_shards_keep_their_names_and_add_up(assemble, tmp_path):
    some = {"read": 2000, "kept": 9, "positive": 3, "negative": 1, "balanced": 2, "dropped": {}}
    none = some | {"positive": 0, "negative": 0, "balanced": 0}
    (tmp_path / "counts").write_text(json.dumps({"1e3": some, "Total": none, "{0}": some}))
    assemble({"3": [GOOD]}, counts=tmp_path / "counts")
    lines = (tmp_path / "table.md").read_text("utf-8").splitlines()
    assert lines[6:10] == [
        "| 1e3 | 2,000 | 9 | 4 | 75.0 | 2 |",
        "| Total | 2,000 | 9 | 0 |  | 0 |",
        "| {0} | 2,000 | 9 | 4 | 75.0 | 2 |",
        "| Total | 6,000 | 27 | 8 | 75.0 | 4 |",
    ]
    assert r"\{0\} & 2,000" in (tmp_path / "table.tex").read_text("utf-8")


def test_a_test_set_may_share_its_name_with_a_column():
    line = {"id": "1", "features": "ngram", "classifier": "svm", "runs": 1, "auc_gain": np.nan}
    line |= {"auc": 60, "auc_low": 50, "auc_high": 70, "p_holm": np.nan}
    lines = pd.DataFrame(line | {"test_set": name} for name in ("id", "Row", "cell"))
    assert "Row & Features & Classifier & id & Row & cell" in as_latex(
        [results(lines, False)], False
    )


@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_a_score_that_is_not_finite_is_an_error(assemble, value):
    with pytest.raises(InputError, match="1 of row 17's scores"):
        assemble({"17": [np.append(GOOD[1:], value)]})
