"""results/model: the model, with a card that says what it learnt from and how well it does."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment, StrictUndefined

from sswe.corpus.counts import read_counts
from sswe.evaluation.metrics import binary_metrics
from sswe.evaluation.scored import read_predictions
from sswe.formats.cells import escaped
from sswe.labels.gold import Gold
from sswe.model.folder import read_model
from sswe.model.linear import sigmoid
from sswe.training.card import CARD


def publish_model(
    *,
    source: Path,
    posts: Path | None = None,
    ratings: Path | None = None,
    histories: list[Path],
    train: Path | None = None,
    validation: Path | None = None,
    scores: Path | None = None,
    demo: bool,
    model: Path,
) -> None:
    loaded = read_model(source)
    rows = _read(scores)["tests"] if scores else {}
    gold = Gold.load(train).polar() if train else None
    if gold and validation:
        metrics = binary_metrics(gold.labels, read_predictions(validation)[gold.name])
        rows = {"Train, cross-validated": {"n": len(gold), "macro_f1": None, **metrics}} | rows
    environment = Environment(
        undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True
    )
    environment.filters["cell"] = lambda value: (
        f"{value:,}" if isinstance(value, int) else escaped(value)
    )
    card = environment.from_string(CARD).render(
        demo=demo,
        manifest=loaded.manifest,
        words=len(loaded.networks[0][0].words),
        data=[
            (kind, name, counts)
            for kind, path in (("posts", posts), ("ratings", ratings))
            for name, counts in read_counts(path).items()
        ],
        train=gold,
        held_out={path.stem: _read(path)[-1]["held_out_auc"] for path in histories},
        scores=rows,
        band=sigmoid(np.array(loaded.manifest.neutral)),
    )
    shutil.copytree(source, model, ignore=shutil.ignore_patterns(".*"))
    (model / "README.md").write_text(card, "utf-8")


def _read(path: Path) -> Any:
    return json.loads(path.read_text())
