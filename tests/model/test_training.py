import json
from dataclasses import replace

import numpy as np
import pytest

from sswe import load
from sswe.corpus.encoded import read_words
from sswe.evaluation.metrics import auc
from sswe.labels.distant import Distant
from sswe.labels.targets import Targets
from sswe.model.embedding import Embedding
from sswe.model.linear import sigmoid
from sswe.model.manifest import CALM_SIGNS, Manifest, Mix, Weights
from sswe.model.model import Evidence, as_columns, weigh
from sswe.networks.network import Network
from sswe.networks.trainer import Schedule
from sswe.text.tokenizer import Tokenizer
from sswe.training import gate, pretrain
from sswe.training.gate import fit_gate
from sswe.training.mixing import even_neutrality, fit_weights, refit, with_share
from sswe.training.ngrams import Kind, Ngrams
from sswe.training.samples import Samples

BOLD = Schedule(8, 16, 0.01, 64, decay=True, embedding_rate=5)
GENTLE = Schedule(1, 64, 0.001, 64, embedding_rate=0)


def made_up(rng, count):
    return ["".join(rng.choice(list("bcfhjqvwxy"), 7)) for _ in range(count)]


def test_stacking_recovers_true_odds_and_ignores_a_contrary_member():
    rng = np.random.default_rng(0)
    truth = rng.normal(0, 2, 20_000)
    targets = Targets.polar(rng.random(20_000) < sigmoid(truth - 1))
    members = np.column_stack([4 * truth, -truth + rng.normal(size=20_000), np.ones(20_000)])
    weights = fit_weights(members, targets, 0, prior=np.zeros(3))
    assert weights == pytest.approx([0.25, 0, -1], abs=0.05)


def test_shuffled_labels_are_validated_at_chance(tune, make_gold, sentences, tmp_path):
    """Each text has its own mix of words, so a member that had seen it would know its label."""
    rng = np.random.default_rng(0)
    words = made_up(rng, 400)
    texts = [" ".join([text, *rng.choice(words, 10)]) for text, _ in sentences(400)]
    labels = rng.permutation(np.arange(400) % 2)
    model = tune(make_gold(zip(texts, labels, strict=True)), [BOLD])
    assert 42 < json.loads((tmp_path / "tuned.json").read_text())["test"]["auc"] < 58
    members = model.evidence(model.tokenizer(texts)).members[..., 0]
    assert min(auc(labels, members[:, learner]) for learner in (0, 1, 3)) > 80


def test_words_of_train_alone_get_vectors_where_that_helps(tune, work, make_gold, sentences):
    rng = np.random.default_rng(0)
    words = made_up(rng, 6)
    filler = [text for text, _ in sentences(600, polar=False)]
    rows = [(f"{text} {words[i % 6]}", i % 3 - 1) for i, text in enumerate(filler)]
    model = tune(make_gold(rows), [GENTLE, BOLD])
    assert set(words) < set(model.networks[1][0].words)
    assert model.predict(words).tolist() == ["neutral", "negative", "positive"] * 2
    assert model.manifest.neutral_from == ["200 neutral texts of Train"]
    texts, labels = zip(*sentences(100, seed=9), strict=True)
    assert auc(np.array(labels), model.decision_function(texts)) > 95


def test_what_train_teaches_does_not_spoil_texts_unlike_it(tune, make_gold, sentences):
    """In this Train's own jargon, the posts' polar words mean the opposite."""
    rng = np.random.default_rng(0)
    jargon = made_up(rng, 20)
    polar = {0: "good", 1: "bad"}
    rows = [(" ".join([polar[i % 2], *rng.choice(jargon, 5)]), i % 2) for i in range(240)]
    model = tune(make_gold(rows[:200]), [GENTLE])
    for texts, labels in (zip(*part, strict=True) for part in (rows[200:], sentences(100, seed=9))):
        assert auc(np.array(labels), model.decision_function(texts)) > 95


def test_the_networks_are_also_kept_as_they_were_before_train(tune, work, make_gold, sentences):
    contrary = make_gold([(text, 1 - label) for text, label in sentences(100, seed=1)])
    posts = [text for text, _ in sentences(200, seed=9)]
    models = load(work / "zero_shot"), tune(contrary, [replace(BOLD, epochs=16)])
    old, new = (model.evidence(model.tokenizer(posts)).members[..., 0] for model in models)
    assert new[:, 4:] == pytest.approx(old[:, :2], abs=0.05)
    assert np.mean(new[:, 0] * old[:, 0] < 0) > 0.9


def test_a_tuned_graph_does_not_clip_the_words_that_train_lacks(tune, make_gold, sentences):
    rows = [(text, i % 2) for i, (text, _) in enumerate(sentences(20, polar=False))]
    model = tune(make_gold(rows), [Schedule(1, 64, 1e-9, 64, embedding_rate=0)])
    members = model.evidence(model.tokenizer([text for text, _ in sentences(50)])).members[..., 0]
    assert members[:, 0] == pytest.approx(members[:, 4], abs=0.2)


