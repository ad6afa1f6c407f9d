import json

import numpy as np
import pytest

from sswe.corpus.encoded import read_words
from sswe.embeddings.vectors import Vectors
from sswe.evaluation.metrics import auc
from sswe.evaluation.scored import read_predictions
from sswe.networks.network import Architecture
from sswe.networks.trainer import Schedule
from sswe.paper.transfer import fit_transfer, score_transfer
from sswe.paper.variant import train_variant
from sswe.text.emojis import is_emoji


def trained(corpus, folder, emojis, emoji_scale=1):
    words = read_words(corpus / "vocabulary.parquet")
    matrix = np.random.default_rng(0).normal(0, 0.3, (len(words), 8)).astype(np.float32)
    matrix[list(map(is_emoji, words))] *= emoji_scale
    Vectors(words, matrix).save(folder / "word2vec")
    train_variant(
        posts=corpus / "encoded.parquet",
        word2vec=folder / "word2vec",
        architecture=Architecture("cnn", {"filters": 8, "widths": [1, 3]}, [8], 0),
        schedule=Schedule(epochs=4, batch_size=50, learning_rate=0.02, max_tokens=64),
        emojis=emojis,
        held_out=0.2,
        seed=0,
        threads=1,
        gpu=False,
        **{name: folder / name for name in ("network", "vectors", "history")},
    )
    return words, matrix, Vectors.load(folder / "vectors").matrix


@pytest.mark.parametrize("emojis", [True, False])
def test_emoji_vectors_move_only_in_variants_with_emojis(emojis, emoji_corpus, tmp_path):
    words, before, after = trained(emoji_corpus, tmp_path, emojis)
    unchanged = {w for w, a, b in zip(words, before, after, strict=True) if np.array_equal(a, b)}
    assert unchanged == (set() if emojis else {"😊", "😢", "🍕", ":("})
    history = json.loads((tmp_path / "history").read_text())
    assert [record["epoch"] for record in history] == [1, 2, 3, 4]
    assert history[-1]["held_out_auc"] > 0.95


def test_no_trace_of_an_emoji_reaches_a_network_without_them(emoji_corpus, tmp_path):
    words, _, plain = trained(emoji_corpus, tmp_path, emojis=False)
    _, _, poisoned = trained(emoji_corpus, tmp_path, emojis=False, emoji_scale=np.nan)
    rows = [not is_emoji(word) for word in words]
    assert np.array_equal(plain[rows], poisoned[rows])


def test_transfer_relearns_the_head_alone(emoji_corpus, tmp_path, make_gold, sentences, caplog):
    caplog.set_level("INFO", "sswe")
    trained(emoji_corpus, tmp_path, emojis=False)
    shared = {
        "network": tmp_path / "network",
        "vectors": tmp_path / "vectors",
        "fitted": tmp_path / "fitted",
        "emojis": False,
        "preprocessing_b": False,
        "threads": 1,
    }
    # The labels are the opposite of the posts', so only a retrained head can get them right.
    opposite = [(text, 1 - label) for text, label in sentences(120, seed=1)]
    fit_transfer(
        train=make_gold(opposite[:80]),
        epochs=[30, 1],
        batch_size=[16],
        learning_rate=0.01,
        folds=2,
        seed=0,
        validation=tmp_path / "validation",
        **shared,
    )
    odd = make_gold([("good", 1), ("good 😢🍕", 1), ("😊", 0), ("zzz", 0)], "odd")
    score_transfer(tests=[make_gold(opposite[80:]), odd], predictions=tmp_path / "p", **shared)
    scores = read_predictions(tmp_path / "p")
    assert 'Chose {"epochs": 30,' in caplog.text
    assert auc(np.array([label for _, label in opposite[80:]]), scores["test"]) > 90
    assert scores["odd"][0] == scores["odd"][1]
    assert scores["odd"][2] == scores["odd"][3]
    assert np.isfinite(scores["odd"]).all()
    assert [w.shape for w in np.load(tmp_path / "fitted").values()] == [(16, 8), (8,), (8, 1), (1,)]
