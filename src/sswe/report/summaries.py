"""A run's files, cut down to what is worth reading: counts, costs, words and mistakes."""

import csv
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from sswe.corpus.counts import read_counts
from sswe.evaluation.scored import Scored
from sswe.formats.cells import as_number
from sswe.lexicon.lexicon import Lexicon
from sswe.text.emojis import is_emoji

WORDS = 25
MISTAKES = 3


def funnel(counts: Path | None) -> dict[str, Any] | None:
    """Where the raw texts went. A stage is a name, its texts, and why those before it are gone."""
    if not (by_shard := read_counts(counts)):
        return None
    shards = pd.DataFrame(by_shard.values(), list(by_shard))
    dropped = pd.DataFrame(list(shards.pop("dropped")), shards.index).fillna(0).astype(int)
    dropped = dropped.rename(columns=lambda reason: reason.replace("_", " "))
    total, lost = shards.sum(), dropped.sum().sort_values(ascending=False, kind="stable")
    labelled = total.positive + total.negative
    stages = [
        ("Raw", total.read, {}),
        ("Cleaned", total.kept, lost[lost > 0].to_dict()),
        ("Labelled", labelled, {"with no label": total.unlabelled}),
        ("Balanced", total.balanced, {"from the larger class": labelled - total.balanced}),
    ]
    by_shard = shards.join(dropped).to_dict("index")
    return {"raw": total.read, "stages": stages, "shards": by_shard, "reasons": list(stages[1][2])}


def costs_by_rule(benchmarks: Path) -> list[Any]:
    """Slowest first. A file's name starts with its rule, and an unmeasured figure counts as 0."""
    jobs = [
        (path.name.split(".")[0], *(as_number(job.get(name) or "") for name in ("s", "max_rss")))
        for path in benchmarks.glob("*.tsv")
        for job in csv.DictReader(path.read_text().splitlines(), delimiter="\t")
    ]
    rules = pd.DataFrame(jobs, columns=["rule", "s", "max_rss"]).fillna(0).groupby("rule")
    costs = rules.agg(jobs=("s", "size"), seconds=("s", "sum"), peak_mb=("max_rss", "max"))
    return list(costs.sort_values("seconds", ascending=False, kind="stable").itertuples())


def strongest_words(path: Path) -> dict[str, list[str]]:
    """Emojis are left out, since the seeds would fill both lists."""
    lexicon = Lexicon.load(path)
    strongest = {}
    for side, sign in (("positive", 1), ("negative", -1)):
        strength = sign * (lexicon.scores - 0.5)
        ranked = [lexicon.words[i] for i in np.argsort(-strength, kind="stable") if strength[i] > 0]
        strongest[side] = [word for word in ranked if not is_emoji(word)][:WORDS]
    return strongest


def worst_mistakes(scored: Scored, row: str) -> list[Any]:
    """The most confident of each kind, in the first run."""
    gold = scored.gold
    texts = pd.DataFrame({"text": gold.texts, "label": gold.labels, "score": scored.scores[row][0]})
    wrong = texts[(texts.score > 0) != (texts.label == 1)]
    wrong = wrong.sort_values(["label", "score"], ascending=[True, False], key=abs)
    return list(wrong.groupby("label").head(MISTAKES).itertuples())