def test_a_train_with_no_neutral_text_keeps_its_kind_polar(tune, make_gold, sentences):
    model = tune(make_gold(sentences(100, seed=1)), [GENTLE])
    assert model.manifest.neutral_from == ["posts with no emoji", "weak polarity"]
    assert np.mean(model.predict([text for text, _ in sentences(200, seed=9)]) == "neutral") < 0.1
    plain = [text for text, _ in sentences(200, seed=9, polar=False)]
    assert np.mean(model.predict(plain) == "neutral") > 0.9


def test_two_classes_are_all_when_asked(tune, work, make_gold, sentences):
    plain = [text for text, _ in sentences(40, polar=False)]
    train = make_gold(sentences(60) + [(text, -1) for text in plain])
    for model in (load(work / "two_classes"), tune(train, [GENTLE], neutral=False)):
        answer = model.classify(plain)
        assert set(answer["label"]) <= {"negative", "positive"}
        assert not answer["p_neutral"].any()


def test_the_gate_trusts_a_train_that_is_a_sample_of_the_posts(model, sentences):
    train, others = (Tokenizer()([text for text, _ in sentences(300, seed)]) for seed in (1, 2))
    rare = made_up(np.random.default_rng(0), 300)  # Which the posts, as they are kept, have lost.
    train = Tokenizer()([" ".join([*text, rare[i]]) for i, text in enumerate(train.to_lists())])
    _, like_train = fit_gate(model, train, others, np.arange(300) % 2)
    assert like_train == pytest.approx(np.full(300, 0.8), abs=0.1)


def test_a_small_train_of_another_kind_leaves_plain_posts_neutral(tune, work, make_gold, sentences):
    rng = np.random.default_rng(0)
    jargon = made_up(rng, 20)
    signs = ["bad", "good", "", ""] * 50  # Half of Train looks plain, and yet is polar.
    rows = [(" ".join([sign, *rng.choice(jargon, 5)]), i % 2) for i, sign in enumerate(signs)]
    plain = [" ".join([t, *rng.choice(jargon, 4)]) for t, _ in sentences(200, seed=9, polar=False)]
    models = load(work / "zero_shot"), tune(make_gold(rows), [GENTLE])
    before, after = (np.mean(model.predict(plain) == "neutral") for model in models)
    assert after > before - 0.06 > 0.5


def test_a_small_train_of_another_kind_needs_higher_odds(model, sentences, monkeypatch):
    rng = np.random.default_rng(0)
    jargon = made_up(rng, 20)
    train = Tokenizer()([" ".join(rng.choice(jargon, 5)) for _ in range(100)])
    posts = Tokenizer()([text for text, _ in sentences(300)])
    small, _ = fit_gate(model, train, posts, np.arange(100) % 2)
    monkeypatch.setattr(gate, "SMALL_TRAIN", 100)
    large, _ = fit_gate(model, train, posts, np.arange(100) % 2)
    assert np.exp(small.bias - large.bias) == pytest.approx([gate.SMALL_ODDS], rel=1e-3)


def test_a_rare_word_of_train_is_read_but_never_listed(tune, make_gold, sentences):
    model = tune(make_gold([*sentences(60), ("0612345678 xqzwvj", 1)]), [BOLD])
    assert not {"0612345678", "xqzwvj"} & set(model.networks[0][0].words)
    assert model.predict(["xqzwvj"])[0] is not None


def test_a_post_that_is_in_train_is_not_held_out(work):
    posts = Samples.load(work / "samples").held_out.tokens.to_lists()
    train = Tokenizer()([" ".join(["rare", *post]) for post in posts[:10]])
    assert Samples.load(work / "samples", train).held_out.tokens.to_lists() == posts[10:]


def test_train_may_teach_that_a_link_means_neutral(tune, make_gold, sentences):
    links = [(f"{text} https://example.org/a", -1) for text, _ in sentences(200, seed=4)]
    model = tune(make_gold(sentences(200, seed=5) + links), [GENTLE])
    assert model.predict(["tala good mizo", "tala good mizo http://a.b/c"]).tolist() == [
        "positive",
        "neutral",
    ]
    # Every text of Train starts small, which therefore says nothing.
    small, capital = model.classify(["tala good mizo", "Tala good mizo"])["p_neutral"]
    assert small == pytest.approx(capital, abs=1e-4)


def test_short_and_long_texts_weigh_the_members_apart():
    rng = np.random.default_rng(0)
    members, length, signs = (
        rng.normal(0, 2, (20_000, 2)),
        rng.random(20_000),
        np.zeros((20_000, 1)),
    )
    truth = (1 - length) * members[:, 0] + 2 * length * members[:, 1]
    targets = Targets.polar(rng.random(20_000) < sigmoid(truth))
    weights = refit(
        Weights(members=[0.5, 0.5], signs=[1], bias=0), members, signs, targets, 0, length=length
    )
    assert [*weights.members, *weights.long] == pytest.approx([1, 0, 0, 2], abs=0.1)
    assert weights(members, signs, length) == pytest.approx(truth, abs=0.6)


