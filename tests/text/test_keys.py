from itertools import product

import numpy as np
import pytest

from sswe.text.keys import duplicate_keys, word_counts
from sswe.text.tokenizer import Tokenizer

TOKENIZER = Tokenizer(["orz"])


def key(text, first_words=None):
    return int(duplicate_keys(TOKENIZER([text]), first_words)[0])


@pytest.mark.parametrize(
    "text",
    [
        "RT @a: C’est 20 fois mieux https://a.test/b",
        "c est 7 fois, mieux!! 😊 xD orz 1️⃣",
        "c'est ٣ #fois mieux",
    ],
)
def test_only_words_count(text):
    assert key(text) == key("c'est 3 fois mieux")


def test_other_words_or_another_order_give_another_key():
    words = ["a", "b", "ab", "ba", "aa", "é", "好", "1"]
    texts = [" ".join(each) for length in range(6) for each in product(words, repeat=length)]
    assert len(set(duplicate_keys(TOKENIZER(texts)).tolist())) == len(texts)


def test_first_words():
    assert key("a, b c d", 2) == key("a b e", 2) == key("a b") == key("a b", 5) != key("a c", 2)


def test_keys_are_the_same_in_any_batch_and_on_any_machine():
    keys = duplicate_keys(TOKENIZER(["un texte bien plus long", "", "belle journée"]))
    assert keys.dtype == np.uint64
    assert keys[2] == key("belle journée") == 10270758003268547578


def test_word_counts():
    assert word_counts(TOKENIZER(["l'été 2018 !", "😊 :D …", "", "很好"])).tolist() == [3, 0, 0, 1]


def test_a_greeting_in_a_script_without_spaces_is_not_a_template():
    texts = ["สวัสดีครับวันนี้อากาศดี", "สวัสดีครับผมหิวข้าว", "我今天真的很开心", "我今天真的很难过"]
    assert len(set(duplicate_keys(TOKENIZER(texts), 6))) == 4
    long = ["一二三四五六七八九十百千好", "一二三四五六七八九十百千坏"]
    assert len(set(duplicate_keys(TOKENIZER(long), 6))) == 1
