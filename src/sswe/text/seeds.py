"""Labels from the seed emojis that a text holds."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sswe.errors import InputError
from sswe.text import columns
from sswe.text.emojis import canonical, emoticons_in
from sswe.text.tokenizer import Tokenizer
from sswe.text.tokens import Tokens

UNLABELLED = -1  # Nothing calls the text positive or negative, which does not make it neutral.
MIXED = -2  # It holds seeds of both sides.

# By whether a text holds a positive seed (row) and a negative one (column).
_LABELS = np.array([[UNLABELLED, 0], [1, MIXED]], np.int8)


class Labeller:
    """`positive` and `negative` hold the seeds as tokens, which `tokenizer` keeps whole."""

    def __init__(self, positive: Sequence[str], negative: Sequence[str]) -> None:
        self.positive = list(dict.fromkeys(map(canonical, positive)))
        self.negative = list(dict.fromkeys(map(canonical, negative)))
        if both := [entry for entry in positive if canonical(entry) in self.negative]:
            raise InputError(
                f"emojis.positive and emojis.negative both hold {' '.join(both)}, perhaps in "
                "another skin tone or spelling. Keep each in one list."
            )
        entries = [*positive, *negative]
        self.tokenizer = Tokenizer(emoticons_in(entries))
        for entry, tokens in zip(entries, self.tokenizer(entries).to_lists(), strict=True):
            if tokens != [canonical(entry)]:
                raise InputError(
                    f"{entry!r} in the emoji lists would never be found, since cleaning reads it "
                    "as a link, a mention or an escape. Remove it, or write it as it is displayed."
                )

    def __call__(self, tokens: Tokens) -> np.ndarray:
        return _LABELS[_holds(tokens, self.positive), _holds(tokens, self.negative)]


def _holds(tokens: Tokens, seeds: list[str]) -> np.ndarray:
    """For each text, 1 if it holds a seed, or 0."""
    is_seed = pc.is_in(tokens.dictionary, columns.from_strings(seeds)).cast(pa.uint8())
    found = columns.to_numpy(is_seed).take(tokens.sequences.ids)
    return tokens.sequences.keep(found).lengths.clip(max=1)
