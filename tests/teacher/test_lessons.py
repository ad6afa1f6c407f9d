import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sswe.embeddings.vectors import Vectors
from sswe.errors import InputError
from sswe.evaluation.folds import split_train
from sswe.formats.gold import NEGATIVE, POSITIVE, read_gold
from sswe.formats.source import Source
from sswe.labels.gold import prepare_gold
from sswe.teacher.answers import answer_part, answer_test
from sswe.teacher.head import fit_head
from sswe.teacher.lessons import NUMBERS, write_lessons
from sswe.teacher.questions import clauses_of, pick_questions
from sswe.teacher.scores import score_teacher

HEADER = "text,p_negative,p_neutral,p_positive\n"


def lessons_of(folder, sources=(), **answered):
    outputs = {"lessons": folder / "lessons", "words": folder / "words"}
    write_lessons(sources=sources, names=["llm"] * len(sources), **outputs, **answered)
    return pq.read_table(folder / "lessons")


@pytest.mark.parametrize(
    ("name", "content", "numbers"),
    [
        ("a.csv", HEADER + "so so,0.1,0.6,0.3", [0.75, 0.6, 0.8, 2]),
        ("a.csv", "text,label,p_negative,p_positive\nfine,neg,.2,.8", [0.8, 0, 2, 0]),
        ("a.csv", "text,label\nfine,positive", [1, 0, 2, 0]),
        ("a.csv", "text,label\nso so,neutral", [0, 1, 0, 2]),
        ("a.jsonl", '{"text": "bad", "p_negative": 1, "p_positive": 0}', [0, 0, 2, 0]),
    ],
)
def test_a_file_gives_weighted_targets(tmp_path, name, content, numbers):
    (tmp_path / name).write_text(content)
    [row] = lessons_of(tmp_path, [Source(path=tmp_path / name, weight=2)]).to_pylist()
    assert row["kind"] == "file" and [row[n] for n in NUMBERS] == pytest.approx(numbers)


@pytest.mark.parametrize("cells", ["0.5,0.5,0.5", "-0.1,0.1,1", "high,0,0", "nan,0,1", ",,0.9"])
def test_a_bad_probability_names_its_line(tmp_path, cells):
    (tmp_path / "a.csv").write_text(f"{HEADER}fine,0.33,0.33,0.33\nodd,{cells}\n")
    with pytest.raises(InputError, match=r"a\.csv, line 3: p_negative"):
        read_gold(Source(path=tmp_path / "a.csv"), teacher=True)


@pytest.mark.parametrize(
    ("cells", "shares"),
    [
        ("NA,NA,NA", []),
        ("0.3,NA,0.7", [0.3, 0, 0.7]),
        ("1e-12,0,1.0000001", [0, 0, 1]),
        ("0.5,0,0.5", [0.5, 0, 0.5]),
    ],
)
def test_probabilities_as_tools_write_them(tmp_path, cells, shares):
    (tmp_path / "a.csv").write_text(f"{HEADER}fine,0,0,1\nodd,{cells}\n")
    file = read_gold(Source(path=tmp_path / "a.csv"), teacher=True)
    assert np.ravel(file.probabilities[1:]) == pytest.approx(shares)


def test_a_tie_is_no_class_of_a_gold_set(tmp_path):
    (tmp_path / "a.csv").write_text(f"{HEADER}a,0,0,1\nb,1,0,0\nc,.5,0,.5\nd,.33,.33,.33\n")
    gold = read_gold(Source(path=tmp_path / "a.csv"))
    assert (gold.texts, gold.left_out) == (["a", "b"], {"mixed": 2})


def test_a_gold_sets_labels_beat_its_probabilities(tmp_path):
    table = pd.DataFrame({"text": ["a", "b"], "p_negative": [0.9, 0.2], "p_positive": [0.1, 0.8]})
    table.to_parquet(tmp_path / "soft.parquet")
    table.assign(label=["pos", "neg"]).to_parquet(tmp_path / "both.parquet")
    assert read_gold(Source(path=tmp_path / "soft.parquet")).labels == [NEGATIVE, POSITIVE]
    assert read_gold(Source(path=tmp_path / "both.parquet")).labels == [POSITIVE, NEGATIVE]


