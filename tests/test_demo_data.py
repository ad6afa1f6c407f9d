"""The demo's files come from its generator, and hold what the demo is meant to show."""

import csv
import gzip
import html
import json
import re
import subprocess
import sys
import tomllib
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

DEMO = Path(__file__).parents[1] / "examples" / "demo"
WORDS = tomllib.loads((DEMO / "words.toml").read_text(encoding="utf-8"))
POLARITIES = ("positive", "negative")


def content(path: Path) -> str:
    # Compressed bytes differ between builds of zlib.
    data = path.read_bytes()
    return (gzip.decompress(data) if path.suffix == ".gz" else data).decode()


def records(path: Path) -> list[dict]:
    return [json.loads(line) for line in content(path).splitlines()]


def gold(name: str) -> list[tuple[str, set[str]]]:
    if name.endswith(".csv"):
        rows = csv.DictReader(content(DEMO / name).splitlines())
        return [(row["text"], {row["label"]}) for row in rows]
    return [
        (
            sentence.findtext("text"),
            {opinion.get("polarity") for opinion in sentence.find("Opinions")},
        )
        for sentence in ElementTree.parse(DEMO / name).findall("Review[@rid]/sentences/sentence")
    ]


def words(text: str) -> tuple[str, ...]:
    bare = re.sub(r"^RT |@\w+|https://\S+|:D", " ", html.unescape(text))
    return tuple(re.findall(r"[^\W\d]+", bare.lower()))


def emoji_label(text: str) -> str | None:
    text = html.unescape(text)
    found = [p for p in POLARITIES if any(seed in text for seed in WORDS[p]["seeds"])]
    return found[0] if len(found) == 1 else None


def polar_words(polarity: str, group: str) -> set[str]:
    return {entry.split()[-1] for slot in WORDS[polarity][group].values() for entry in slot}


@pytest.fixture(scope="module")
def shards() -> list[list[str]]:
    paths = sorted(DEMO.glob("demo-2018-*"))
    return [[record["text"] for record in records(path)] for path in paths]


@pytest.fixture(scope="module")
def posts(shards):
    return [post for shard in shards for post in shard]


def test_the_generator_writes_the_committed_files(tmp_path):
    subprocess.run([sys.executable, DEMO / "generate.py", tmp_path], check=True)
    names = {path.name for path in tmp_path.iterdir()}
    assert names == {path.name for path in DEMO.glob("demo-*")}
    assert [name for name in names if content(tmp_path / name) != content(DEMO / name)] == []


def test_most_posts_have_a_label_and_more_are_positive(shards):
    assert len(shards) == 3
    for shard in shards:
        labels = Counter(map(emoji_label, shard))
        assert 0.35 < labels[None] / len(shard) < 0.45
        assert labels["positive"] > 1.2 * labels["negative"]


@pytest.mark.parametrize(
    "pattern",
    ["^RT @", "^@", "https://", "…$", "&amp;", "&lt;/3", "😍😊", "🍕", "😊.*😢", "aaa"],
)
def test_posts_need_cleaning(posts, pattern):
    assert any(re.search(pattern, post) for post in posts)


def test_duplicates_occur_within_and_across_months(shards):
    april, may, _ = ({words(post) for post in shard} for shard in shards)
    assert len(april) < len(shards[0])
    assert len(april & may) > 100


def test_only_the_spam_is_a_large_template(posts):
    openings = Counter(key[:6] for key in set(map(words, posts)))
    (spam, copies), (_, runner_up) = openings.most_common(2)
    assert spam == words(WORDS["spam"])[:6]
    assert copies > 2 * runner_up
    assert sum(min(count, 5) for count in openings.values()) > 0.85 * len(posts)


@pytest.mark.parametrize(("negated", "low", "high"), [(False, 0.85, 0.95), (True, 0.05, 0.2)])
def test_emojis_follow_the_words_with_noise_and_negation_flips_them(posts, negated, low, high):
    vocabulary = {p: polar_words(p, "common") | polar_words(p, "rare") for p in POLARITIES}
    agreements = []
    for post in posts:
        tokens, label = set(words(post)), emoji_label(post)
        found = [p for p in POLARITIES if tokens & vocabulary[p]]
        if label and len(found) == 1 and bool(tokens & {"n", "ne", "pas"}) == negated:
            agreements.append(found == [label])
    assert low < sum(agreements) / len(agreements) < high


@pytest.mark.parametrize("name", ["demo-restaurants.xml", "demo-tweets.csv"])
def test_many_test_texts_rest_on_words_that_only_the_posts_teach(posts, name):
    rare = polar_words("positive", "rare") | polar_words("negative", "rare")
    counts = Counter(word for key in set(map(words, posts)) for word in key)
    assert min(counts[word] for word in rare) >= 20
    assert not any(rare.intersection(words(text)) for text, _ in gold("demo-train.xml"))
    rows = gold(name)
    assert sum(bool(rare.intersection(words(text))) for text, _ in rows) > len(rows) / 3


@pytest.mark.parametrize("name", ["demo-train.xml", "demo-restaurants.xml", "demo-tweets.csv"])
def test_gold_sets_hold_every_kind_of_row(name):
    kinds = Counter("mixed" if len(labels) > 1 else labels.pop() for _, labels in gold(name))
    assert min(kinds["positive"], kinds["negative"]) >= 40
    assert kinds["neutral"] >= 5
    assert bool(kinds["mixed"]) == name.endswith(".xml")


def test_ratings_span_one_to_five():
    assert {row["rating"] for row in records(DEMO / "demo-ratings.jsonl.gz")} == {1, 2, 3, 4, 5}
