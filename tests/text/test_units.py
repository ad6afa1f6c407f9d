import numpy as np

from sswe.corpus.encoded import Encoded, read_words
from sswe.text.tokenizer import Tokenizer
from sswe.text.units import Units, encode

WORDS = ["อร่อย", "มาก", "ไม่", "ร้าน", "บริการ", "ช้า", "好吃", "服务"]


def test_the_longest_unit_is_taken_and_nothing_else_is_joined():
    units = Units(["ร้าน", "ร้านค้า", "ร้านค้าดี", "ab", "ค้"])
    tokens = Tokenizer()(["ร้านค้าด a b 😊ร้าน", "", "ร้า"])
    expected = [["ร้านค้า", "ด", "a", "b", "😊", "ร้าน"], [], ["ร้", "า"]]
    assert units(tokens).to_lists() == units(units(tokens)).to_lists() == expected


def test_a_corpus_without_spaces_gets_words_and_later_texts_are_read_alike(make_corpus):
    rng = np.random.default_rng(0)
    texts = list(dict.fromkeys("".join(rng.choice(WORDS, 8)) + " ok" for _ in range(150)))
    folder = make_corpus(texts)
    words = read_words(folder / "vocabulary.parquet")
    assert set(WORDS) <= set(words)
    [posts] = Encoded(folder / "encoded.parquet")
    first = posts.sequences.take(np.arange(5))
    assert encode(Tokenizer()(texts[:5]), words).ids.tolist() == first.ids.tolist()


def test_a_few_such_characters_get_no_units(make_corpus, sentences):
    folder = make_corpus([f"{text} 好吃" for text, _ in sentences(100)])
    assert {"好", "吃"} < set(read_words(folder / "vocabulary.parquet"))
