import pytest

from sswe.text.marks import Negation, with_forms, without_concessions
from sswe.text.markup import strip_markup
from sswe.text.tokenizer import Tokenizer


def spelled(tokens):
    return [" ".join(words) for words in tokens.to_lists()]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("not a b c d e", "not #a #b #c #d e"),
        ("a not b, c", "a not #b , c"),
        ("n'est pas bon", "n' #est pas #bon"),
        ("a not", "a not"),
        ("", ""),
    ],
)
def test_negation_ends_with_its_reach_its_clause_or_its_text(text, expected):
    tokens = Negation(Tokenizer()([text, "a b"]), ["not", "n'", "pas"]).marked()
    assert [text.replace("# ", "#") for text in spelled(tokens)] == [expected, "a b"]


def test_a_negated_word_shares_no_spelling_with_the_plain_one():
    assert spelled(Negation(Tokenizer()(["good , not good"]), ["not"]).fused()) == [
        "good , not #doog"
    ]


def test_no_text_can_hold_a_mark():
    assert spelled(Tokenizer()(["a # b ⟨ link ⟩"]))[0].split() == ["a", "b", "⟨", "link", "⟩"]


def test_forms_follow_their_own_text_and_are_no_words():
    texts = ["@a see https://example.org", "", "Plain", "#OMGG"]
    tokens = with_forms(Tokenizer()(texts), texts, strip_markup(texts))
    assert spelled(tokens) == [
        "see ⟨ link ⟩ ⟨ reply ⟩",
        "",
        "plain",
        "omgg ⟨ hashtag ⟩ ⟨ capitals ⟩",
    ]
    assert spelled(tokens.without_emojis()) == ["see", "", "plain", "omgg"]


@pytest.mark.parametrize(
    "link", [" HTTPS://A.FR/x", " WWW.A.FR", " t.me/abc", "bit.ly/abc", "www.example.org", " htt…"]
)
def test_whatever_is_stripped_as_a_link_has_that_form(link):
    texts = [f"See{link}", "See prix.qualité/service"]
    linked, plain = spelled(with_forms(Tokenizer()(texts), texts, strip_markup(texts)))
    assert linked == "see ⟨ link ⟩"
    assert "link" not in plain


def test_only_a_sentence_with_words_on_both_sides_concedes():
    texts = ["a b. c d but e f. g", "but a b c", "a b c but d", "a b. But c d", "a b, but c d 😊"]
    rows, turned = without_concessions(tokens := Tokenizer()(texts), ["but"])
    assert (rows.tolist(), spelled(tokens.over(turned))) == ([0, 4], ["a b . e f . g", "c d 😊"])
