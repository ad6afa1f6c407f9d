"""What the model learns from a teacher, whose answers are made up here."""

import json
from itertools import product

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sswe import load
from sswe.corpus.encoded import Posts
from sswe.embeddings.vectors import Vectors
from sswe.evaluation.metrics import auc
from sswe.formats.source import Source
from sswe.labels.gold import Gold
from sswe.labels.lessons import read_lessons
from sswe.networks.trainer import Schedule
from sswe.teacher.questions import sample_posts
from sswe.text.keys import Keys
from sswe.text.tokenizer import Tokenizer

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


def test_the_sample_has_no_say_in_what_is_held_out(pretrained, sentences, tmp_path):
    """A teacher's posts have the lowest hashes, and a short post's is of its whole text."""
    words = ["".join(letters) for letters in product("bcfhjqvwxy", repeat=4)]
    (tmp_path / "posts.txt").write_text("\n".join(f"tala {word}" for word in words))
    texts = sample_posts([Source(path=tmp_path / "posts.txt")], 500)
    columns = {"text": texts, "kind": ["post"] * 500, "positive": np.arange(500) % 2}
    zeros = dict.fromkeys(["neutral", "neutral_weight"], np.zeros(500))
    table = pa.table(columns | zeros | {"polar_weight": np.ones(500)})
    pq.write_table(table.replace_schema_metadata({"names": "[]"}), tmp_path / "lessons")
    posts = [text + " " + "😢😊"[label] for text, label in sentences(100)]
    work = pretrained(posts, epochs=1, teacher=tmp_path / "lessons")
    assert 20 < len(read_lessons(work / "lessons", "held_out")) < 60
    tokens = Tokenizer()(texts)
    sampled = Posts(tokens.sequences, None, None, Keys(tokens).templates(6))
    assert not sampled.held_out(0.02).any()


def test_a_teacher_fitted_on_train_teaches_but_does_not_flatter_it(
    tune, make_gold, sentences, tmp_path
):
    """Train's labels are shuffled, and this teacher knows them by heart."""
    rng = np.random.default_rng(0)
    names = ["".join(rng.choice(list("bcfhjqvwxy"), 7)) for _ in range(300)]
    labels = rng.permutation(np.arange(300) % 2)
    train = make_gold(zip(names, labels, strict=True))

    def fitted(folds):
        # It is right about held-out texts too, which the student must not be allowed to learn.
        positive = np.tile([*Gold.load(train).labels, 1, 0], (3, 5))
        np.savez(
            tmp_path / "fitted",
            texts=np.frombuffer(
                json.dumps([*names, "tala zzzup", "tala kkkdown"] * 5).encode(), np.uint8
            ),
            probabilities=np.stack([1 - positive, 0 * positive, positive], axis=-1),
            folds=np.tile([*np.load(folds), -1, -1], 5),
        )
        return tmp_path / "fitted.npz"

    model = tune(train, [BOLD], fitted=fitted)
    assert 40 < json.loads((tmp_path / "tuned.json").read_text())["test"]["auc"] < 60
    up, down = model.evidence(model.tokenizer(["zzzup", "kkkdown"])).members[:, [0, 1, 3], 0]
    assert (up > down).all()
    assert not set(names) & set(model.networks[0][0].words)  # Each is in one text of Train.
    assert auc(labels, model.evidence(model.tokenizer(names)).members[:, 3, 0]) > 90
