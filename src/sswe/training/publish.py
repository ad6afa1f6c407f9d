"""results/model: the model, with a card that says what it learnt from and how well it does."""

import json
import shutil
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from sswe.corpus.counts import read_counts
from sswe.formats.cells import escaped
from sswe.model.folder import read_model

MIN_HELD_OUT = 200  # On fewer texts, an AUC is luck.

CARD = """\
# Sentiment model

{% if demo %}
**This is the demo's model. Its data is made up, and its scores say nothing about accuracy.**

{% endif %}
{% if manifest.mix.neutrality %}
Calls a text negative, neutral or positive, and gives the probability of each.
What is neutral it learnt from: {{ manifest.neutral_from | join("; ") }}.
{% else %}
Calls a text negative or positive, even a plain statement of fact, and gives the probabilities.
{% endif %}
{% if train %}
The probabilities are calibrated on its gold training set.
{% elif scores %}
**It had no gold set to train on, so it is uncalibrated outside the posts and ratings below.**
{% else %}
**It had no gold set, so it is unchecked and uncalibrated outside the posts and ratings below.**
{% endif %}

```python
import sswe

sswe.load("path/to/this/folder").classify(["a text"])
```

## Data

| Source | Name | Texts | Positive | Negative | Labelled by |
|---|---|---|---|---|---|
{% for kind, name, n in data %}
| {{ kind }} | {{ name | cell }} | {{ n.kept | cell }} | {{ n.positive | cell }} \
| {{ n.negative | cell }} | {{ "emojis" if kind == "posts" else "stars" }} |
{% endfor %}
{% if train %}
| gold | Train | {{ train.n | cell }} | {{ train.classes.positive.n | cell }} \
| {{ train.classes.negative.n | cell }} | the set's authors |
{% endif %}

## Scores

{% if scores %}
In percent, for the labels that the model returns. AUC is of positive against negative texts.
{% if train %}
The cross-validated scores also fitted the weights and calibration, which flatters them a little.
{% endif %}

| Set | Texts | Macro-F1 | Weighted F1 | Accuracy | Polar texts | AUC |
|---|---|---|---|---|---|---|
{% for name, row in scores.items() %}
| {{ name | cell }} | {{ row.n | cell }} | {{ row.macro_f1 | cell }} \
| {{ row.weighted_f1 | cell }} | {{ row.accuracy | cell }} | {{ row.n_polar | cell }} \
| {{ row.auc | cell }} |
{% endfor %}

| Set | True class | Texts | F1 | Called negative | neutral | positive | unread |
|---|---|---|---|---|---|---|---|
{% for name, row in scores.items() %}
{% for truth, own in row.classes.items() %}
| {{ name | cell }} | {{ truth }} | {{ own.n | cell }} | {{ own.f1 | cell }} \
| {{ row.confusion[truth].values() | map("cell") | join(" | ") }} |
{% endfor %}
{% endfor %}

{% endif %}
{% for name, epoch in pretraining.items() %}
- The {{ name }} network, on {{ epoch.held_out_texts | cell }} held-out texts labelled by emojis \
or stars: AUC {{ (100 * epoch.held_out_auc) | cell }}.
{% else %}
Too few texts labelled by emojis or stars were held out to score the networks on them.
{% endfor %}

## Limits

- It knows the language, period and topics of its data, and repeats their prejudices. Check it on
  your own texts with `sswe evaluate`, and do not let it decide anything about a person.
- It can misread irony, negation and mixed opinions.
- A text with nothing that it can read gets no label.
- The folder lists {{ words | cell }} words of its data, which may include names.
"""


def publish_model(
    *,
    source: Path,
    posts: Path | None = None,
    ratings: Path | None = None,
    histories: list[Path],
    validation: Path | None = None,
    scores: Path | None = None,
    demo: bool,
    model: Path,
) -> None:
    loaded, train = read_model(source), next(iter(_read(validation).values()), None)
    environment = Environment(
        undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True
    )
    environment.filters["cell"] = _cell
    card = environment.from_string(CARD).render(
        demo=demo,
        manifest=loaded.manifest,
        words=len(loaded.networks[0][0].words),
        data=[
            (kind, name, counts)
            for kind, path in (("posts", posts), ("ratings", ratings))
            for name, counts in read_counts(path).items()
        ],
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


def _cell(value: str | float) -> str:
    if isinstance(value, str):
        return escaped(value)
    return f"{value:,}" if isinstance(value, int) else f"{value:.1f}"


def _read(path: Path | None) -> Any:
    return json.loads(path.read_bytes()) if path else {}
