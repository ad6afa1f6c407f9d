"""A few thousand posts and reviews, by which the model keeps in touch with them after Train."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from sswe.labels.distant import Split
from sswe.labels.targets import Examples, Targets
from sswe.text.keys import duplicate_keys
from sswe.text.tokens import Tokens
from sswe.text.units import encode

TEXTS, TOKENS, REHEARSAL_TOKENS = 4000, 128, 48


@dataclass(frozen=True)
class Samples:
    rehearsal: Tokens  # Texts of pretraining, for fine-tuning to go over again.
    typical: Tokens  # Texts as they come, labelled or not.
    held_out: Tokens  # Labelled texts that nothing has learnt from.
    targets: Targets  # Of those.

    @classmethod
    def load(cls, path: Path, train: Tokens | None = None) -> Self:
        """A post that is also a text of `train` is not held out, as tuning learns its label."""
        table = pq.ParquetFile(path).read()
        parts = [table.filter(table["part"].to_numpy() == part) for part in range(3)]
        if train:
            posts = Tokens.from_arrow(parts[2]["tokens"])
            # The posts have lost their rare words, so Train's texts must lose them too.
            known = encode(train, posts.words).take(np.arange(len(train)), TOKENS)
            twins = np.isin(duplicate_keys(posts), duplicate_keys(Tokens(posts.words, known)))
            parts[2] = parts[2].filter(~twins)
        rehearsal, typical, held_out = (Tokens.from_arrow(part["tokens"]) for part in parts)
        targets = Targets.polar(parts[2]["positive"].to_numpy(), parts[2]["weight"].to_numpy())
        return cls(rehearsal, typical, held_out, targets)


def write_samples(
    path: Path, words: list[str], polar: list[Split], typical: Examples, seed: int
) -> None:
    """Only the first source is held out: reviews are too much like most gold sets."""
    rng = np.random.default_rng(seed)
    parts = [
        (Examples.concatenate([split.training for split in polar]), REHEARSAL_TOKENS),
        (typical, TOKENS),
        (Examples.concatenate([split.held_out for split in polar[:1]]), TOKENS),
    ]
    drawn = [part.take(rng.permutation(len(part))[:TEXTS], tokens) for part, tokens in parts]
    whole = Examples.concatenate(drawn)
    columns = {
        "part": np.repeat(range(3), list(map(len, drawn))),
        "tokens": Tokens(words, whole.sequences).to_arrow(),
        "positive": whole.targets.positive,
        "weight": whole.targets.weights[:, 0],
    }
    pq.write_table(pa.table(columns), path)
