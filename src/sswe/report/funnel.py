"""Where the raw posts or ratings went."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from sswe.corpus.counts import read_counts


class Stage(NamedTuple):
    """`lost` says why the texts of the stage before are not here."""

    name: str
    texts: int
    lost: dict[str, int]


class Funnel(NamedTuple):
    stages: list[Stage]
    shards: dict[str, Counter[str]]
    reasons: list[str]


def funnel(counts: Path | None) -> Funnel | None:
    if not counts:
        return None
    shards: dict[str, Counter[str]] = {}
    dropped: Counter[str] = Counter()
    for shard, numbers in read_counts(counts).items():
        reasons = {name.replace("_", " "): n for name, n in numbers.pop("dropped").items()}
        dropped.update(reasons)
        shards[shard] = Counter(numbers | reasons)
    total = sum(shards.values(), Counter[str]())
    labelled = total["positive"] + total["negative"]
    larger = {"from the larger class": labelled - total["balanced"]}
    stages = [
        Stage("Raw", total["read"], {}),
        Stage("Cleaned", total["kept"], dict((+dropped).most_common())),
        Stage("Labelled", labelled, {"with no label": total["unlabelled"]}),
        Stage("Balanced", total["balanced"], larger),
    ]
    return Funnel(stages, shards, list(stages[1].lost))
