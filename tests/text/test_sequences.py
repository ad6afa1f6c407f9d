from itertools import pairwise

import numpy as np

from sswe.text.sequences import Sequences


def test_windows_are_even_and_lose_nothing():
    windows, owners = Sequences.from_lists([[], [1, 2, 3, 4, 5, 6, 7], [], [8, 9, 10]]).windows(3)
    lists = [windows.ids[a:b].tolist() for a, b in pairwise(windows.offsets)]
    assert lists == [[1, 2], [3, 4], [5, 6, 7], [8, 9, 10]]
    assert owners.tolist() == [1, 1, 1, 3]


def test_totals_add_up_the_rows_of_texts_of_any_length():
    rng = np.random.default_rng(0)
    texts = [rng.integers(9, size=size) for size in [3, 0, 2000, 1, *[40] * 60]]
    table = rng.normal(size=(9, 4))
    expected = [table[text].sum(axis=0) for text in texts]
    np.testing.assert_allclose(Sequences.from_lists(texts).totals(table), expected)
