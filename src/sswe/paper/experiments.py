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
    method: Literal["classifier", "transfer", "vote", "model"]
    vectors: str | None = None
    ngrams: bool = False
    lexicon: bool = False

    @property
    def features(self) -> str:
        parts = ["ngram" if self.ngrams else None, "lexicon" if self.lexicon else None]
        return " + ".join(filter(None, [*parts, self.vectors]))


PAPER_ROWS = (
    Experiment("1", "classifier", ngrams=True),
    Experiment("2", "classifier", "word2vec"),
    Experiment("3", "classifier", "word2vec", ngrams=True),
    Experiment("4", "classifier", "rnn_last"),
    Experiment("5", "classifier", "rnn_last_no_emoji"),
    Experiment("6", "classifier", "cnn"),
    Experiment("7", "classifier", "cnn_no_emoji"),
    Experiment("8", "classifier", "rnn_avg_no_emoji"),
    Experiment("9", "classifier", "rnn_max_no_emoji"),
    Experiment("10", "classifier", "rnn_last", ngrams=True),
    Experiment("11", "classifier", "rnn_last_no_emoji", ngrams=True),
    Experiment("12", "classifier", "cnn", ngrams=True),
    Experiment("13", "classifier", "cnn_no_emoji", ngrams=True),
    Experiment("14", "classifier", "rnn_avg_no_emoji", ngrams=True),
    Experiment("15", "classifier", "rnn_max_no_emoji", ngrams=True),
    Experiment("16", "transfer", "rnn_last"),
    Experiment("17", "transfer", "rnn_last_no_emoji"),
    Experiment("18", "transfer", "cnn"),
    Experiment("19", "transfer", "cnn_no_emoji"),
    Experiment("20", "transfer", "rnn_avg_no_emoji"),
    Experiment("21", "transfer", "rnn_max_no_emoji"),
    Experiment("22", "vote", lexicon=True),
    Experiment("23", "classifier", ngrams=True, lexicon=True),
    Experiment("24", "classifier", "cnn_no_emoji", ngrams=True, lexicon=True),
)


MODEL_ROWS = (
    Experiment("recommended", "model", "network", ngrams=True),
    Experiment("recommended_zero_shot", "model", "network"),
)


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
