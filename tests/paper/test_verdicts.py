import numpy as np
import pytest

from sswe.evaluation.scored import Scored
from sswe.labels.gold import Gold
from sswe.paper.verdicts import judge

SIGNS = np.arange(200) % 2 * 2.0 - 1
NO_EMOJI, TRANSFER = [5, 7, 8, 9, 11, 13, 14, 15], [17, 19, 20, 21]
AS_IN_THE_PAPER = dict.fromkeys([2, 3, 4, 6, 10, 12, 16, 18], 70) | {1: 50}
AS_IN_THE_PAPER |= dict.fromkeys(NO_EMOJI, 82) | dict.fromkeys(TRANSFER, 95)


@pytest.fixture
def scored(make_gold, sentences):
    """A set on which each row has the given AUC."""

    def make(aucs, name="test", ending=""):
        gold = Gold.load(make_gold([(text + ending, y) for text, y in sentences(200)], name))
        right = {str(row): np.arange(200) < 2 * auc for row, auc in aucs.items()}
        return Scored(gold, None, {r: np.where(ok, SIGNS, -SIGNS)[None] for r, ok in right.items()})

    return make


def verdicts(*sets):
    return [conclusion.verdict for conclusion in judge(sets)]


def test_clear_gains_support_and_clear_losses_contradict(scored):
    assert verdicts(scored(AS_IN_THE_PAPER)) == ["supported"] * 4
    reverse = {row: 140 - auc for row, auc in AS_IN_THE_PAPER.items()}
    assert verdicts(scored(reverse)) == ["contradicted"] * 4


def test_a_small_gain_decides_nothing(scored):
    assert verdicts(scored({1: 70, 3: 71}))[0] == "undecided"


def test_sets_that_disagree_decide_nothing(scored):
    gain, loss, even = (scored({1: 70, 3: auc}, str(auc)) for auc in (90, 50, 70))
    assert verdicts(gain, loss)[0] == "undecided"
    assert verdicts(gain, even)[0] == "supported"


def test_p_values_are_corrected_for_every_test_made(scored):
    sets = [scored({1: 70, 3: 73}, name) for name in "abcd"]
    assert verdicts(sets[0])[0] == "supported"
    assert verdicts(*sets)[0] == "undecided"


def test_transfer_must_beat_sswe_features_as_well_as_the_baseline(scored):
    assert verdicts(scored({3: 60, 13: 90, 19: 90}))[3] == "undecided"
    assert verdicts(scored({3: 60, 13: 95, 19: 80}))[3] == "contradicted"


def test_sets_full_of_emojis_say_nothing_of_sets_with_few(scored):
    conclusion = judge([scored(AS_IN_THE_PAPER, ending=" 🍕")])[1]
    assert conclusion.verdict == "undecided"
    assert "emojis in over 10%" in conclusion.reason


def test_missing_rows_leave_a_conclusion_undecided(scored):
    conclusions = judge([scored({1: 50, 3: 90})])
    assert [c.reason for c in conclusions[1:]] == ["This run lacks the rows to test it."] * 3
