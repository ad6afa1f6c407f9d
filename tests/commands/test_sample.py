"""`sswe sample`, and its file as a gold set."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

from sswe import load
from sswe.cli import app
from sswe.errors import InputError
from sswe.formats.gold import NEGATIVE, POSITIVE, read_gold
from sswe.formats.records import read_texts
from sswe.formats.source import Source
from sswe.formats.writers import write_table
from sswe.labels import choice

MODEL = Path(__file__).parents[1] / "model" / "format-1"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def made_up(count, seed=0):
    letters = np.random.default_rng(seed).choice(list("bcdfghjklmnpqrstvwxz"), (count, 4, 6))
    return ["good " + " ".join(map("".join, words)) for words in letters]


def sample(texts, *arguments, output="out.csv"):
    Path("in.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    command = ["sample", str(MODEL), "in.jsonl", "-o", output, *map(str, arguments)]
    note = CliRunner().invoke(app, command, catch_exceptions=False).stderr
    rows = [row for found in read_texts(Source(path=output)) for row in found.records]
    assert {tuple(row) for row in rows} == {("text", "label")}
    assert {row["label"] for row in rows} <= {"", None}
    return [row["text"] for row in rows], note


def test_copies_templates_and_unreadable_texts_are_left_out():
    long, other = " ".join(made_up(3)), made_up(1, seed=1)[0]
    bot = [f"good morning number {i} to all of {word}" for i, word in enumerate(made_up(9, seed=2))]
    unreadable = ["", "😊", "?!", "https://example.org", "ꙮꙮꙮ"]
    texts = [*unreadable, other, f"RT @a: {other.upper()}!", long, f"bad {long}", *bot]
    chosen, note = sample(texts)
    assert sorted(text.removeprefix("bad ") for text in chosen) == sorted([other, long, bot[0]])
    assert "3 texts to out.csv, as the input has no more" in note


def test_each_common_kind_of_text_is_chosen_before_the_odd_ones():
    kinds = ["delivery parcel courier", "waiter dinner kitchen", "match football referee"]
    rare = iter(made_up(70))
    texts = [f"{next(rare)[:18]} {kind}" for kind in kinds for _ in range(10)]
    chosen, _ = sample([*rare, *texts], "-n", 3)
    assert {text[19:] for text in chosen} == set(kinds)


def test_a_seed_repeats_whatever_the_order_and_another_differs(monkeypatch):
    monkeypatch.setattr(choice, "CANDIDATES", 30)
    texts = made_up(200)
    first, _ = sample(texts, "-n", 10)
    assert sample(texts[::-1], "-n", 10, output="again.csv")[0] == first
    assert len(set(sample(texts, "-n", 10, "--seed", 1, output="other.csv")[0]) & set(first)) < 5


@pytest.mark.parametrize(("count", "written"), [(23, 23), (60, 60), (99, 60)])
def test_many_texts_are_chosen_in_rounds(monkeypatch, count, written):
    monkeypatch.setattr(choice, "ROUND", 5)
    monkeypatch.setattr(choice, "CANDIDATES", 20)
    chosen, _ = sample(made_up(60), "-n", count)
    assert len(chosen) == len(set(chosen)) == written


def test_a_long_stream_is_drawn_from_evenly_and_never_held(monkeypatch):
    monkeypatch.setattr("sswe.model.texts.BATCH_TEXTS", 100)

    class Text(str):
        alive = most = 0

        def __init__(self, _):
            Text.alive += 1
            Text.most = max(Text.most, Text.alive)

        def __del__(self):
            Text.alive -= 1

    texts = made_up(3000)
    drawn = choice.draw(load(MODEL), map(Text, texts), 100)
    assert Text.most < 400
    assert 35 < len(set(drawn) & set(texts[1500:])) < 65


def test_a_further_round_skips_earlier_texts_and_their_near_copies():
    texts = made_up(30)
    first, _ = sample(texts, "-n", 10, output="1.xlsx")
    second, _ = sample(texts, "-n", 10, "--skip", "1.xlsx", output="2.jsonl")
    near = [f"a {text}" for text in first]
    third, _ = sample(texts + near, "--skip", "1.xlsx", "--skip", "2.jsonl")
    assert sorted(first + second + third) == sorted(texts)
    with pytest.raises(InputError, match="beyond those of --skip"):
        sample(first, "--skip", "1.xlsx", output="4.csv")


@pytest.mark.parametrize("output", ["out.xlsx", "out.csv", "out.tsv", "out.jsonl"])
def test_a_partly_filled_file_is_a_gold_set_of_the_very_texts(output):
    starts = ["=", "@user ", "-", "+1 ", "'=", 'a;b,"c"\r\n', "é😊 "]
    texts = [start + text for start, text in zip(starts, made_up(7), strict=True)]
    chosen, _ = sample(texts, output=output)
    assert sorted(chosen) == sorted(texts)
    labels = ["positive", "Negative"] * 3 + [None]
    write_table(Path(output), {"text": chosen, "label": labels})
    gold = read_gold(Source(path=output))
    assert (gold.texts, gold.labels) == (chosen[:6], [POSITIVE, NEGATIVE] * 3)
    assert gold.left_out == {"no label": 1}


def test_no_cell_is_a_formula():
    sample(["=good(A1)"])
    assert list(csv.reader(Path("out.csv").read_text().splitlines()))[1] == ["'=good(A1)", ""]


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("done.csv", "already exists"),
        ("missing/../done.csv", "already exists"),
        ("link.csv", "already exists"),
        ("out.txt", "must end in .xlsx"),
    ],
)
def test_a_file_is_never_replaced_nor_written_in_another_format(output, message):
    Path("done.csv").write_text("text,label\ngood,pos\n")
    Path("link.csv").symlink_to("done.csv")
    with pytest.raises(InputError, match=message):
        sample(["good"], output=output)
    assert Path("done.csv").read_text() == "text,label\ngood,pos\n"
