import numpy as np
import pytest

from sswe.evaluation.overlap import find_overlap

SENTENCE = "the soup came cold and the waiter never once said that he was sorry"
CHINESE = "这家店的汤端上来已经凉了服务员也没有道歉"
CASES = {
    SENTENCE: True,
    f"Well, {SENTENCE.replace('sorry', 'late')}!": True,
    CHINESE: True,
    "we will not be back": True,
    "it is good value for money": True,
    "it is good value for money if you like your fish raw": False,
    "one two three four five six seven eight nine ten eleven twelve thirteen": False,
    " ".join(reversed(SENTENCE.split())): False,
    "😊": False,
}
LEARNT = [
    f"We went on Monday. {SENTENCE}. Never again 😢",
    f"昨天去的。{CHINESE}。不会再来",
    "We will not be back!",
    "all in all it is good value for money I think",
    "one two three four five six seven eight",
    "six seven eight nine ten eleven twelve thirteen",
]


@pytest.mark.parametrize("in_train", [False, True])
def test_a_text_inside_another_is_found_but_not_a_stock_phrase(
    tmp_path, make_gold, make_corpus, in_train
):
    test = make_gold([("a neutral text", -1), *((text, i % 2) for i, text in enumerate(CASES))])
    train = make_gold([(text, i % 2) for i, text in enumerate(LEARNT)]) if in_train else None
    posts = make_corpus(["too short"] if in_train else LEARNT) / "cleaned.parquet"
    find_overlap(test=test, cleaned=[posts], train=train, overlap=tmp_path / "flags")
    assert dict(zip(CASES, np.load(tmp_path / "flags").tolist(), strict=True)) == CASES


def test_a_set_of_short_texts_has_no_overlap(tmp_path, make_gold, make_corpus):
    test, posts = make_gold([("good", 1), ("bad", 0)]), make_corpus(["good", "bad"])
    find_overlap(test=test, cleaned=[posts / "cleaned.parquet"], overlap=tmp_path / "flags")
    assert np.load(tmp_path / "flags").tolist() == [False, False]
