import json

import numpy as np
import pytest
from scipy.special import logit

from sswe.embeddings.vectors import Vectors, unit_rows
from sswe.report.charts import Scale, calibration, roc, word_map
from sswe.report.neighbours import same_polarity
from sswe.report.page import as_written
from sswe.report.summaries import costs_by_rule, funnel


def test_the_funnel_accounts_for_every_post(tmp_path):
    counts = {"read": 100, "kept": 90, "positive": 30, "negative": 10, "unlabelled": 50}
    shards = {
        name: counts | {"balanced": 20, "dropped": {reason: 10, "template": 0}}
        for name, reason in (("a", "too_short"), ("b", "duplicate"))
    }
    (tmp_path / "counts").write_text(json.dumps(shards))
    assert funnel(tmp_path / "counts")["stages"] == [
        ("Raw", 200, {}),
        ("Cleaned", 180, {"too short": 10, "duplicate": 10}),
        ("Labelled", 80, {"with no label": 100}),
        ("Balanced", 40, {"from the larger class": 40}),
    ]


def test_costs_add_times_and_take_the_peak_memory(tmp_path):
    assert costs_by_rule(tmp_path) == []
    for name, line in {
        "clean.a": "2\t100",
        "clean.b.c": "3\t80",
        "fit": "9\tNA",
        "new": "",
    }.items():
        (tmp_path / f"{name}.tsv").write_text(f"s\tmax_rss\n{line}\n")
    assert costs_by_rule(tmp_path) == [("fit", 1, 9, 0), ("clean", 2, 5, 100)]


def test_the_area_under_the_drawn_roc_curve_is_the_auc():
    x, y = np.array(roc(np.array([0, 1, 0, 1]), np.array([1.0, 2, 2, 3]))).T
    assert np.trapezoid(y, x) / 100 == 87.5


def test_calibration_keeps_equal_scores_in_one_bin():
    labels = np.repeat([1, 0, 1, 0], [10, 90, 60, 40])
    points = calibration(labels, logit(np.repeat([0.2, 0.9], 100)))
    assert np.array(points) == pytest.approx(np.array([(20, 10), (90, 60)]))


def test_polar_words_are_found(from_posts, hostile):
    polarity = json.loads(from_posts["neighbours"].read_text())["polarity"]
    assert polarity == dict.fromkeys(
        ["good", "great", "lovely", hostile.arabic], 1
    ) | dict.fromkeys(["bad", "awful", "nasty", "poor"], 0)


@pytest.mark.parametrize(("labels", "share"), [((1, 1, 0, 0), 100), ((1, 0, 1, 0), 0)])
def test_share_of_neighbours_with_the_same_polarity(labels, share):
    space = Vectors(list("abcd"), unit_rows(np.array([[9, 1], [9, 2], [1, 9], [2, 9]])))
    assert same_polarity(space, dict(zip("abcd", labels, strict=True)), count=1) == share


def test_scales_have_round_ticks():
    assert Scale.around([61, np.nan, 93]).ticks == [60, 70, 80, 90, 100]
    assert Scale.around([0, 0.71], steps=4).ticks == [0, 0.2, 0.4, 0.6, 0.8]


def test_a_label_gives_way_to_an_earlier_one():
    marks = word_map({"first": (0, 0), "second": (0.01, 0), "far": (1, 1)}, size=300, font=10)
    assert [mark.label_x is not None for mark in marks] == [True, False, True]


def test_emojis_are_shown_as_people_write_them():
    assert list(map(as_written, ["❤", "😊", "⟨^^⟩", "<3"])) == ["❤\ufe0f", "😊", "^^", "<3"]
