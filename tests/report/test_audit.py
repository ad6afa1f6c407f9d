import json

import pytest

from sswe.corpus import sample
from sswe.report.audit import audit_seeds
from sswe.report.leaning import leaning, overall
from sswe.text.seeds import Labeller


def audit(folder, positive, negative):
    shards, path = [folder / "corpus.parquet"], folder / "audit.json"
    audit_seeds(shards=shards, positive=positive, negative=negative, seed=0, audit=path)
    return json.loads(path.read_text())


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
    (entry,) = (e for e in audit(make_corpus(posts), *lists)["emojis"] if e["emoji"] == "😭")
    assert entry["words"]["side"] == "negative"
    assert entry["company"]["share"] == pytest.approx(50, abs=1)
    assert entry["leans"] == "neither"


def test_a_few_mixed_posts_do_not_overrule_words():
    words = leaning(240, 300, margin=10)
    assert overall(words, leaning(0, 40, margin=10)) == "positive"
    assert overall(words, leaning(0, 400, margin=10)) == "neither"


def test_one_seed_a_side_is_enough(from_posts):
    assert set(json.loads(from_posts["audit"].read_text())["findings"]["sound"]) == {"😊", "😢"}


def test_too_few_posts_give_no_audit(make_corpus):
    assert audit(make_corpus(["so good 😊", "so bad 😢", "so so"]), ["😊"], ["😢"]) is None


def test_interval_is_wilsons():
    result = leaning(81, 263, margin=10)
    # From prop.test(81, 263, correct=FALSE) in R.
    assert [result["low"], result["high"]] == pytest.approx([25.52885, 36.62096])
    assert result["side"] == "negative"
    assert leaning(81, 263, margin=10, odds=81 / 182)["side"] == "neither"
    assert leaning(9, 10, margin=10)["side"] == "unclear"


def test_the_sample_is_bounded(emoji_corpus, monkeypatch):
    monkeypatch.setattr(sample, "POSTS", 1000)
    tokens, labels = sample.sample_posts([emoji_corpus / "corpus.parquet"] * 50, seed=0)
    assert len(tokens) == len(labels) == 1200
