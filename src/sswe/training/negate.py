"""Where the posts are too few to show a language's negators, a large Train may."""

import json
import logging
from pathlib import Path

from sswe.embeddings.vectors import unit_rows
from sswe.labels.gold import Gold
from sswe.labels.targets import Examples
from sswe.model.folder import read_model
from sswe.training.negation import find_negators, find_unturned

logger = logging.getLogger(__name__)

NEAR = 2  # With few texts, only a negator's nearest words stand out from the noise.


def negate_from_train(
    *, about: Path, zero_shot: Path, train: Path, search: bool, tuned_about: Path
) -> None:
    """`tuned_about` is `about`, with Train's negators if that has none."""
    known = json.loads(about.read_bytes())
    if search and not known["negators"]:
        model, gold = read_model(zero_shot), Gold.load(train).polar()
        tokens = model.tokenizer(gold.texts).without_emojis().compact()
        labelled = Examples(tokens.sequences, gold.targets(neutral=False))
        unit = unit_rows(model.networks[0][0](tokens)[0])
        if found := find_negators(tokens.words, unit, [labelled], NEAR):
            words = [each["word"] for each in found]
            known |= {"negators": found, "from_train": True}
            known["unturned"] = find_unturned(tokens.words, labelled, words)
            logger.info("Negators: %s.", words)
    tuned_about.write_text(json.dumps(known))
