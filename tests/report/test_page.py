import html
import json
import re

import numpy as np
import pytest

from sswe.evaluation.scores import gold_scores

MODEL = ["recommended", "recommended_zero_shot"]


def parts(page):
    """The text of each section."""
    sections = re.findall(r'<section id="(\w+)">(.*?)</section>', page.read_text("utf-8"), re.S)
    return {
        name: " ".join(html.unescape(re.sub(r"<.*?>", " ", body)).split())
        for name, body in sections
    }


def left_out(page):
    return {name for name, text in parts(page).items() if "Left out:" in text}


def test_a_whole_run_opens_with_the_recommended_model(
    make_page, from_posts, from_gold, hostile, tmp_path
):
    returned = {"label": ["negative", "neutral", None, "negative"], "score": np.arange(4)}
    scores = gold_scores(np.array([0, 1, 1, 2]), returned)
    (tmp_path / "model.json").write_text(json.dumps({hostile.file_name: scores}))
    (tmp_path / "lexicons.csv").write_text("lexicon,words,reference_words,auc\nsentprop,9,8,77.7\n")
    lessons = {"negators": [{"word": hostile.markup, "kept": 0.4, "z": 9}], "contrasts": ["yet"]}
    (tmp_path / "lessons.json").write_text(json.dumps(lessons))
    page = make_page(
        **from_posts,
        **from_gold(["1", "3", *MODEL]),
        lessons=tmp_path / "lessons.json",
        model_scores=tmp_path / "model.json",
        lexicon_scores=tmp_path / "lexicons.csv",
    )
    text = parts(page)
    assert not left_out(page)
    assert text["answer"].startswith("The answer The recommended model, on each test set")
    assert "90.2 AUC" in text["answer"]  # 19 * 19 of 20 * 20 pairs.
    assert "AUC 100.0 without the 2" in text["answer"]
    assert "22.2 macro-F1 Weighted F1 16.7 · Accuracy 25.0" in text["answer"]
    assert "pos 2 0.0 0 1 0 1" in text["answer"]
    assert f"{hostile.markup} 40% 9" in text["negation"] and "follows yet" in text["negation"]
    assert "sentprop 9 8 77.7" in text["lexicon"]
    assert f"{hostile.markup} Labelled negative , scored 95.3% positive" in text["mistakes"]
    assert "😊 <email> <number> Labelled" in text["mistakes"]


def test_without_gold_the_parts_that_need_it_say_why(make_page, from_posts):
    page = make_page(**from_posts)
    assert left_out(page) == {"negation", "results", "mistakes"}
    assert "no gold set" in parts(page)["answer"]


def test_ratings_alone(make_page, from_posts):
    page = make_page(rating_counts=from_posts["counts"], model_histories=from_posts["histories"])
    assert left_out(page) == {"audit", "negation", "results", "changed", "lexicon", "mistakes"}
    assert "recommended: cnn" in parts(page)["training"]
    assert "Ratings Raw 600" in parts(page)["corpus"]


def test_tests_without_train(make_page, from_posts, from_gold):
    page = make_page(**from_posts, **from_gold(["22", MODEL[1]], train=False))
    assert left_out(page) == {"answer", "negation"}
    assert "with no gold text to learn from" in parts(page)["answer"]


def test_train_without_tests(make_page, from_posts, from_gold):
    page = make_page(**from_posts, **from_gold(["1", "3", *MODEL], tests=False))
    assert "cross-validated on Train" in parts(page)["answer"]


@pytest.mark.parametrize("demo", [True, False])
def test_only_the_demo_says_that_its_data_is_made_up(make_page, from_posts, demo):
    assert ("made up" in make_page(demo, **from_posts).read_text("utf-8")) == demo


def test_the_teacher_stands_beside_the_model(make_page, from_gold, hostile, tmp_path):
    scores = tmp_path / "teacher.json"
    scores.write_text(json.dumps({hostile.file_name: {"macro_f1": 61.2, "auc": 87.5}}))
    text = " ".join(
        parts(make_page(**from_gold([*MODEL, "teacher"]), teacher_scores=scores)).values()
    )
    assert "Its teacher: macro-F1 61.2 · AUC 87.5" in text
