"""Each shard's counts, and the check that stops a run early when too little is labelled."""

import json
from pathlib import Path
from typing import Any

from sswe.errors import InputError


def check_labelled(
    *, counts: list[Path], min_labelled: int, balanced: bool = True, checked: Path
) -> None:
    """With `balanced`, only each shard's 1:1 sample counts, as the variants read no more."""
    shards = [shard for path in counts for shard in read_counts(path).values()]
    totals = {name: sum(shard[name] for shard in shards) for name in ("positive", "negative")}
    if min(totals.values()) < min_labelled:
        raise InputError(
            f"Only {totals['positive']:,} positive and {totals['negative']:,} negative texts are "
            f"labelled, and training needs {min_labelled:,} of each (sswe.min_labelled). Add "
            "posts, or the emojis that `sswe check` finds in neither list. Or name `ratings`, "
            "a `gold.train` or a `teacher`, and build the `model` target without emojis."
        )
    if balanced and (pairs := sum(shard["balanced"] for shard in shards) // 2) < min_labelled:
        raise InputError(
            f"Each shard is balanced on its own, which leaves {pairs:,} posts of each class, and "
            f"training needs {min_labelled:,} (sswe.min_labelled). If the classes are in separate "
            "files, make them one shard: `posts: [{path: data/*, name: all}]`."
        )
    checked.write_text(json.dumps(totals))


def read_counts(counts: Path | None) -> dict[str, dict[str, Any]]:
    return json.loads(counts.read_bytes()) if counts else {}
