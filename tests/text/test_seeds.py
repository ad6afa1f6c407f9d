import json
from pathlib import Path

import numpy as np
import pytest

from sswe.errors import InputError
from sswe.text.seeds import MIXED, UNLABELLED, Labeller

POSITIVE = ["😊", "😍", "❤️", "👍", ":)", ":D", ";)", "<3", "^^"]
NEGATIVE = ["😢", "😞", "😡", "👎", ":(", ":'(", ":/", "</3"]
LABELLER = Labeller(POSITIVE, NEGATIVE)

# Model-labelled, as are the cases below.
CASES = list(map(json.loads, Path(__file__).with_name("labels.jsonl").read_bytes().splitlines()))


def label(text, labeller=LABELLER):
    return labeller(labeller.tokenizer([text]))[0]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_kinds_of_post(case):
    assert {1: "positive", 0: "negative"}.get(label(case["text"])) == case["label"]


@pytest.mark.parametrize(
    "text",
    [
        *["ok:-)", "ok =)", "ok:)merci", "(ok :))", "ok :DDD", "ok:D!", "ok :d", "ok ;-)"],
        *["toi<3", "toi <333", "<3<3", "toi &amp;lt;3", "ok^^'", "好：）", "ok :o)", "👍🏻👍🏿"],
        *["@zoé_92:) oui", "@a.bsky.social😊", "www.a.test/b😊", "http://a.test/b:)", "😊@x"],
        *["RT @a: super 😊 la sui…", "RT @a: super😊…", "❤ \ufe0f", "1😊2", "#top😍"],
    ],
)
def test_positive(text):
    assert label(text) == 1


@pytest.mark.parametrize(
    "text",
    [
        *["non:-(", "non :’(", "non :(((Demain", "non :-(mais", "non :(https://a.test/b", ":(:("],
        *["bof :/", "bof:-/", "bof ://", "fini</3", "难过:(今天", "(raté :( )", "👎🏽", "non :(…"],
    ],
)
def test_negative(text):
    assert label(text) == 0


@pytest.mark.parametrize(
    "text",
    [
        *["HTTPS://A.TEST/:D", "ftp://a.test", "voirhttp://a.test", "coupé http:/", "c:/temp"],
        *["a.test/x:(y)", "http://a.test/é:(b)", "http://a.test/?a=(b)&c=D", "file:///tmp"],
        *["(de 9:00)", "(option 8)", "(plan B)", "x<3.5", "prix <3€", "1<3", "<3ans", "p<3,2"],
        *["Re:Dossier", "Avis:D'accord", "Тема:Dом", "Sujet:De\u0301ja\u0300", "Jour:D-Day"],
        *["Note:(1) voir", "Lieu:(à venir)", 'Titre:("Non")', "时间:(见下)", "f=(x+1)", "a=/=b"],
        *["source:(@a)", "lien:(https://a.test/b)", "(source:@a)", "(lien:https://a.test/b)"],
        *["❤️‍🔥", "❤ \ufe0f\u200d🩹", "😶‍🌫️", "👩‍❤️‍👨", "2^3", ""],
    ],
)
def test_unlabelled(text):
    assert label(text) == UNLABELLED


def test_a_batch():
    labels = LABELLER(LABELLER.tokenizer(["", "a 😊", "😢", None, "😊 b :(", "c", "😊😍"]))
    assert labels.dtype == np.int8
    assert labels.tolist() == [UNLABELLED, 1, 0, UNLABELLED, MIXED, UNLABELLED, 1]


def test_other_styles_label_through_the_lists():
    labeller = Labeller(["^_^", ")))", "xD", "555", "♡"], ["T_T", "(((", "ㅠㅠ", "orz"])
    for text in ["いいね^_^", "класс)))", "класс)))))", "ok XDD", "ตลก5555", "merci♡"]:
        assert label(text, labeller) == 1, text
    for text in ["悲しいT_T", "жаль((((", "슬퍼ㅠㅠㅠ", "失败orz"]:
        assert label(text, labeller) == 0, text
    for text in ["(да)", "orzo", "forz", "xDSL", "15550", "5551", "GET_TIME", ":)))"]:
        assert label(text, labeller) == UNLABELLED, text


@pytest.mark.parametrize(("positive", "negative"), [("👍", "👍🏽"), (":)", ":-)))")])
def test_a_seed_in_both_lists_is_refused(positive, negative):
    with pytest.raises(InputError, match="both hold"):
        Labeller([positive], [negative])


@pytest.mark.parametrize("entry", ["@home", "&lt;3"])
def test_a_seed_that_cleaning_would_destroy_is_refused(entry):
    with pytest.raises(InputError, match="never be found"):
        Labeller([entry], ["😢"])
