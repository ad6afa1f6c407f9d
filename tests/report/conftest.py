"""A small finished run, with markup and right-to-left text wherever a user's text can be."""

import json
from types import SimpleNamespace

import numpy as np
import pytest

from sswe.embeddings.vectors import Vectors
from sswe.evaluation.scored import write_predictions
from sswe.labels.leaning import rate_emojis
from sswe.lexicon.lexicon import Lexicon
from sswe.paper.table import assemble_table
from sswe.report.neighbours import compare_neighbours
from sswe.report.page import write_report

MARKUP = '"><script>alert(1)</script><img src=x>'
FILE_NAME = "<img src=x onerror=alert(1)>"
ARABIC = "رائع"
POLAR = {"good": 1, "great": 1, "lovely": 1, "bad": 0, "awful": 0, "nasty": 0}


@pytest.fixture(scope="session")
def hostile():
    return SimpleNamespace(markup=MARKUP, file_name=FILE_NAME, arabic=ARABIC)


@pytest.fixture(scope="session")
def from_posts(tmp_path_factory, make_corpus, sentences):
    """The inputs of the report that come from posts."""
    posts = [t.replace("superb", ARABIC) + [" 😢", " 😊"][y] for t, y in sentences(600)]
    folder = make_corpus(posts)
    shards = [folder / "corpus.parquet"]
    words = [*POLAR, ARABIC, "poor", MARKUP]
    rng = np.random.default_rng(0)
    vectors = [folder / "word2vec.npz", folder / f"{FILE_NAME}.npz"]
    for path in vectors:
        matrix = rng.normal(size=(len(words), 4))
        Vectors(words, np.vstack([matrix[:-1], matrix[0]])).save(path)
    inputs = {name: folder / f"{name}.json" for name in ("leanings", "neighbours")}
    rate_emojis(
        posts=folder / "encoded.parquet",
        vocabulary=folder / "vocabulary.parquet",
        positive=["😊"],
        negative=["😢"],
        valences=folder / "valences.json",
        leanings=inputs["leanings"],
    )
    shown = [path.stem for path in vectors]
    compare_neighbours(
        shards=shards, vectors=vectors, shown=shown, seed=0, neighbours=inputs["neighbours"]
    )
    lexicon = Lexicon([MARKUP, ARABIC, "bad"], np.array([1, 0.9, 0]), np.zeros(3))
    lexicon.save(folder / "lexicon.tsv")
    epoch = {"loss": 0.6, "held_out_loss": None, "held_out_auc": None}
    (folder / "cnn.json").write_text(json.dumps([epoch]))
    counts = json.loads((folder / "counts.json").read_text())
    (folder / "counts.json").write_text(json.dumps({FILE_NAME: counts["cleaned"]}))
    return inputs | {
        "counts": folder / "counts.json",
        "lexicons": [folder / "lexicon.tsv"],
        "histories": [folder / "cnn.json"],
    }


@pytest.fixture(scope="session")
def from_gold(tmp_path_factory, make_gold, sentences):
    """Makes the inputs of the report that come from gold sets. Every row errs on two texts."""
    texts = [(MARKUP, 0), (f"{ARABIC} جدا! 😊 lina@example.org 06 39 98 56 78", 1), *sentences(38)]
    gold = make_gold(texts, FILE_NAME)
    scores = np.array([3, -2, *(label - 0.5 for _, label in texts[2:])])

    def make(rows, train=True, tests=True):
        folder = tmp_path_factory.mktemp("scored")
        np.save(folder / "overlap.npy", np.arange(40) < 2)
        inputs = {
            "predictions": [folder / f"{row}.npz" for row in rows],
            "tests": [gold] * tests,
            "overlaps": [folder / "overlap.npy"] * tests,
            "train": gold if train else None,
        }
        for path in inputs["predictions"]:
            write_predictions(path, {FILE_NAME: scores})
        kinds = {row: "model" if "recommended" in row else "svm" for row in rows}
        described = [{"id": row, "features": "ngram", "classifier": kinds[row]} for row in rows]
        outputs = {n: folder / n for n in ("csv", "markdown", "latex", "per_text", "unrounded")}
        assemble_table(rows=described, **inputs, bootstrap=20, seed=0, demo=False, **outputs)
        return inputs | {"table": outputs["unrounded"]}

    return make


@pytest.fixture(scope="session")
def make_page(tmp_path_factory):
    def make(demo=False, **inputs):
        folder = tmp_path_factory.mktemp("page")
        record = {
            "settings": {"posts": [MARKUP]},
            "inputs": {FILE_NAME: {"bytes": 1, "sha256": "0" * 64}},
            "platform": "Linux",
            "versions": {"python": "3.11"},
        }
        (folder / f"clean.{FILE_NAME}.tsv").write_text("s\tmax_rss\n2.5\tNA\n")
        page = folder / "report.html"
        write_report(**inputs, record=record, benchmarks=folder, demo=demo, page=page)
        return page

    return make
