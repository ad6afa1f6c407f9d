"""Small inputs in the forms that jobs pass to each other."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest

from sswe.corpus.clean import clean_shard
from sswe.corpus.deduplicate import deduplicate_shard, find_duplicates
from sswe.corpus.encoded import encode_corpus
from sswe.formats.source import Source
from sswe.labels.gold import prepare_gold

GOOD, BAD = ["good", "great", "lovely", "superb"], ["bad", "awful", "nasty", "poor"]
FILLER = [a + b for a in ("ta", "mi", "ro", "ku", "ne") for b in ("la", "zo", "pi", "du", "fe")]


@pytest.fixture(scope="session")
def sentences():
    """(text, label) pairs: one polar word among neutral ones."""

    def make(count, seed=0, polar=True):
        rng = np.random.default_rng(seed)
        words = [[rng.choice([BAD, GOOD][i % 2]), *rng.choice(FILLER, 5)] for i in range(count)]
        return [
            (" ".join(rng.permutation(text[not polar :])), i % 2) for i, text in enumerate(words)
        ]

    return make


@pytest.fixture(scope="session")
def make_gold(tmp_path_factory):
    """A prepared gold set from (text, label) pairs, where -1 is neutral."""

    def make(rows, name="test"):
        folder = tmp_path_factory.mktemp("gold")
        names = {1: "positive", 0: "negative", -1: "neutral"}
        with (folder / "gold.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("text", "label"), *((t, names[y]) for t, y in rows)])
        source = Source(path=str(folder / "gold.csv"))
        prepare_gold(sources=[source], name=name, emoticons=[], gold=folder / "gold.parquet")
        return folder / "gold.parquet"

    return make


@pytest.fixture(scope="session")
def make_corpus(tmp_path_factory):
    """A folder with one shard as cleaned, corpus, encoded and vocabulary Parquet files."""

    def make(texts, preprocessing_b=False, min_count=1, labelled_only=False) -> Path:
        folder = tmp_path_factory.mktemp("corpus")
        (folder / "posts.jsonl").write_text("".join(json.dumps({"text": t}) + "\n" for t in texts))
        cleaned, corpus, vocabulary, encoded = (
            folder / f"{name}.parquet" for name in ("cleaned", "corpus", "vocabulary", "encoded")
        )
        clean_shard(
            sources=[Source(path=str(folder / "posts.jsonl"))],
            positive=["😊", ":)"],
            negative=["😢", ":("],
            max_malformed=0,
            min_words=1,
            template_words=6,
            max_posts=None,
            cleaned=cleaned,
            counts=folder / "cleaned.json",
            rejects=folder / "rejects.jsonl",
        )
        find_duplicates(
            cleaned=[cleaned],
            cleaned_counts=[folder / "cleaned.json"],
            max_per_template=5,
            seed=0,
            survivors=folder / "survivors",
            counts=folder / "counts.json",
        )
        deduplicate_shard(cleaned=cleaned, survivors=folder / "survivors", corpus=corpus)
        encode_corpus(
            post_shards=[corpus],
            rating_shards=[],
            min_count=min_count,
            max_words=1000,
            labelled_only=labelled_only,
            preprocessing_b=preprocessing_b,
            vocabulary=vocabulary,
            posts=encoded,
            ratings=folder / "ratings.parquet",
        )
        return folder

    return make


@pytest.fixture(scope="session")
def emoji_corpus(make_corpus, sentences):
    """Labelled by 😊 and 😢. 🍕 is no seed, but gives the label away."""
    endings = [" 😢 :(", " 😊🍕"]
    return make_corpus([text + endings[label] for text, label in sentences(600)])
