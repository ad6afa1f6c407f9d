"""The rows of the results table: the paper's Table 3, and those that settings add."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

PAPER_VARIANTS = tuple(
    architecture + suffix
    for architecture in ("cnn", "rnn_last", "rnn_avg", "rnn_max")
    for suffix in ("", "_no_emoji")
)


@dataclass(frozen=True)
class Experiment:
    id: str
    method: Literal["classifier", "transfer", "vote", "model", "teacher"]
    vectors: str | None = None
    ngrams: bool = False
    lexicon: bool = False

    @property
    def features(self) -> str:
        parts = ["ngram" if self.ngrams else None, "lexicon" if self.lexicon else None]
        return " + ".join(filter(None, [*parts, self.vectors]))


# The order in which the paper's table lists its variants, three times over.
_LISTED = (
    *("rnn_last", "rnn_last_no_emoji", "cnn", "cnn_no_emoji"),
    *("rnn_avg_no_emoji", "rnn_max_no_emoji"),
)
PAPER_ROWS = (
    Experiment("1", "classifier", ngrams=True),
    Experiment("2", "classifier", "word2vec"),
    Experiment("3", "classifier", "word2vec", ngrams=True),
    *(Experiment(str(i), "classifier", name) for i, name in enumerate(_LISTED, 4)),
    *(Experiment(str(i), "classifier", name, ngrams=True) for i, name in enumerate(_LISTED, 10)),
    *(Experiment(str(i), "transfer", name) for i, name in enumerate(_LISTED, 16)),
    Experiment("22", "vote", lexicon=True),
    Experiment("23", "classifier", ngrams=True, lexicon=True),
    Experiment("24", "classifier", "cnn_no_emoji", ngrams=True, lexicon=True),
)
MODEL_ROWS = (
    Experiment("recommended", "model", "network", ngrams=True),
    Experiment("recommended_zero_shot", "model", "network"),
)
TEACHER_ROW = Experiment("teacher", "teacher", "transformer")


def experiments(
    variants: Collection[str], own_variants: Sequence[str], preprocessing_b: bool
) -> list[Experiment]:
    """The paper's rows that `variants` allow, three for each own variant, and their B twins."""
    rows = [row for row in PAPER_ROWS if row.vectors in (None, "word2vec", *variants)]
    for name in own_variants:
        rows += [
            Experiment(name, "classifier", name),
            Experiment(f"{name}_ngram", "classifier", name, ngrams=True),
            Experiment(f"{name}_transfer", "transfer", name),
        ]
    if preprocessing_b:
        rows += [
            replace(row, id=f"{row.id}_b", vectors=f"{row.vectors}_b")
            for row in rows
            if row.vectors and not row.lexicon
        ]
    return rows
