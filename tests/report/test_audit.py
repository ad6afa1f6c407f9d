import json

import numpy as np
import pytest

from sswe.corpus import encoded
from sswe.labels.leaning import _share, rate_emojis
from sswe.report.audit import audit_seeds, leans
from sswe.text.seeds import Labeller


def audit(folder, positive, negative):
    rate_emojis(
        posts=folder / "encoded.parquet",
        vocabulary=folder / "vocabulary.parquet",
        positive=positive,
        negative=negative,
        valences=folder / "valences.json",
        leanings=folder / "leanings.json",
    )
    return audit_seeds(json.loads((folder / "leanings.json").read_text()))


def figures(result, emoji):
    return next(entry for entry in result["emojis"] if entry["emoji"] == emoji)


@pytest.fixture
def seeds(monkeypatch):
    """Has `make_corpus` label with these lists."""

    def use(positive, negative):
        monkeypatch.setattr("sswe.corpus.clean.Labeller", lambda *_: Labeller(positive, negative))
        return positive, negative

    return use


def test_finds_wrong_empty_and_missing_seeds(make_corpus, sentences, seeds):
    lists = seeds(["😊", "😍", "👍", "😂", "🥳"], ["😢", "😡", "👎", "😭"])
    # For negative and positive texts. 😭 marks joy here, and 😂 and 🍕 mark nothing.
    endings = [("😢", "😊"), ("😡", "😍"), ("👎", "👍")] * 3
    endings += [("😂", "😂"), ("🤢", "😭"), ("🍕", "🍕"), ("", "🌞")]
    posts = [f"{t} {endings[i // 2 % 13][y]}" for i, (t, y) in enumerate(sentences(2600))]
    result = audit(make_corpus(posts), *lists)
    assert {name: set(found) for name, found in result["findings"].items()} == {
        "sound": set("😊😍👍😢😡👎"),
        "opposite": {"😭"},
        "neither": {"😂"},
        "positive": {"🌞"},
        "negative": {"🤢"},
    }
    assert result["absent"] == ["🥳"]


def test_a_common_seed_cannot_vouch_for_itself(make_corpus, sentences, seeds):
    lists = seeds(["😊", "😍", "😂"], ["😢", "😡"])
    posts = [f"{t} {'😢😊😡😍'[i % 4]}" for i, (t, _) in enumerate(sentences(400))]
    posts += [f"{t} haha 😂" for t, _ in sentences(900, seed=1)]
    assert audit(make_corpus(posts), *lists)["findings"]["neither"] == ["😂"]


def test_company_overrules_words(make_corpus, sentences, seeds):
    lists = seeds(["😊", "😍"], ["😢", "😡", "😭"])
    posts = [f"{t} {'😢😊😡😍'[i % 4]}" for i, (t, _) in enumerate(sentences(400))]
    posts += [f"{t} 😭" for t, label in sentences(400, seed=1) if not label]
    posts += [f"{t} 😭 {'😢😊'[label]}" for t, label in sentences(200, seed=2)]
    entry = figures(audit(make_corpus(posts), *lists), "😭")
    assert entry["words"] < -0.5
    assert entry["labelled"]["share"] == pytest.approx(50, abs=1)
    assert entry["leans"] == "neither"


def test_a_few_mixed_posts_do_not_overrule_words():
    entry, even = {"posts": 300, "words": 0.6, "company": 0}, {"low": 40, "high": 60}
    assert leans(entry | {"labelled": even | {"posts": 40}}) == "positive"
    assert leans(entry | {"labelled": even | {"posts": 400}}) == "neither"


@pytest.mark.parametrize(("words", "side"), [(0.1, "positive"), (-0.6, "neither")])
def test_clear_company_decides_unless_the_words_oppose_it(words, side):
    labelled = {"posts": 400, "low": 75, "high": 85}
    assert leans({"posts": 300, "words": words, "company": 0.6, "labelled": labelled}) == side


def test_one_seed_a_side_is_enough(from_posts):
    result = audit_seeds(json.loads(from_posts["leanings"].read_text()))
    assert set(result["findings"]["sound"]) == {"😊", "😢"}


def test_a_seed_has_the_figures_that_it_would_have_in_no_list(make_corpus, sentences, seeds):
    endings = [("😢", "😊"), ("😡", "😍"), ("😢", "🌞"), ("😡 🌞", "😊 🌞"), ("😡", "😍 🌞")]
    posts = [f"{t} {endings[i // 2 % 5][y]}" for i, (t, y) in enumerate(sentences(1000))]
    found = []
    for positive in (["😊", "😍", "🌞"], ["😊", "😍"]):
        lists = seeds(positive, ["😢", "😡"])
        folder = make_corpus(posts)
        found.append(figures(audit(folder, *lists), "🌞"))
    listed, unlisted = found
    assert listed["labelled"] == pytest.approx(unlisted["labelled"])
    assert listed["company"] == pytest.approx(unlisted["company"])
    assert listed["words"] == pytest.approx(unlisted["words"], abs=0.05)
    assert json.loads((folder / "valences.json").read_text())["🌞"] == unlisted["valence"] > 0.2


def test_a_pointer_is_not_proposed_though_its_posts_are_positive(make_corpus, sentences, seeds):
    lists = seeds(["😊", "😍"], ["😢", "😡"])
    forms = [("{} 😢", "{} 😊"), ("{} 😡", "{} 😍"), ("{} 😢😡", "{} 😊😍"), ("{} 😢", "{} 😊🌞")]
    posts = [forms[i // 2 % 4][y].format(t) for i, (t, y) in enumerate(sentences(1200))]
    forms = ["{} great 🌞", "👉 {} great", "👉 {} 😊"]
    posts += [forms[i % 3].format(t) for i, (t, y) in enumerate(sentences(900, seed=1)) if y]
    result = audit(make_corpus(posts), *lists)
    assert figures(result, "👉")["words"] == pytest.approx(figures(result, "🌞")["words"], abs=0.05)
    assert figures(result, "👉")["leans"] == "positive"
    assert result["findings"]["positive"] == ["🌞"]


def test_too_few_posts_give_no_audit(make_corpus):
    assert audit(make_corpus(["so good 😊", "so bad 😢", "so so"]), ["😊"], ["😢"]) is None


def test_interval_is_wilsons():
    result = _share(np.array([182, 81]), np.array([500, 500]))
    # From prop.test(81, 263, correct=FALSE) in R.
    assert [result["low"], result["high"]] == pytest.approx([25.52885, 36.62096])
    assert _share(np.array([182, 81]), np.array([1820, 810]))["share"] == pytest.approx(50)


def test_the_sample_is_bounded(emoji_corpus, monkeypatch):
    monkeypatch.setattr(encoded, "SAMPLE_POSTS", 1000)
    tokens, labels = encoded.sample_posts([emoji_corpus / "corpus.parquet"] * 50, seed=0)
    assert len(tokens) == len(labels) == 1200
