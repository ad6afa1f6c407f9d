import json
import logging
import shutil

import numpy as np
import pytest

from sswe.commands.check import check_inputs
from sswe.errors import InputError
from sswe.teacher import folder
from sswe.teacher.answers import ask
from sswe.teacher.classes import class_meanings
from sswe.teacher.folder import Teacher
from sswe.teacher.questions import pick_questions


@pytest.mark.parametrize(
    ("names", "given", "meanings"),
    [
        (["POS", "Neutral", "Very Negative"], {}, "positive neutral negative"),
        (["1 star", "2 stars", "3 stars"], {}, "negative middling positive"),
        (["1 star", "2 stars", "3 stars"], {"2 stars": "neutral"}, "negative neutral positive"),
        (["LABEL_0", "positive"], {"LABEL_0": "negative"}, "negative positive"),
    ],
)
def test_classes_are_known_by_name_or_by_setting(names, given, meanings):
    assert class_meanings(names, given) == meanings.split()


@pytest.mark.parametrize(
    ("names", "given"),
    [
        (["LABEL_0", "LABEL_1"], {}),
        (["neutral", "positive"], {}),
        (["negative", "positive"], {"typo": "neutral"}),
    ],
)
def test_other_classes_are_listed(names, given):
    with pytest.raises(InputError, match=f'"{names[0]}", "{names[1]}".*teacher.classes'):
        class_meanings(names, given)


def test_a_missing_extra_is_named(fetch, monkeypatch):
    monkeypatch.setattr(folder, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"pip install .*\[teacher\]"):
        fetch("any")


def test_an_encoder_needs_train(encoder, tmp_path):
    with pytest.raises(InputError, match=r"plain encoder.*gold\.train"):
        pick_questions(sources=[], teacher=encoder, posts=1, words=1, questions=tmp_path / "q")


def test_an_encoder_takes_no_classes(fetch, save_bert):
    with pytest.raises(InputError, match="not a text classifier"):
        fetch(save_bert(), classes={"LABEL_0": "negative", "LABEL_1": "positive"})


def test_a_folder_without_its_tokenizer_is_refused(fetch, star_bert, tmp_path):
    for name in ("config.json", "model.safetensors"):
        shutil.copy(star_bert / name, tmp_path)
    with pytest.raises(InputError, match="no tokenizer"):
        fetch(tmp_path)


def test_check_says_what_the_classes_mean_or_why_not(star_bert, labelled, tmp_path, monkeypatch):
    def check(**teacher):
        config = {"posts": [str(labelled)], "teacher": {"model": str(star_bert), **teacher}}
        (tmp_path / "config.yaml").write_text(json.dumps(config))
        return list(check_inputs(None))[-1]

    monkeypatch.chdir(tmp_path)
    assert "2 stars is negative, 3 stars is middling, 4 stars is positive" in check()
    for wrong in ({"model": str(tmp_path / "absent")}, {"classes": {"typo": "neutral"}}):
        with pytest.raises(InputError, match=r"as they are: teacher\.model"):
            check(**wrong)


def test_a_wrong_folder_is_explained(fetch, save_bert, tmp_path):
    with pytest.raises(InputError, match=r"cannot load .*absent"):
        fetch(tmp_path / "absent")


@pytest.mark.parametrize(
    "changes",
    [
        {"model_type": "own", "auto_map": {"AutoConfig": "code.Config"}},
        {
            "architectures": ["OwnForSequenceClassification"],
            "auto_map": {"AutoModelForSequenceClassification": "code.Own"},
        },
    ],
)
def test_a_models_own_code_is_neither_run_nor_replaced(fetch, star_bert, tmp_path, changes):
    own = shutil.copytree(star_bert, tmp_path / "own")
    (own / "code.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    config = json.loads((own / "config.json").read_text()) | changes
    (own / "config.json").write_text(json.dumps(config))
    with pytest.raises(InputError, match="own code is never run"):
        fetch(own)
    assert not (tmp_path / "ran").exists()


def test_a_classifier_whose_head_is_missing_is_refused(fetch, save_bert, star_bert):
    headless = save_bert()
    shutil.copy(star_bert / "config.json", headless)
    with pytest.raises(InputError, match="lacks weights"):
        fetch(headless)


def test_the_key_follows_the_weights_alone(fetch, save_bert, encoder):
    same, other = (Teacher.load(fetch(save_bert(seed=seed))).key for seed in (0, 1))
    assert same == Teacher.load(encoder).key != other


def test_a_broken_quantisation_is_not_used(fetch, star_bert, monkeypatch, tmp_path):
    from transformers import pipeline

    def spoil(whole, graph, *_, **__):
        shutil.copy(other / "teacher.onnx", graph)
        shutil.copy(other / "teacher.onnx.data", graph.parent)

    other = fetch(_with_negated_head(star_bert, tmp_path / "other"))
    monkeypatch.setattr("onnxruntime.quantization.quantize_dynamic", spoil)
    texts = ["bala good", "bad " * 20, "kilo"]
    logits = ask(Teacher.load(fetch(star_bert)), texts, tmp_path, 1, False)["logits"].to_pylist()
    peer = pipeline("text-classification", str(star_bert), function_to_apply="none")
    assert np.max(logits, axis=1) == pytest.approx([p["score"] for p in peer(texts)], abs=1e-4)


def _with_negated_head(source, copy):
    from safetensors.numpy import load_file, save_file

    weights = load_file(shutil.copytree(source, copy) / "model.safetensors")
    weights["classifier.weight"] = -weights["classifier.weight"]
    save_file(weights, copy / "model.safetensors")
    return copy


def test_fetching_silences_no_later_warning(classifier):
    assert logging.getLogger("other").isEnabledFor(logging.WARNING)
