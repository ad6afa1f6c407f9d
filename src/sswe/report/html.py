"""The templates' environment. It escapes everything, and no template turns that off."""

import math
from typing import Any

import emoji
import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined
from scipy.special import expit

from sswe.evaluation.statistics import LEVEL, Z, direction
from sswe.paper.layout import ARROWS, BASELINE, arrow
from sswe.report.charts import PERCENT, word_map
from sswe.report.curves import LOSSES

MISSING = "–"
NAMES = {"recommended": "Recommended", "recommended_zero_shot": "Recommended, zero-shot"}


def render(context: dict[str, Any]) -> str:
    environment = Environment(
        loader=PackageLoader("sswe.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    filters = (number, p_value, duration, as_written, as_yaml, row_name)
    environment.filters |= {function.__name__: function for function in filters}
    environment.tests["finite"] = math.isfinite
    environment.globals |= {f.__name__: f for f in (arrow, direction, expit, word_map)}
    environment.globals |= {"ARROWS": ARROWS, "BASELINE": BASELINE, "LOSSES": LOSSES}
    environment.globals |= {"PERCENT": PERCENT, "LEVEL": LEVEL, "Z": Z}
    return environment.get_template("page.html").render(context)


def number(value: float | None, form: str = ".1f") -> str:
    if value is None or math.isnan(value):
        return MISSING
    return format(value, form).replace("-", "−")


def p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else number(p, ".3f")


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"


def as_written(token: str) -> str:
    """Undoes what cleaning does to an emoji: ❤ without its selector is drawn as a plain glyph."""
    selected = token + "\N{VARIATION SELECTOR-16}"
    return selected if emoji.is_emoji(selected) else token.removeprefix("⟨").removesuffix("⟩")


def as_yaml(value: Any) -> str:
    return yaml.safe_dump(value, allow_unicode=True, sort_keys=False, default_flow_style=None)


def row_name(row: str) -> str:
    return NAMES.get(row, f"Row {row}")
