"""In this language "nix" negates and "yet" turns. As in real posts, "nix" before
blame mostly comes with a negative emoji, and so the labels alone never teach "not bad".
"""

import json
from dataclasses import replace

import numpy as np
import pytest

from sswe import InputError, load
from sswe.embeddings.vectors import unit_rows
from sswe.labels.targets import Examples, Targets
from sswe.model.explain import explain
from sswe.model.pull import REACH, negated_polarity, pulled
from sswe.text.marks import Negation
from sswe.text.sequences import Sequences
from sswe.text.tokenizer import Tokenizer
from sswe.text.units import Units
from sswe.training import negation
from sswe.training.negate import negate_from_train
from sswe.training.negation import find_unturned, negates_blame
from sswe.training.prepare import _spelled

GOOD, BAD = (
    [f"{stem}{letter}" for letter in "abcdefghijklmnopqrstuvwx"] for stem in ("zin", "grub")
)
FILLER = [a + b for a in ("ta", "mi", "ro", "ku", "ne") for b in ("la", "zo", "pi", "du", "fe")]


def clause(rng, *words):
    return " ".join([*rng.choice(FILLER, 3), *words, rng.choice(FILLER)])


@pytest.fixture(scope="module")
def negated(pretrained):
    rng, posts = np.random.default_rng(0), []
    for i in range(5000):
        own, other = map(rng.choice, [(BAD, GOOD), (GOOD, BAD)][i % 2])
        plain, kind = clause(rng, own), i % 64
        forms = {
            (0, 2, 4, 18, 7): clause(rng, "nix", rng.choice(GOOD)),
            (1, 9, 6, 8): clause(rng, "nix", rng.choice(BAD)),
            (3,): f"{plain} nix",
            (10, 11, 20, 21): f"{clause(rng, other)} yet {plain}",
            (12, 13): f"{plain} though {clause(rng, other)}",
            (14, 15, 16, 17): f"{clause(rng, own)} and {plain}",
        }
        text = next((form for kinds, form in forms.items() if kind in kinds), plain)
        posts.append(f"{text} {'😢😊'[i % 2]}")
    return pretrained(posts, epochs=2)


def test_the_corpus_shows_its_negator_and_its_word_of_contrast(negated):
    about = json.loads((negated / "about").read_text())
    assert ([each["word"] for each in about["negators"]], about["contrasts"]) == (["nix"], ["yet"])


def test_a_corpus_that_never_negates_has_no_negator(model):
    assert model.manifest.negators == model.manifest.contrasts == []


def test_negated_blame_is_learnt_and_outlasts_train(negated, tune_from, make_gold):
    rng = np.random.default_rng(1)
    train = make_gold([(clause(rng, rng.choice([BAD, GOOD][i % 2])), i % 2) for i in range(200)])
    for model in (load(negated / "zero_shot"), tune_from(negated, train)):
        blame, praise = ([clause(rng, "nix", word) for word in side] for side in (BAD, GOOD))
        assert np.mean(model.decision_function(blame) > 0) >= 0.75
        assert np.mean(model.decision_function(praise) < 0) >= 0.9


def test_train_shows_a_negator_that_the_posts_lack(pretrained, tune_from, make_gold, tmp_path):
    """The posts have no label, and show only which words are used alike."""
    rng, rows = np.random.default_rng(2), []
    work = pretrained([" ".join(rng.choice(kind, 6)) for kind in [GOOD, BAD, FILLER] * 300])
    for i in range(2400):
        own, other = map(rng.choice, [(BAD, GOOD), (GOOD, BAD)][i % 2])
        negates = i % 16 in (0, 2, 1)
        rows.append((clause(rng, "nix", other) if negates else clause(rng, own), i % 2))
    # Without texts of no polarity, nothing would say what a word alone is worth.
    rows += [(" ".join(rng.choice(FILLER, 1 + i % 3)), i % 2) for i in range(300)]
    model = tune_from(work, train := make_gold(rows))
    assert model.manifest.negators == ["nix"] and load(work / "zero_shot").manifest.negators == []
    assert np.mean(model.decision_function([clause(rng, "nix", word) for word in BAD]) > 0) >= 0.75
    blame, praise = model.evidence(model.tokenizer(["nix gruba", "nix zina"])).negated
    assert blame < 0 <= praise
    files = {"about": work / "about", "vectors": work / "vectors", "train": train}
    negate_from_train(**files, search=False, tuned_about=tmp_path / "off")
    assert json.loads((tmp_path / "off").read_text())["negators"] == []


