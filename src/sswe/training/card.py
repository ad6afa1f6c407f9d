"""The model card's template. It is code, so that changing it rewrites the card."""

CARD = """\
# Sentiment model

{% if demo %}
**This is the demo's model. Its data is made up, and its scores say nothing about accuracy.**

{% endif %}
Gives the probability that a text is positive rather than negative.
{% if manifest.calibrated %}
The probabilities are calibrated on its gold training set.
{% elif scores %}
**It had no gold set to train on, so it is uncalibrated outside the posts and ratings below.**
{% else %}
**It had no gold set, so it is unchecked and uncalibrated outside the posts and ratings below.**
{% endif %}

```python
import sswe

sswe.load("path/to/this/folder").predict_proba(["a text"])
```

## Data

| Source | Name | Texts | Positive | Negative | Labelled by |
|---|---|---|---|---|---|
{% for kind, name, n in data %}
| {{ kind }} | {{ name | cell }} | {{ n.kept | cell }} | {{ n.positive | cell }} \
| {{ n.negative | cell }} | {{ "emojis" if kind == "posts" else "stars" }} |
{% endfor %}
{% if train %}
| gold | Train | {{ train | length | cell }} | {{ train.labels.sum() }} \
| {{ (1 - train.labels).sum() }} | the set's authors |
{% endif %}

## Scores

In percent. F1 is that of the positive class, and macro-F1 also counts neutral texts.
{% if train %}
The cross-validated scores also fitted the weights and calibration, which flatters them a little.
{% endif %}

{% if scores %}
| Set | Texts | AUC | F1 | Accuracy | Macro-F1 |
|---|---|---|---|---|---|
{% for name, row in scores.items() %}
| {{ name | cell }} | {{ row.n | cell }} | {{ "%.1f" % row.auc }} | {{ "%.1f" % row.f1 }} \
| {{ "%.1f" % row.accuracy }} | {{ "%.1f" % row.macro_f1 if row.macro_f1 else "" }} |
{% endfor %}

{% endif %}
{% for name, auc in held_out.items() if auc %}
- The {{ name }} network, on held-out texts labelled by emojis or stars: \
AUC {{ "%.1f" % (100 * auc) }}.
{% endfor %}

## Limits

- It knows the language, period and topics of its data, and repeats their prejudices. Check it on
  your own texts with `sswe evaluate`, and do not let it decide anything about a person.
- It can misread irony, negation and mixed opinions.
{% if band[0] < band[1] %}
- A text with a probability from {{ "%.2f" % band[0] }} to {{ "%.2f" % band[1] }} is neutral.
{% else %}
- It has no neutral class, so a plain statement of fact is still called positive or negative.
{% endif %}
- A text with nothing that it can read is neutral, with a probability of 0.5.
- The networks never see emojis. A text's emojis then move its log-odds by at most \
{{ "%g" % manifest.emoji_weight }}.
- The folder lists {{ words | cell }} words of its data, which may include names.
"""