@pytest.fixture
def answered(tmp_path, labelled):
    def run(teacher):
        sources, train, questions = [Source(path=labelled)], tmp_path / "train", tmp_path / "asked"
        prepare_gold(sources=sources, name="set", emoticons=[], gold=train)
        split_train(train=train, count=3, seed=0, folds=tmp_path / "folds")
        shared = {"teacher": teacher, "questions": questions}
        pick_questions(sources=sources, train=train, posts=40, words=25, **shared)
        files, machine = [tmp_path / "0", tmp_path / "1"], {"threads": 1, "gpu": False}
        for part, file in enumerate(files):
            answer_part(part=part, parts=2, cache=tmp_path, answers=file, **machine, **shared)
        answer_test(teacher=teacher, test=train, cache=tmp_path, answers=tmp_path / "t", **machine)
        return shared | {"answers": files}

    return run


def fitted_in(folder, neutral=True, **answered):
    files = {name: folder / name for name in ("train", "folds", "fitted", "head")}
    fit_head(neutral=neutral, **files, **answered)
    return dict(np.load(folder / "fitted"))


def test_stars_are_silent_about_neutral(tmp_path, answered, classifier, star_bert):
    inputs = answered(classifier)
    table = lessons_of(tmp_path, **inputs)
    lessons, words = table.to_pandas(), Vectors.load(tmp_path / "words")
    assert json.loads(table.schema.metadata[b"names"]) == [star_bert.name]
    assert lessons.kind.value_counts().to_dict() == {"post": 40, "word": 25}
    assert not lessons.neutral_weight.any() and lessons.polar_weight.between(0.01, 0.999).all()
    assert words.words == list(lessons.text[40:]) and words.matrix.shape == (25, 32)
    assert fitted_in(tmp_path, **inputs)["probabilities"].shape == (4, 0, 3)


def test_an_encoder_learns_from_train(tmp_path, answered, encoder, texts):
    inputs = answered(encoder)
    assert len(lessons_of(tmp_path, **inputs)) == 0
    assert not fitted_in(tmp_path, neutral=False, **inputs)["probabilities"][..., 1].any()
    fitted = fitted_in(tmp_path, **inputs)
    asked, folds = pd.read_parquet(inputs["questions"]), np.load(tmp_path / "folds")
    assert json.loads(fitted["texts"].tobytes()) == list(asked.text)
    assert fitted["folds"].tolist() == [-1 if row < 0 else folds[row] for row in asked.row]
    assert fitted["folds"][asked.kind == "train"].tolist() == folds.tolist()
    posts, own = asked.text[asked.kind == "post"], asked[asked.kind == "train"]
    # These posts are Train's texts too, so each must stay out with its fold.
    assert fitted["folds"][posts.index].tolist() == folds[own.set_index("text").row[posts]].tolist()
    labels = np.array(["negative", "neutral", "positive"])[fitted["probabilities"].argmax(2)]
    assert np.mean(labels[:, posts.index] == [texts[post] for post in posts]) > 0.9
    files = {name: tmp_path / name for name in ("head", "predictions", "scores")}
    score_teacher(teacher=encoder, tests=[tmp_path / "train"], answers=[tmp_path / "t"], **files)
    assert json.loads(files["scores"].read_text())["set"]["macro_f1"] > 90


def test_clauses_are_parts_of_two_words_or_more_that_know_their_text():
    texts = [
        "Good food, slow service. Pity!",
        "one clause only.",
        "",
        "1,5 km off",
        "菜很好吃，服务太慢了",
    ]
    clauses, rows = clauses_of(texts, 10)
    assert clauses == ["Good food", "slow service", "菜很好吃", "服务太慢了"] and rows.tolist() == [
        0,
        0,
        4,
        4,
    ]
    assert clauses_of(texts, 3)[0] == ["Good food", "slow service", "服务太慢了"]
    assert clauses_of(["so good,but slow"], 5)[0] == ["so good", "but slow"]
    assert clauses_of([], 5)[0] == []


def test_a_folds_labels_do_not_reach_its_own_slice(tmp_path, answered, encoder, monkeypatch):
    monkeypatch.setattr("sswe.teacher.head.STRENGTHS", [0.1])
    inputs = answered(encoder)
    before = fitted_in(tmp_path, **inputs)["probabilities"]
    train = pq.read_table(tmp_path / "train")
    labels = (train["label"].to_numpy() + (np.load(tmp_path / "folds") == 1)) % 3
    pq.write_table(train.set_column(1, "label", pa.array(labels)), tmp_path / "train")
    after = fitted_in(tmp_path, **inputs)["probabilities"]
    assert (before == after).all(axis=(1, 2)).tolist() == [False, True, False, False]
