"""What the model learns from a teacher, whose answers are made up here."""

import json

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sswe import load
from sswe.embeddings.vectors import Vectors
from sswe.evaluation.metrics import auc
from sswe.formats.source import Source
from sswe.labels.gold import Gold
from sswe.networks.trainer import Schedule

TAUGHT = ["jwqxa", "fvhyb", "ccbxw"]  # Negative, neutral and positive. No post holds them.
BOLD = Schedule(4, 16, 0.01, 64, decay=True, embedding_rate=5)


@pytest.fixture(scope="module")
def taught(pretrained, sentences, tmp_path_factory):
    """The teacher has vectors for more words than it labels, and the user some of their own."""
    folder, rng = tmp_path_factory.mktemp("teacher"), np.random.default_rng(0)
    texts = [f"{t} {TAUGHT[i % 3]}" for i, (t, _) in enumerate(sentences(600, 5, polar=False))]
    texts[0] += " rarename"
    classes = np.arange(600) % 3
    columns = {"text": texts, "kind": ["file"] * 600, "positive": classes / 2}
    columns |= {"neutral": 1.0 * (classes == 1), "polar_weight": 1.0 * (classes != 1)}
    table = pa.table(columns | {"neutral_weight": np.ones(600)})
    pq.write_table(table.replace_schema_metadata({"names": '["llm"]'}), folder / "lessons")
    words = ["good", "bad", "gxxq", "bxxq", *TAUGHT, *(f"word{i}" for i in range(70))]
    matrix = rng.normal(size=(len(words), 16)).astype(np.float32)
    matrix[2:4] = matrix[:2]
    Vectors(words, matrix).save(folder / "words")
    (folder / "own.vec").write_text("2 2\nlovely 1 0\nyzzq 0 1\n")
    return pretrained(
        [text + " " + "😢😊"[label] for text, label in sentences(600)],
        vectors=[Source(path=str(folder / "own.vec"))],
        teacher=folder / "lessons",
        teacher_words=folder / "words",
    )


def test_three_classes_come_from_a_teacher_with_no_gold_text(taught):
    model = load(taught / "zero_shot")
    labels = model.predict([f"tala mizo {word} ropi kudu nefe" for word in TAUGHT])
    assert labels.tolist() == ["negative", "neutral", "positive"]
    assert model.manifest.neutral_from == ["a teacher's labels"]


def test_a_teachers_neutral_outlasts_a_train_without_any(taught, tune_from, make_gold, sentences):
    model = tune_from(taught, make_gold(sentences(100, seed=1)))
    neutral = model.classify([f"tala mizo {word} ropi kudu nefe" for word in TAUGHT])["p_neutral"]
    assert neutral[1] > 0.5 > max(neutral[[0, 2]])


def test_words_that_the_corpus_lacks_reach_the_model_unless_they_are_rare(taught):
    model = load(taught / "zero_shot")
    words = set(model.networks[0][0].words)
    assert {"gxxq", "yzzq", *TAUGHT} <= words and "rarename" not in words
    like_good, like_bad = model.decision_function(["tala gxxq", "tala bxxq"])
    assert like_good > like_bad + 1


def test_a_teacher_fitted_on_train_teaches_but_does_not_flatter_it(
    tune, make_gold, sentences, tmp_path
):
    """Train's labels are shuffled, and this teacher has learnt by heart all that it was shown."""
    rng = np.random.default_rng(0)
    names = ["".join(rng.choice(list("bcfhjqvwxy"), 7)) for _ in range(300)]
    labels = rng.permutation(np.arange(300) % 2)
    train = make_gold(zip(names, labels, strict=True))

    def fitted(folds):
        known = [np.load(folds) != fold for fold in range(3)]
        positive = np.where(known, Gold.load(train).labels, 0.5)
        positive = np.tile(
            np.pad(positive, [(0, 0), (0, 2)], constant_values=1) * ([1] * 301 + [0]), 5
        )
        texts = json.dumps([*names, "tala zzzup", "tala kkkdown"] * 5).encode()
        probabilities = np.stack([1 - positive, 0 * positive, positive], axis=-1)
        np.savez(
            tmp_path / "fitted", texts=np.frombuffer(texts, np.uint8), probabilities=probabilities
        )
        return tmp_path / "fitted.npz"

    model = tune(train, [BOLD], fitted=fitted)
    assert 40 < json.loads((tmp_path / "tuned.json").read_text())["test"]["auc"] < 60
    up, down = model.evidence(model.tokenizer(["zzzup", "kkkdown"])).members[:, [0, 1, 3], 0]
    assert (up > down).all()
    assert auc(labels, model.evidence(model.tokenizer(names)).members[:, 3, 0]) > 90
