import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from sswe import InputError, load
from sswe.evaluation.scored import read_predictions
from sswe.evaluation.scores import score_model
from sswe.training.publish import publish_model
from sswe.workflow.home import PACKAGE


@pytest.fixture
def copy(work, tmp_path):
    return shutil.copytree(work / "tuned", tmp_path / "déplacé ici")


def test_a_moved_folder_gives_the_tables_scores(copy, work, tmp_path, make_gold):
    test = make_gold([("good 😊", 1), ("tala", -1), ("bad", 0)])
    score_model(
        model=work / "tuned", tests=[test], predictions=tmp_path / "p", scores=tmp_path / "s"
    )
    expected = read_predictions(tmp_path / "p")["test"]
    assert load(copy).decision_function(["good 😊", "bad"]) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    "name", ["model.json", "linear-1.npz", "embedding-1.npz", "network-0.onnx", "gate.npz"]
)
@pytest.mark.parametrize("fault", ["missing", "cut short"])
def test_a_damaged_file_is_named(copy, name, fault):
    content = (copy / name).read_bytes()
    (copy / name).unlink()
    if fault == "cut short":
        (copy / name).write_bytes(content[: len(content) // 2])
    with pytest.raises(InputError, match=name):
        load(copy)


def test_a_newer_format_asks_for_an_upgrade(copy):
    (copy / "model.json").write_text(json.dumps({"format_version": 3, "novelty": True}))
    with pytest.raises(InputError, match=r"format 3.*Upgrade sswe"):
        load(copy)


def test_nothing_in_the_folder_is_a_pickle(copy):
    assert {path.suffix for path in copy.iterdir()} == {".json", ".npz", ".onnx"}
    for path in copy.glob("*.npz"):
        assert all(array.dtype != object for array in np.load(path, allow_pickle=False).values())


def card(work, folder, source, **gold):
    shared = {"posts": work / "posts.json", "histories": [work / "cnn.json"]}
    shared |= {"about": work / "about", "template": (PACKAGE / "training/card.md").read_text()}
    publish_model(source=work / source, demo=False, model=folder / "model", **shared, **gold)
    return (folder / "model" / "README.md").read_text("utf-8")


def test_the_card_gives_data_and_scores(work, tmp_path):
    text = card(work, tmp_path, "tuned", validation=work / "tuned.json")
    assert "| gold | Train | 240 | 100 | 100 |" in text
    assert re.search(r"Train, cross-validated \| 240 \|( [\d.]+ \|){3} 200 \| (9\d|100)\.", text)
    assert "| Train, cross-validated | neutral | 40 |" in text
    assert "learnt from: 40 neutral texts of Train; posts with no emoji; weak polarity." in text
    assert "Too few texts labelled by emojis" in text
    assert "unchecked" not in text


def test_without_a_gold_set_the_card_says_so(work, tmp_path):
    assert "unchecked and uncalibrated" in card(work, tmp_path, "zero_shot")


def test_a_folder_of_format_1_still_gives_the_same_scores():
    stored = Path(__file__).parent / "format-1"
    expected = json.loads((stored / "expected.json").read_text("utf-8"))
    scores = load(stored).decision_function(list(expected))
    assert scores == pytest.approx(list(expected.values()), abs=1e-4)


@pytest.mark.parametrize(
    ("band", "labels"),
    [([0, 0], "positive negative positive"), ([-1, 3], "positive negative neutral")],
)
def test_a_folder_of_format_1_keeps_its_neutral_band(tmp_path, band, labels):
    stored = shutil.copytree(Path(__file__).parent / "format-1", tmp_path / "model")
    manifest = json.loads((stored / "model.json").read_bytes()) | {"neutral": band}
    (stored / "model.json").write_text(json.dumps(manifest))
    texts = ["tala good mizo", "Awful ROPI, kudu 😢", "🌞", ""]
    assert load(stored).predict(texts).tolist() == [*labels.split(), None]


def test_a_weight_that_is_missing_is_damage(copy):
    manifest = json.loads((copy / "model.json").read_bytes())
    manifest["mix"]["polarity"]["members"].pop()
    (copy / "model.json").write_text(json.dumps(manifest))
    with pytest.raises(InputError, match="each sum needs 6 weights"):
        load(copy)
