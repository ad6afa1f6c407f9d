from itertools import product

import numpy as np
import pytest
from sklearn.metrics import f1_score

from sswe.evaluation.scores import gold_scores
from sswe.labels.distant import distant_examples
from sswe.labels.gold import Gold
from sswe.model.linear import sigmoid
from sswe.text.tokenizer import Tokenizer
from sswe.training.gold_ngrams import fit_gold_member
from sswe.training.neutral import fit_thresholds
from sswe.training.stack import fit_weights


def test_stacking_recovers_true_odds_and_ignores_a_contrary_member():
    rng = np.random.default_rng(0)
    truth = rng.normal(0, 2, 20_000)
    labels = rng.random(20_000) < sigmoid(truth - 1)
    members = np.column_stack([4 * truth, -truth + rng.normal(size=20_000), np.ones(20_000)])
    assert fit_weights(members, np.zeros(20_000), labels) == pytest.approx([0.25, 0, -1], abs=0.05)


def test_thresholds_maximise_macro_f1():
    rng = np.random.default_rng(0)
    labels = rng.choice([0, -1, 1], 300)
    logits = np.select([labels == 0, labels == 1], [-2, 3], 0.5) + rng.normal(size=300)

    def macro_f1(low, high):
        predicted = np.select([logits < low, logits > high], [0, 1], -1)
        return f1_score(labels, predicted, average="macro")

    best = max(macro_f1(-low, high) for low, high in product(np.arange(0, 3, 0.4), repeat=2))
    assert macro_f1(*fit_thresholds(labels, logits)) >= best - 0.005


def test_the_neutral_class_is_fitted_on_trains_neutral_rows(model, work):
    gold = Gold.load(work / "train")
    logits = model.decision_function(gold.texts)
    names = np.array(["negative", "positive", "neutral"])[gold.labels]
    expected = 100 * f1_score(names, model.labels(logits), average="macro")
    assert gold_scores(model, gold.labels, logits)["macro_f1"] == pytest.approx(expected)
    assert expected > 70


def test_a_cap_on_texts_spares_the_rarer_class_and_weights_even_the_classes(make_corpus, sentences):
    texts = [f"{text} {'😊' if i % 10 else '😢'}" for i, (text, _) in enumerate(sentences(2000))]
    corpus = make_corpus(texts)
    examples, _ = distant_examples(
        corpus / "encoded.parquet", corpus / "ratings.parquet", np.arange(99), 0, limit=600
    )
    negative, positive = np.bincount(examples.targets.astype(int))
    assert (negative, positive) == (200, pytest.approx(400, abs=50))
    assert examples.weights @ examples.targets == pytest.approx(examples.weights.sum() / 2)


def test_a_source_of_one_class_is_left_out(make_corpus, emoji_corpus, sentences):
    happy = make_corpus([f"{text} 😊" for text, _ in sentences(50)]) / "encoded.parquet"
    both = emoji_corpus / "encoded.parquet"
    examples, _ = distant_examples(happy, both, np.arange(99), 0, limit=9999)
    assert np.bincount(examples.targets.astype(int)).tolist() == [300, 300]


def test_what_train_teaches_is_muted_on_texts_unlike_it(sentences):
    texts, labels = zip(*sentences(60), strict=True)
    like, unlike = np.tile([1.0, 0], (60, 1)), np.tile([0, 1.0], (60, 1))
    splits = [(np.arange(30), np.arange(30, 60))]
    member, _ = fit_gold_member(Tokenizer()(texts), like, np.array(labels), splits, unlike)
    at_home, abroad = member(Tokenizer()(["good"] * 2), np.eye(2))
    assert at_home > 20 * abroad > 0
