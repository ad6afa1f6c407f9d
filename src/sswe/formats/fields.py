"""Finding a field by its usual names, or by the name or dotted path that the user gave."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

Record = dict[str, Any]
FieldPath = tuple[str, ...]

# For each role, the names that plainly mean it, then those that do when nothing else does.
USUAL_NAMES = {
    "text": (
        {"text", "fulltext", "tweet", "tweettext", "content", "body", "message", "rawcontent"},
        {"post", "posttext", "review", "reviewtext", "reviewbody", "sentence", "comment"},
    ),
    "label": ({"label", "labels", "sentiment", "polarity"}, {"class", "target", "gold"}),
    "rating": ({"rating", "stars", "starrating"}, {"score", "overall"}),
    "language": ({"lang", "langs", "language"},),
    "id": ({"idstr"}, {"tweetid", "statusid", "postid", "reviewid"}, {"id"}),
    # Beside a `date`, a `time` is the time of day.
    "time": ({"createdat", "createdutc"}, {"datetime", "timestamp"}, {"date"}, {"time"}),
}
SHOWN_VALUES = 20


def folded(name: str) -> str:
    """A name without the case, spaces and joining marks that people vary."""
    return re.sub(r"[\s_\-\ufeff\u200b]+", "", name).casefold() or name


def candidates(
    names: Sequence[str], role: str, given: str | None, every: bool = False
) -> list[FieldPath]:
    """The paths among a record's field names that could hold the role: the best, or `every`."""
    if every:
        return [(name,) for tier in USUAL_NAMES[role] for name in names if folded(name) in tier]
    if given is None:
        tiers: Iterable[set[str]] = USUAL_NAMES.get(role, ())
    elif given in names:
        return [(name,) for name in names if name == given]
    else:
        tiers = [{folded(given)}]
    for tier in tiers:
        found: list[FieldPath] = [(name,) for name in names if folded(name) in tier]
        if found:
            return found
    steps = tuple((given or "").split("."))
    return [steps] if len(steps) > 1 and steps[0] in names else []


def follow(record: Record, path: FieldPath) -> Any:
    """The value at a path, or None. In a list, a step is a position or an item's `type`."""
    value: Any = record
    for step in path:
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list):
            items = (
                item
                for position, item in enumerate(value)
                if step == str(position) or (isinstance(item, dict) and item.get("type") == step)
            )
            value = next(items, None)
        else:
            return None
    return value


def listed(values: Sequence[str]) -> str:
    shown = ", ".join(repr(value[:40]) for value in values[:SHOWN_VALUES]) or "none"
    more = len(values) - SHOWN_VALUES
    return f"{shown} and {more:,} more" if more > 0 else shown
