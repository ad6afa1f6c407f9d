"""`sswe predict` and `sswe evaluate`."""

from pathlib import Path
from typing import Any

import numpy as np

from sswe.formats.gold import read_gold
from sswe.formats.source import Source
from sswe.formats.texts import read_texts
from sswe.formats.writers import open_writer
from sswe.model.linear import sigmoid
from sswe.model.model import Model
from sswe.model.scores import gold_scores


def write_predictions(
    model: Model, source: Source, output: Path | None, format: str | None, explain: bool
) -> None:
    with open_writer(output, format) as writer:
        for batch in read_texts(source):
            logits = model.decision_function(batch.texts)
            added: dict[str, list[Any]] = {
                "label": model.labels(logits).tolist(),
                "score": sigmoid(logits).tolist(),
            }
            if explain:
                added["explanation"] = [
                    [f"{word} {effect:+.2f}" for word, effect in words]
                    for words in model.explain(batch.texts)
                ]
            writer.write(batch, added)


def evaluate(model: Model, source: Source) -> dict[str, float]:
    gold = read_gold(source)
    scores = gold_scores(model, np.array(gold.labels), model.decision_function(gold.texts))
    scores["left_out"] = gold.labels.count(-1) + sum(gold.left_out.values())
    return {name: round(value, 2) for name, value in scores.items() if value is not None}
