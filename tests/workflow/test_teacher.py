"""The teacher's rules: what reruns them, and one run with a real model from the hub."""

import json
from importlib.util import find_spec

import numpy as np
import pandas as pd
import pytest

WORK = "results/work/teacher"
SETTINGS = {
    "posts": ["posts.txt"],
    "gold": {"train": "train.csv", "tests": ["test.csv"]},
    "sswe": {"variants": []},
    "teacher": {"model": "bert", "files": ["llm.csv"]},
}
ASKING = {"pick_questions", "ask_teacher", "write_lessons", "fit_teacher", "score_teacher"}
EVERY = {"fetch_teacher", "test_teacher", *ASKING}


@pytest.fixture(scope="module")
def finished(make_project):
    project = make_project(SETTINGS)
    (project.folder / "bert").mkdir()
    for name in ("posts.txt", "train.csv", "test.csv", "llm.csv", "other.csv", "bert/weights"):
        (project.folder / name).write_text("text")
    project.pretend_to_run()
    return project


def rerun(project, overrides):
    return {job.partition(".")[0] for job in project.plan(overrides)[0]} & EVERY


@pytest.mark.parametrize(
    ("overrides", "rules"),
    [
        ({"teacher.model": "other/name"}, EVERY),
        ({"teacher.classes": {"a": "negative"}}, EVERY),
        ({"teacher.posts": 5}, ASKING),
        ({"teacher.words": 5}, ASKING),
        ({"teacher.files": [{"path": "llm.csv", "weight": 2}]}, {"write_lessons"}),
        ({"gold.train": []}, ASKING),
        ({"gold.tests": ["other.csv"]}, {"test_teacher", "score_teacher"}),
        ({"seed": 1, "model.neutral": False}, {"fit_teacher", "score_teacher"}),
        ({"cleaning.min_words": 2, "emojis.drop": ["😐"], "model.dropout": 0.1}, set()),
    ],
)
def test_a_setting_reruns_its_jobs(finished, overrides, rules):
    assert rerun(finished, overrides) == rules


def test_new_weights_in_a_folder_are_noticed(finished):
    weights = finished.folder / "bert/weights"
    weights.write_text("newer")
    found = rerun(finished, {})
    weights.write_text("text")
    assert found == EVERY


def test_files_alone_need_no_model(make_project):
    project = make_project({"posts": ["llm.csv"], "teacher": {"files": ["llm.csv"]}})
    (project.folder / "llm.csv").write_text("text,label\nfine,positive\n")
    jobs = project.jobs_run("teacher")
    assert jobs == {"write_lessons", "fit_teacher"}
    assert pd.read_parquet(project.folder / WORK / "lessons.parquet").positive.tolist() == [1]


def test_a_test_text_in_a_teachers_file_counts_as_seen(make_project):
    project = make_project({"gold": {"tests": ["a.csv"]}, "teacher": {"files": ["llm.csv"]}})
    seen = "text,label\nwhat a very fine day it is,positive\n"
    (project.folder / "llm.csv").write_text(seen)
    (project.folder / "a.csv").write_text(f"{seen}the worst meal of my life,negative\n")
    project.run("results/work/overlap/a.npy")
    assert np.load(project.folder / "results/work/overlap/a.npy").tolist() == [True, False]


@pytest.mark.skipif(not find_spec("transformers"), reason="needs the teacher extra")
def test_a_real_teacher_is_fetched_by_name(make_project):
    model = "nlptown/bert-base-multilingual-uncased-sentiment"
    teacher = {"model": model, "posts": 9, "words": 1}
    project = make_project({"posts": ["a.csv"], "gold": {"tests": ["a.csv"]}, "teacher": teacher})
    praise, blame = "Un repas délicieux et un accueil parfait", "Un service horrible et sale"
    (project.folder / "a.csv").write_text(f"text,label\n{praise},pos\n{blame},neg\n", "utf-8")
    project.run("teacher", f"{WORK}/predictions/teacher.json")
    work = project.folder / WORK
    positive = pd.read_parquet(work / "lessons.parquet").set_index("text").positive
    assert positive[praise] > 0.9 and positive[blame] < 0.1
    assert json.loads((work / "predictions/teacher.json").read_text())["a"]["accuracy"] == 100
    assert (work / "model/teacher.onnx.data").exists()  # It is in 8 bits.
