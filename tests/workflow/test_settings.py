import re
from itertools import pairwise

import pytest

from sswe.errors import InputError
from sswe.workflow.home import DEFAULTS, HOME
from sswe.workflow.plan import Plan
from sswe.workflow.settings import load_settings, read_config


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a/m10.jsonl", "a/m9.jsonl", "b/m9.csv", "train.csv"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("")


@pytest.mark.parametrize(
    ("config", "message"),
    [
        (
            {"sswe": {"cnn": {"filter": 3}}},
            "Unknown setting sswe.cnn.filter. Did you mean sswe.cnn.filters?",
        ),
        ({"neighbors": 3}, "Did you mean lexicon.neighbors?"),
        ({"posts": [{"path": "a", "encodng": "x"}]}, "Did you mean posts.encoding?"),
        ({"model.negators": ["pas du tout"]}, "negators.0: should be one word"),
        ({"model.contrasts": [False]}, "put the word in quotes"),
        ({"seed": "many"}, "Setting seed: should be a valid integer"),
        ({"gpus": True}, "Setting gpus: should be a number, not true"),
        ({"sswe": {"dropout": 1}}, "Setting sswe.dropout: should be less than 1"),
        ({"sswe": {"variants": ["gru"]}}, "should be 'cnn', 'cnn_no_emoji'"),
        ({"sswe": 3}, "Setting sswe: expected lines"),
        ({"evaluation": {"sweep": {"c": []}}}, "at least 1 item"),
        ({"emojis": {"negative": ["❤️"]}}, "❤ is in both"),
        ({"emojis.drop": ["🍕"]}, "`drop` names 🍕, which is in neither"),
        ({"emojis.add": {"positive": ["🍕"], "negative": ["🍕"]}}, "🍕 is in both"),
        ({"emojis": {"negative": ["😢"], "drop": ["😢"]}}, "leave no negative seed"),
        ({"stars": {"negative": 4}}, "negative below positive"),
        ({"stars": {"negative": 0}}, "worst, the lowest rating"),
        ({"posts": ["nowhere.jsonl"]}, "Setting posts: nowhere.jsonl: no such file"),
        ({"posts": ["a/*.csv"]}, "Setting posts: a/*.csv: no such file"),
        ({"posts": ["a/*", "b/*"]}, "a/m9.jsonl and b/m9.csv are both named m9"),
        ({"gold": {"tests": "train.csv"}}, "Name `posts`, `ratings` or `gold.train` too"),
        ({"posts": [["http://me:hush@host/a?hush"]]}, "not ['http://host/a']"),
        (
            {"posts": "a", "gold": {"train": "train.csv", "tests": ["./train.csv"]}},
            "also gold.train",
        ),
        ({"gold": {"train": ["b", "train.csv"], "tests": "train.csv"}}, "also gold.train"),
        ({"gold": {"train": ["b/m9.csv", "train.csv", "b/*"]}}, "m9.csv twice"),
        ({"gold": {"train": [{"path": "train.csv", "weight": 0}]}}, "greater than 0"),
        ({"gold": {"train": [{"path": "train.csv", "weight": 1e25}]}}, "equal to 1000"),
        ({"sswe": {"architectures": [{"name": "x", "builder": "x.py:f"}]}}, "no file x.py"),
        ({"sswe": {"architectures": [{"name": "cnn", "builder": "x.py:f"}]}}, "cnn is taken"),
    ],
)
def test_a_wrong_setting_is_explained(config, message):
    with pytest.raises(InputError, match=re.escape(message)):
        Plan.of(config)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("emojis: {positive: [“😊”]}", 'has curly quotes; write "😊"'),
        ("emojis: {positive: [😊, :)]}", "put emoticons in quotes"),
        ("sswe:\n\tepochs: 1", "line 2.*\nIndent with spaces"),
        ("sswe: {epochs: 1}\nsswe: {dropout: 0}", "line 2: sswe is set twice"),
    ],
)
def test_a_slip_of_the_editor_is_explained(tmp_path, text, message):
    (tmp_path / "config.yaml").write_text(text, "utf-8")
    with pytest.raises(InputError, match=message):
        Plan.of({})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_config_saved_on_windows_is_read(tmp_path, encoding):
    (tmp_path / "config.yaml").write_text("emojis:\n  positive: [😊]\n", encoding, newline="\r\n")
    assert Plan.of({}).settings.emojis.positive == ["😊"]


