import numpy as np

from sswe.embeddings.subwords import fit_subwords

WORDS = ["delicious", "deliciously", "delicacy", "horrible", "horribly", "horrid"]
VECTORS = np.repeat(np.eye(2, dtype=np.float32), 3, axis=0)


def test_a_misspelling_lands_beside_its_family():
    composed = fit_subwords(WORDS, VECTORS)(["delicous", "horrrible"])
    assert composed[0, 0] > 0.4 > abs(composed[0, 1])
    assert composed[1, 1] > 0.4 > abs(composed[1, 0])


def test_a_word_with_no_known_ngram_is_zero():
    assert not fit_subwords(WORDS, VECTORS)(["好", "xyz"]).any()


def test_words_that_share_no_ngram_can_be_fitted():
    assert fit_subwords(["好", "坏"], VECTORS[2:4])(["天"]).tolist() == [[0, 0]]
