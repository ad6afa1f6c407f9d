"""A gold set of several files."""

import numpy as np
import pytest

from sswe.errors import InputError
from sswe.formats.gold import NEGATIVE, NEUTRAL, POSITIVE
from sswe.formats.source import Source
from sswe.labels.gold import Gold, prepare_gold

FIRST = "text,label\nvery good,positive\nawful,negative\n"
SOFT = "text,p_negative,p_neutral,p_positive\nfine,0.2,0.2,0.6\n" + "a chair,0.1,0.8,0.1\n" * 10


@pytest.fixture
def gold_of(tmp_path):
    def make(*files, **options):
        """The options are those of the last file."""
        sources = []
        for i, content in enumerate(files, 1):
            (path := tmp_path / f"round-{i}.csv").write_text(content)
            sources.append(Source(path=path, **(options if i == len(files) else {})))
        prepare_gold(sources=sources, name="train", emoticons=[], gold=tmp_path / "gold")
        return Gold.load(tmp_path / "gold")

    return make


def test_probabilities_and_weights_reach_the_targets_and_the_label_is_the_likeliest(gold_of):
    gold = gold_of(FIRST, SOFT, weight=0.5)
    assert gold.labels[:4].tolist() == [POSITIVE, NEGATIVE, POSITIVE, NEUTRAL]
    targets = gold.targets(neutral=True)
    np.testing.assert_allclose(targets.answers[:4], [[1, 0], [0, 0], [0.75, 0.2], [0.5, 0.8]])
    np.testing.assert_allclose(targets.weights[:4], [[1, 1], [1, 1], [0.4, 0.5], [0.1, 0.5]])
    np.testing.assert_allclose(gold.polar().targets(False).weights, [[1, 0], [1, 0], [0.4, 0]])


def test_a_round_may_have_one_class_and_its_duplicates_join_the_earlier_ones(gold_of):
    groups = gold_of(FIRST, "text,label\nnice,pos\nVERY GOOD!,pos\n").groups
    assert groups[0] == groups[3]
    assert len(set(groups)) == 3


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (["text,label\na,pos\n", "text,label\nb,pos\n"], "round-1.csv, .*2 positive and 0 neg"),
        ([FIRST, "text,label\na,\n"], "round-2.csv: no text has a label"),
        (["text,label\na,-1\nb,0\n", "text,label\nc,0\nd,1\n"], "round-2.csv: the label 0"),
    ],
)
def test_rounds_that_make_no_set_are_explained(gold_of, files, message):
    with pytest.raises(InputError, match=message):
        gold_of(*files)
