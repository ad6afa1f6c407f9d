"""Stops a run early when the emojis have labelled too little to train on."""

import json
from pathlib import Path

from sswe.errors import InputError


def check_labelled(*, counts: list[Path], min_labelled: int, checked: Path) -> None:
    shards = [json.loads(path.read_text()) for path in counts]
    totals = {name: sum(shard[name] for shard in shards) for name in ("positive", "negative")}
    if min(totals.values()) < min_labelled:
        raise InputError(
            f"Only {totals['positive']:,} positive and {totals['negative']:,} negative texts are "
            f"labelled, and training needs {min_labelled:,} of each (sswe.min_labelled). Add "
            "posts, or the emojis that `sswe check` finds in neither list. Or name rated reviews "
            "under `ratings` and build the `model` target, which needs no emojis."
        )
    checked.write_text(json.dumps(totals))
