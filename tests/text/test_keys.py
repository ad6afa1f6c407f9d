from itertools import product

import numpy as np
import pytest

from sswe.text.keys import Keys, duplicate_keys
from sswe.text.tokenizer import Tokenizer

TOKENIZER = Tokenizer(["orz"])


def key(text, first_words=None):
    keys = Keys(TOKENIZER([text]))
    return int((keys.templates(first_words) if first_words else keys.whole())[0])


@pytest.mark.parametrize(
    "text",
    [
        "RT @a: C’est 3 fois mieux https://a.test/b",
        "c est 3 fois, mieux!! 😊 xD orz 1️⃣",
        "c'est 3 #fois mieux",
    ],
)
def test_only_words_count(text):
    assert key(text) == key("c'est 3 fois mieux")


def test_other_words_or_another_order_give_another_key():
    words = ["a", "b", "ab", "ba", "aa", "é", "好", "1"]
    texts = [" ".join(each) for length in range(6) for each in product(words, repeat=length)]
    assert len(set(duplicate_keys(TOKENIZER(texts)).tolist())) == len(texts)


def test_numbers_tell_posts_apart_but_not_templates():
    assert key("note 1/10") != key("note 10/10")
    assert key("note 1/10", 6) == key("note 10/10", 6) == key("note ٣/7", 6)


def test_first_words():
    assert key("a, b c d", 2) == key("a b e", 2) == key("a b") == key("a b", 5) != key("a c", 2)


def test_keys_are_the_same_in_any_batch_and_on_any_machine():
    keys = duplicate_keys(TOKENIZER(["un texte bien plus long", "", "belle journée"]))
    assert keys.dtype == np.uint64
    assert keys[2] == key("belle journée") == 657329219793355857


def test_word_counts():
    assert Keys(TOKENIZER(["l'été 2018 !", "😊 :D …", "", "很好"])).lengths.tolist() == [3, 0, 0, 1]


def test_a_greeting_in_a_script_without_spaces_is_not_a_template():
    texts = ["สวัสดีครับวันนี้อากาศดี", "สวัสดีครับผมหิวข้าว", "我今天真的很开心", "我今天真的很难过"]
    assert len(set(Keys(TOKENIZER(texts)).templates(6))) == 4
    long = ["一二三四五六七八九十百千好", "一二三四五六七八九十百千坏"]
    assert len(set(Keys(TOKENIZER(long)).templates(6))) == 1
