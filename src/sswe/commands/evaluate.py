"""`sswe evaluate`."""

import json
from typing import Any

import numpy as np

from sswe.evaluation.scores import gold_scores
from sswe.formats.gold import read_gold
from sswe.formats.source import Source
from sswe.model.model import Model


def evaluate(model: Model, source: Source, as_json: bool) -> str:
    gold = read_gold(source)
    scores = gold_scores(np.array(gold.labels), model.classify(gold.texts))
    scores["left_out"] = sum(gold.left_out.values())
    scores = json.loads(json.dumps(scores), parse_float=lambda number: round(float(number), 2))
    if as_json:
        return json.dumps(scores)
    classes, confusion = scores.pop("classes"), scores.pop("confusion")
    table: list[list[Any]] = [["true class", "n", "f1", *next(iter(confusion.values()))]]
    table += [[name, *classes[name].values(), *confusion[name].values()] for name in classes]
    lines = [f"{name:<12}{value}" for name, value in scores.items()]
    lines += ["", f"{'':30}label returned"]
    lines += [f"{name:<10}" + "".join(f"{cell:>10}" for cell in cells) for name, *cells in table]
    return "\n".join(lines)
