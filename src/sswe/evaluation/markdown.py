"""The paper's three tables, in Markdown."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from sswe.evaluation.gold import Gold

DEMO_NOTE = "**Demo: the data is made up, and these scores say nothing about accuracy.**"
CROSS_VALIDATION_NOTE = (
    "There is no test set, so these scores are cross-validated on Train. The same folds chose each "
    "row's settings, which flatters them a little."
)


def render_markdown(
    shards: dict[str, dict[str, Any]],
    train: Sequence[Gold],
    tests: Sequence[Gold],
    lines: Sequence[dict[str, Any]],
    demo: bool,
) -> str:
    parts = [
        "# Results",
        DEMO_NOTE if demo else "",
        "## Table 1: posts",
        _posts(shards) if shards else "This run has no posts.",
        "## Table 2: gold sets",
        _gold_sets([("Train", gold) for gold in train] + [(gold.name, gold) for gold in tests]),
        "## Table 3: AUC in percent, with its 95% interval",
        "" if tests else CROSS_VALIDATION_NOTE,
        _results(lines),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _posts(shards: dict[str, dict[str, Any]]) -> str:
    names = ("read", "kept", "positive", "negative", "balanced")
    total = Counter({name: sum(shard[name] for shard in shards.values()) for name in names})
    rows = []
    for shard, n in [*shards.items(), ("Total", total)]:
        labelled = n["positive"] + n["negative"]
        share = f"{100 * n['positive'] / labelled:.1f}" if labelled else ""
        rows.append([shard, n["read"], n["kept"], labelled, share, n["balanced"]])
    return _table(["Shard", "Raw", "Cleaned", "Labelled", "% positive", "Balanced"], rows)


def _gold_sets(sets: Sequence[tuple[str, Gold]]) -> str:
    rows = []
    for name, gold in sets:
        polar = gold.polar()
        left_out = {"neutral": len(gold) - len(polar)} | gold.left_out
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in left_out.items() if count)
        rows.append([name, len(polar), f"{100 * polar.labels.mean():.1f}", reasons])
    return _table(["Set", "Texts", "% positive", "Left out"], rows)


def _results(lines: Sequence[dict[str, Any]]) -> str:
    names = ("id", "features", "classifier")
    rows = [
        [*row, *("{auc:.1f} ({auc_low:.1f}–{auc_high:.1f})".format_map(line) for line in group)]
        for row, group in groupby(lines, lambda line: [line[name] for name in names])
    ]
    test_sets = dict.fromkeys(line["test_set"] for line in lines)
    return _table(["Row", "Features", "Classifier", *test_sets], rows)


def _table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines)


def _cell(value: Any) -> str:
    if isinstance(value, int):
        return f"{value:,}"
    return re.sub(r"[\\`*<>|\[\]&~]|\b_|_\b", r"\\\g<0>", value)
