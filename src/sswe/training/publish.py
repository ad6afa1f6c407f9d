"""results/model: the model, with a card that says what it learnt from and how well it does."""

import json
import shutil
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from sswe.corpus.counts import read_counts
from sswe.formats.cells import escaped
from sswe.model.folder import CONFUSION, read_model

MIN_HELD_OUT = 200  # On fewer texts, an AUC is luck.


def publish_model(
    *,
    source: Path,
    posts: Path | None = None,
    ratings: Path | None = None,
    histories: list[Path],
    validation: Path | None = None,
    scores: Path | None = None,
    about: Path,
    template: str,
    demo: bool,
    model: Path,
) -> None:
    loaded, train = read_model(source), next(iter(_read(validation).values()), None)
    environment = Environment(
        undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True
    )
    environment.filters["cell"] = _cell
    card = environment.from_string(template).render(
        demo=demo,
        manifest=loaded.manifest,
        words=len(loaded.networks[0][0].words),
        data=[
            (kind, name, counts)
            for kind, path in (("posts", posts), ("ratings", ratings))
            for name, counts in read_counts(path).items()
        ],
        teacher=_read(about)["teacher"],
        train=train,
        pretraining={
            path.stem: epoch
            for path in histories
            for epoch in _read(path)[-1:]
            if epoch["held_out_auc"] and epoch["held_out_texts"] >= MIN_HELD_OUT
        },
        scores=({"Train, cross-validated": train} if train else {}) | _read(scores),
    )
    shutil.copytree(source, model, ignore=shutil.ignore_patterns(".*"))
    (model / "README.md").write_text(card, "utf-8")
    if train:
        (model / CONFUSION).write_text(json.dumps(train["confusion"]) + "\n")


def _cell(value: str | float) -> str:
    if isinstance(value, str):
        return escaped(value)
    return f"{value:,}" if isinstance(value, int) else f"{value:.1f}"


def _read(path: Path | None) -> Any:
    return json.loads(path.read_bytes()) if path else {}
