"""Row 22: the lexicon's words vote, with nothing fitted."""

from pathlib import Path

import numpy as np

from sswe.evaluation.features import mean_of_known
from sswe.evaluation.gold import Gold
from sswe.evaluation.predictions import write_predictions
from sswe.lexicon.lexicon import Lexicon


def score_vote(*, lexicon: Path, tests: list[Path], predictions: Path) -> None:
    """A text's score is (positive words - negative words) / known words, or 0."""
    loaded = Lexicon.load(lexicon)
    votes = np.sign(loaded.scores - 0.5)[:, None]
    sets = [Gold.load(path).polar() for path in tests]
    scores = {gold.name: mean_of_known(gold.tokens, loaded.words, votes)[:, 0] for gold in sets}
    write_predictions(predictions, scores)