def test_seeds_are_added_moved_and_dropped_in_any_spelling():
    lists = {"positive": ["😊", "👍", ":)"], "negative": ["😢", "😱", "orz"]}
    changes = {"add": {"positive": ["😱", "\\m/"], "negative": "👍🏽"}, "drop": [":-)", "orz"]}
    plan = Plan.of({"emojis": lists | changes})
    assert plan.seed_tokens == {"positive": ["⟨\\m/⟩", "😊", "😱"], "negative": ["👍", "😢"]}
    assert plan.emoticons == ["\\m/"]


def test_a_short_file_written_over_the_defaults_is_explained(tmp_path, monkeypatch):
    (tmp_path / "config.yaml").write_text("posts: [a]")
    monkeypatch.setattr("sswe.workflow.settings.DEFAULTS", tmp_path / "config.yaml")
    with pytest.raises(InputError, match="holds the defaults, and has lost ratings, gold"):
        Plan.of({})


def test_values_typed_on_the_command_line_get_their_types():
    typed = {
        "cnn": {"filters": "8", "widths": ["2"]},
        "preprocessing_b": "true",
        "learning_rate": "1e-2",
    }
    settings = load_settings({"sswe": typed, "cleaning": {"max_posts": "null"}, "lexicon.words": 9})
    assert settings.sswe.cnn.model_dump() == {"filters": 8, "widths": [2], "dense": 128}
    assert (settings.sswe.preprocessing_b, settings.sswe.learning_rate) == (True, 0.01)
    assert (settings.cleaning.max_posts, settings.lexicon.words) == (None, 9)


@pytest.mark.parametrize(
    ("posts", "shards"),
    [
        (["a/*"], {"m9": 1, "m10": 1}),
        (["b", "a"], {"a": 2, "b": 1}),
        ([{"path": "a/*", "name": "all"}, {"path": "b/*", "name": "all"}], {"all": 3}),
    ],
)
def test_shards_are_named_and_ordered(posts, shards):
    found = Plan.of({"posts": posts}).inputs.shards
    assert [(name, len(shard.files)) for name, shard in found.items()] == list(shards.items())


def test_the_demo_runs_only_when_no_input_is_named():
    assert Plan.of({}).demo
    plan = Plan.of({"posts": ["a"]})
    assert not (plan.demo or plan.inputs.train or plan.inputs.ratings or plan.rows)


def test_the_demo_tries_fewer_settings_unless_they_are_changed():
    usual = load_settings().evaluation.sweep
    assert len(Plan.of({}).settings.evaluation.sweep.c) < len(usual.c)
    assert Plan.of({"evaluation.folds": 3}).settings.evaluation.sweep == usual


def test_overrides_lie_over_the_folders_config(tmp_path):
    (tmp_path / "config.yaml").write_text("posts: [a]\nseed: 1\nseeds: 2\nlexicon:\n")
    settings = Plan.of({"seed": 5}).settings
    assert (settings.seed, settings.seeds, settings.posts[0].path) == (5, 2, "a")


def test_every_default_has_a_comment():
    lines = DEFAULTS.read_text("utf-8").splitlines()
    bare = [
        b
        for a, b in pairwise(lines)
        if ": " in b and "# " not in b and not a.strip().startswith("#")
    ]
    assert bare == []


def test_the_papers_settings_add_eight_variants_and_their_own_word2vec():
    plan = Plan.of(read_config(HOME / "examples" / "paper.yaml"))
    assert len(plan.variants) == 16
    assert [name for name in plan.vectors if "word2vec" in name] == ["word2vec", "word2vec_b"]
    assert plan.preprocessing(plan.rows["17_b"].vectors) == {
        "emojis": False,
        "preprocessing_b": True,
    }


def test_a_teachers_class_may_have_a_dot():
    classes = {"0.0": "negative", "1.0": "positive"}
    assert Plan.of({"teacher.classes": classes}).settings.teacher.classes == classes