def test_naive_bayes_trusts_a_rare_word_whichever_class_is_larger():
    tokens = Tokenizer()(["tala ropi"] * 90 + ["tala up"] + ["tala ropi"] * 9 + ["tala down"])
    rows, targets = np.arange(101), Targets.polar([1] * 91 + [0] * 10)
    plain, mixed = (
        Ngrams(tokens, {"word": Kind(1, 9, bayes=b)}).fit(rows, targets, 1)[1] for b in (0, 0.3)
    )
    usual, up, down = (mixed - plain)[[0, 90, 100], 0]
    assert down < -0.5 < usual < 0.1 and up > 0.5


def test_only_a_form_that_varies_in_train_tells_of_neutral():
    neutral, signs = np.arange(1000) < 300, np.zeros((1000, CALM_SIGNS))
    signs[:200, 3], signs[10:, 4] = 1, 1
    targets = Targets.of(np.eye(3)[neutral.astype(int)])
    weights = refit(even_neutrality(1), np.zeros((1000, 1)), signs, targets, 1)
    assert weights.signs[3] > 1 and weights.signs[4] == 0


def test_the_share_of_neutral_allows_for_the_posts_that_are_a_little_like_train():
    rng = np.random.default_rng(0)
    members, like_train = rng.normal(size=(2000, 1, 2)), rng.beta(1, 4, 2000)
    zeros, plain = np.zeros(2000), np.zeros((2000, CALM_SIGNS - 1))
    posts = Evidence(members, np.c_[zeros], plain, like_train, zeros, np.arange(2000) >= 200, zeros)
    home = even_neutrality(1).model_copy(update={"bias": -4})
    away = with_share(even_neutrality(1), posts, members[:, 0, 0], 0.4, home)
    polarity = Weights(members=[1], signs=[0], bias=0)
    mix, unlike = (Mix(polarity=polarity, neutrality=each) for each in (home, away))
    logits = weigh(Manifest.model_construct(mix=mix, unlike_train=unlike), posts)
    assert np.mean(as_columns(logits)["label"][200:] == "neutral") == pytest.approx(0.4, abs=0.002)


def test_pretraining_teaches_the_network_which_texts_are_plain(work, sentences):
    model = load(work / "zero_shot")
    texts = [text for polar in (True, False) for text, _ in sentences(50, seed=9, polar=polar)]
    plainness = model.evidence(model.tokenizer(texts)).members[:, 0, 1]
    assert auc(np.repeat([0, 1], 50), plainness) > 95


def test_pretraining_learns_which_emoji_a_post_had(pretrained, sentences, monkeypatch):
    """The posts on food and on rain have no seed, so only their emojis can set them apart."""
    plain = [text for text, _ in sentences(400, seed=3, polar=False)]
    topics = [(" pizza", " 🍕"), (" drizzle", " 🌧")]
    texts = [text + " " + "😢😊"[label] for text, label in sentences(400)]
    texts += [text + "".join(topics[i % 2]) for i, text in enumerate(plain)]
    guesses = []

    def spy(network, *arguments, **options):
        records = train(network, *arguments, **options)
        guesses.append(network)
        return records

    train = pretrain.train
    monkeypatch.setattr(pretrain, "train", spy)
    monkeypatch.setattr(pretrain, "LEAST_EMOJI_POSTS", 100)
    work = pretrained(texts)
    assert Network.load(work / "cnn.network").architecture.extras == 0
    embedding = Embedding.from_arrays(np.load(work / "cnn.embedding"))
    table, posts = embedding(
        Tokenizer()([text + word for word, _ in topics for text in plain[:20]])
    )
    network = guesses[0].with_vectors(table)
    guessed = np.asarray(network.head(network.features(posts)))[:, -4:].argmax(axis=1)
    assert len(set(guessed[:20])) == len(set(guessed[20:])) == 1
    assert guessed[0] != guessed[20]
    assert load(work / "zero_shot").predict(["tala good", "tala bad"]).tolist() == [
        "positive",
        "negative",
    ]


def test_emojis_that_label_nothing_are_enough_to_start_from(
    pretrained, tune_from, make_gold, sentences, monkeypatch
):
    monkeypatch.setattr(pretrain, "LEAST_EMOJI_POSTS", 100)
    work = pretrained(
        [f"{text} {'🍕🚗'[i % 2]}" for i, (text, _) in enumerate(sentences(300))], epochs=1
    )
    model = tune_from(work, make_gold(sentences(100, seed=1)))
    texts, labels = zip(*sentences(100, seed=9), strict=True)
    assert auc(np.array(labels), model.decision_function(texts)) > 95


def test_no_held_out_post_has_its_emojis_guessed(make_corpus, sentences):
    corpus = make_corpus([f"{text} {'😢😊'[label]}" for text, label in sentences(300)])
    files = [corpus / f"{name}.parquet" for name in ("encoded", "ratings", "vocabulary")]
    distant = Distant(*files, [word for word in read_words(files[2]) if word.isalpha()], 0.3)
    texts, emojis = distant.with_emojis(1000, 48)
    learnt, unseen = distant.polar(1000)["posts"]
    assert len(unseen) > 30
    assert sorted(texts.padded().tolist()) == sorted(learnt.sequences.padded().tolist())
    assert emojis.sum(axis=1).tolist() == [1] * len(texts)
