import emoji
import pytest

from sswe.errors import InputError
from sswe.text.emojis import STYLES, canonical, emoticons_in, is_emoji
from sswe.text.tokenizer import Tokenizer
from sswe.text.tokens import cut_runs


def test_every_emoji_and_part_of_one_is_an_emoji():
    parts = ["\ufe0f", "\ufe0e", "\u200d", "🏽", "🇫", "♡", canonical("orz"), canonical(")))")]
    assert all(map(is_emoji, [*emoji.EMOJI_DATA, *STYLES, *parts]))


@pytest.mark.parametrize("token", ["", "orz", "x", "3", "#", "*", ")", "...", "l'", "好", "€", "⟨"])
def test_words_and_punctuation_are_not(token):
    assert not is_emoji(token)


@pytest.mark.parametrize(
    ("entry", "token"),
    [("❤️", "❤"), (" 👍🏿", "👍"), (":-)))", ":)"), (":’(", ":'("), ("XD", "xD"), ("QQ", "⟨QQ⟩")],
)
def test_canonical(entry, token):
    assert canonical(entry) == canonical(token) == token


def test_each_built_in_emoticon_is_its_own_token():
    assert Tokenizer()(list(STYLES)).to_lists() == [[token] for token in STYLES]


@pytest.mark.parametrize("entry", ["", " ", "\ufe0f", "😊😊", ": )", "so good"])
def test_an_entry_must_be_one_token(entry):
    with pytest.raises(InputError, match="not one emoji"):
        canonical(entry)


def test_only_unknown_emoticons_go_to_the_tokenizer():
    assert emoticons_in(["😊", ":-)", ")))", "T_T", "orz", ")))"]) == [")))", "orz"]


@pytest.mark.parametrize(
    ("word", "cut"),
    [
        *[("aiiiiime", "aiime"), ("aiime", "aiime"), ("nooonnn", "noonn"), ("!!!", "!!")],
        *[("ééé", "éé"), ("1000", "1000"), ("١٠٠٠", "١٠٠٠"), ("⟨)))⟩", "⟨)))⟩")],
    ],
)
def test_cut_runs(word, cut):
    assert cut_runs(word) == cut
