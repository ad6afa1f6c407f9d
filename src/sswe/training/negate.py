"""Where the posts are too few to show a language's negators, a large Train may."""

import json
import logging
from pathlib import Path

import numpy as np

from sswe.embeddings.vectors import Vectors
from sswe.labels.gold import Gold
from sswe.labels.targets import Examples
from sswe.text.units import Units
from sswe.training.negation import find_negators, find_unturned

logger = logging.getLogger(__name__)

NEAR = 2  # With few texts, only a negator's nearest words stand out from the noise.


def negate_from_train(
    *, about: Path, vectors: Path, train: Path, search: bool, tuned_about: Path
) -> None:
    """`tuned_about` is `about`, with Train's negators if that has none."""
    known = json.loads(about.read_bytes())
    if search and not known["negators"]:
        start, gold = Vectors.load(vectors), Gold.load(train).polar()
        tokens = Units(start.words)(gold.tokens).without_emojis().compact()
        labelled = Examples(tokens.sequences, gold.targets(neutral=False))
        rows = {word: row for row, word in enumerate(start.words)}
        unit = np.pad(start.matrix, [(0, 1), (0, 0)])[[rows.get(w, -1) for w in tokens.words]]
        if found := find_negators(tokens.words, unit, [labelled], NEAR):
            words = [each["word"] for each in found]
            known |= {"negators": found, "from_train": True}
            known["unturned"] = find_unturned(tokens.words, labelled, words)
            logger.info("Negators: %s.", words)
    tuned_about.write_text(json.dumps(known))