def test_what_follows_the_contrast_decides(negated):
    texts = [
        f"tala mizo {a} yet ropi {b}"
        for pair in zip(GOOD, BAD, strict=True)
        for a, b in (pair, pair[::-1])
    ]
    assert (load(negated / "zero_shot").decision_function(texts) > 0).tolist() == [False, True] * 24


def test_a_negated_phrase_is_explained_whole_and_with_its_own_sign(negated):
    [why] = load(negated / "zero_shot").explain(["tala mila ropi nix zina kufe, nedu"])
    assert why[0][0] == "nix zina kufe" and why[0][1] < 0
    assert "," not in dict(why)


def test_a_setting_names_words_as_people_write_them():
    spell = lambda *entries: _spelled(list(entries), "negators", Tokenizer(), Units([]))  # noqa: E731
    assert spell("Pas", "n’", "don't", "isn't") == ["pas", "n'", "t"]
    with pytest.raises(InputError, match=r"model\.negators: '!' is not a word"):
        spell("not", "!")


def test_an_elided_word_is_explained_with_its_negator():
    def score(tokens):
        return tokens.sequences.sum(tokens.among(["hate"]))

    assert explain(score, Tokenizer()(["I don't hate it, sir"]), ["t"], 5) == [
        [("don't hate it", 1)]
    ]


def test_the_pull_is_against_the_negated_word_and_fades_in_a_long_text(negated):
    model = load(negated / "zero_shot")
    texts = ["nix gruba", "nix zina", "gruba nix", "nix gruba," + " tala" * 38]
    blame, praise, before, long = model.evidence(model.tokenizer(texts)).negated
    assert blame < -0.5 and praise > 0.5 and before == 0
    assert blame / 16 <= long <= 0
    spared = replace(model, manifest=model.manifest.model_copy(update={"unturned": ["gruba"]}))
    assert spared.evidence(model.tokenizer(texts)).negated[0] == 0


def test_the_pull_reaches_six_words_and_mild_blame_outweighs_mild_praise():
    tokens = Tokenizer()(["not a b c d e dull", "not a b c d e f dull", "not so dull", "so dull"])
    polarity = 0.8 * tokens.among(["so"]) - 0.8 * tokens.among(["dull"])
    scope = Negation(tokens, ["not"]).within(REACH)
    near, far, mixed, plain = negated = negated_polarity(tokens, scope, polarity, [])
    assert near == pytest.approx(-1) and far == plain == 0 and mixed < -0.5
    assert (pulled(np.full(4, -4), negated) > 0).tolist() == [True, False, False, False]


def test_a_negative_word_that_stays_so_when_negated_is_told_from_blame():
    words = ["not", "bad", "refund", "good"]
    texts = [[1], [2], [3], [3], [0, 1], [0, 1], [0, 2], [0, 2]] * 50
    labelled = Examples(Sequences.from_lists(texts), Targets.polar([0, 0, 1, 1, 0, 1, 0, 0] * 50))
    assert "refund" in (found := find_unturned(words, labelled, ["not"])) and "bad" not in found


def test_negated_blame_is_found_among_a_teachers_texts():
    labelled = Examples(Sequences.from_lists([[0], [1]] * 99), Targets.polar([0, 1] * 99))
    texts = Tokenizer()(["not so bad", "not good", "not that, bad"])
    assert negates_blame(["bad", "good"], labelled, texts, ["not"]).tolist() == [True, False, False]


@pytest.mark.parametrize("shared", [0, 3])
def test_a_negators_kin_are_the_same_however_close_all_vectors_lie(monkeypatch, shared):
    """Words 1 and 2 are both fairly clear, but only 1 is used as the clearest is."""
    rng, z = np.random.default_rng(0), np.pad([12.0, 3.5, 3.5], (0, 97))
    vectors = rng.normal(size=(100, 20))
    vectors[1], vectors[2] = vectors[0] + 0.1, -vectors[0]
    monkeypatch.setattr(negation, "_hold", lambda *_: (1 - z, np.ones(100)))
    monkeypatch.setattr(negation, "log_odds", lambda *_: np.full(100, -0.5))
    source = Examples(Sequences.from_lists([[0]]), Targets.polar([1]))
    found = negation.find_negators([*map(str, range(100))], unit_rows(vectors + shared), [source])
    assert [each["word"] for each in found] == ["0", "1"]
