import weakref
from dataclasses import replace

import numpy as np
import pytest

from sswe.labels.targets import Examples, Targets
from sswe.networks.learner import Learner
from sswe.networks.network import Architecture, Network
from sswe.networks.trainer import Schedule, train, training_batches
from sswe.text.sequences import Sequences

SCHEDULE = Schedule(epochs=2, batch_size=16, learning_rate=0.03, max_tokens=8)


@pytest.fixture(scope="module")
def network(make_network):
    return make_network()


@pytest.fixture(scope="module")
def fit(network, make_examples):
    """Trains the one network from its first weights, and returns the new ones."""
    start = network.get_weights()

    def fit(examples=None, seed=0, **changes):
        network.set_weights(start)
        shard = make_examples() if examples is None else examples
        train(network, [lambda: shard], replace(SCHEDULE, **changes), seed=seed)
        return network.get_weights()

    fit.start = start
    return fit


@pytest.mark.parametrize("name", ["cnn", "rnn_last", "gru"])
def test_a_network_learns_and_unseen_words_stay_bit_identical(make_network, make_examples, name):
    network = make_network(name)
    before, held_out = network.vectors, make_examples(seed=1)
    history = train(
        network, [make_examples], replace(SCHEDULE, epochs=4), seed=0, held_out=held_out
    )
    assert history[-1]["held_out_auc"] > 0.95
    assert history[-1]["held_out_loss"] < history[0]["held_out_loss"]
    assert history[-1]["loss"] < history[0]["loss"]
    assert (network.vectors != before).any(axis=1).tolist() == [True] * 30 + [False] * 10
    assert not network.get_weights()[0][0].any()


def test_a_builders_own_dropout_and_statistics_count_as_weights(tmp_path, make_examples):
    (tmp_path / "mine.py").write_text(
        "from keras import layers, ops\n"
        "def build(vectors, mask):\n"
        "    return layers.Dropout(0.5)(layers.BatchNormalization()(ops.sum(vectors, axis=1)))\n"
    )
    network = Network(Architecture(f"{tmp_path}/mine.py:build", {}, [], 0), np.eye(30), seed=0)
    start, ends = network.get_weights(), []
    for _ in range(2):
        network.set_weights(start)
        train(network, [make_examples], SCHEDULE, seed=0)
        ends.append(network.get_weights())
    np.testing.assert_equal(*ends)
    assert not any(np.array_equal(old, new) for old, new in zip(start, ends[0], strict=True))


def test_the_fast_path_trains_as_the_keras_layers_do(make_network, make_examples, fit):
    plain = make_network(fast=False)
    train(plain, [make_examples], SCHEDULE, seed=0)
    for value, expected in zip(fit(), plain.get_weights(), strict=True):
        np.testing.assert_allclose(value, expected, atol=1e-3)


def test_shards_come_one_at_a_time_and_empty_ones_are_skipped(network, make_examples, fit):
    alive = weakref.WeakValueDictionary()

    def load(count):
        assert not alive
        alive[count] = examples = make_examples(count)
        return examples

    history = train(network, [lambda n=n: load(n) for n in (20, 0, 3)], SCHEDULE, seed=0)
    assert [(r["shard"], r["epoch"]) for r in history] == [(0, 1), (0, 2), (2, 1), (2, 2)]
    assert history[0]["held_out_auc"] is None


def test_training_again_repeats_exactly_and_traces_nothing(fit, monkeypatch):
    first = fit(word_dropout=0.2)
    monkeypatch.delattr(Learner, "_step")
    assert not np.array_equal(fit(word_dropout=0.2, seed=1)[0], first[0])
    assert not np.array_equal(fit()[0], first[0])
    np.testing.assert_equal(fit(word_dropout=0.2), first)


def test_noise_changes_what_is_learnt_but_never_stays_in_the_vectors(fit):
    clean, noisy, again = (fit(embedding_rate=0, noise=noise) for noise in (0, 0.5, 0.5))
    np.testing.assert_equal(noisy, again)
    assert np.array_equal(noisy[0], clean[0]) and not np.allclose(noisy[1], clean[1])


def test_the_embedding_rate_scales_or_freezes_only_the_embedding(fit):
    full, half, frozen = (fit(epochs=1, batch_size=96, embedding_rate=r) for r in (1, 0.5, 0))
    np.testing.assert_allclose(half[0] - fit.start[0], (full[0] - fit.start[0]) / 2, atol=1e-6)
    np.testing.assert_equal(frozen, [fit.start[0], *full[1:]])


def test_tokens_beyond_the_limit_and_texts_of_no_weight_teach_nothing(fit):
    texts = Sequences.from_lists([[1, 2, 3], [4, 5], []])
    embedding = fit(Examples(texts, Targets.polar(np.ones(3), [1, 0, 1])), max_tokens=2)[0]
    assert np.flatnonzero((embedding != fit.start[0])[1:].any(axis=1)).tolist() == [1, 2]


def test_soft_targets_are_learned_as_probabilities(network, fit):
    texts = Sequences.from_lists([[0], [1]] * 64)
    fit(Examples(texts, Targets.polar([0.2, 0.7] * 64)), epochs=12, decay=True)
    np.testing.assert_allclose(
        1 / (1 + np.exp(-network.logits(texts)[:2, 0])), [0.2, 0.7], atol=0.05
    )


def test_the_decay_is_linear_over_all_shards(network, make_examples, monkeypatch):
    rates = []
    monkeypatch.setattr(Learner, "step", lambda *_, rate, **__: rates.append(rate) or 0.0)
    shards = [lambda: make_examples(16), lambda: make_examples(40)]
    train(network, shards, replace(SCHEDULE, decay=True), seed=0)
    np.testing.assert_allclose(rates, np.linspace(0.03, 0, 8, endpoint=False))


def test_one_class_held_out_has_a_loss_but_no_auc(network, make_examples, fit):
    record = train(network, [make_examples], SCHEDULE, seed=0, held_out=make_examples(1))[0]
    assert record["held_out_loss"] > 0
    assert record["held_out_auc"] is None


def test_batches_hold_similar_lengths_and_both_classes():
    rng = np.random.default_rng(0)
    lengths, labels = rng.integers(1, 6, 1001), np.arange(1001) > 500
    batches = training_batches(lengths, 50, rng)
    assert sorted(np.concatenate(batches)) == list(range(1001))
    assert all(47 <= len(rows) <= 50 and np.ptp(lengths[rows]) <= 1 for rows in batches)
    assert all(0.2 < labels[rows].mean() < 0.8 for rows in batches)
    assert (np.diff([lengths[rows[0]] for rows in batches]) < 0).any()
