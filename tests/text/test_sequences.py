from itertools import pairwise

from sswe.text.sequences import Sequences


def test_windows_are_even_and_lose_nothing():
    windows, owners = Sequences.from_lists([[], [1, 2, 3, 4, 5, 6, 7], [], [8, 9, 10]]).windows(3)
    lists = [windows.ids[a:b].tolist() for a, b in pairwise(windows.offsets)]
    assert lists == [[1, 2], [3, 4], [5, 6, 7], [8, 9, 10]]
    assert owners.tolist() == [1, 1, 1, 3]
