"""What each of a classifier's classes means."""

import json
import re
from collections.abc import Mapping, Sequence

from sswe.errors import InputError
from sswe.formats.gold import NAMES, WORDS

STARS = re.compile(r"(\d+)[ _-]?stars?")
# Three stars are lukewarm or mixed, which says little of whether a text holds an opinion.
MIDDLING = "middling"


def class_meanings(names: Sequence[str], given: Mapping[str, str]) -> list[str]:
    """For each name: negative, neutral, positive or `MIDDLING`."""
    folded = {name: name.casefold().strip().removeprefix("very ") for name in names}
    plain = {name: NAMES[int(WORDS[key])] for name, key in folded.items() if key in WORDS}
    stars = {name: int(found[1]) for name in names if (found := STARS.fullmatch(folded[name]))}
    for name, count in stars.items():
        side = 2 * count - min(stars.values()) - max(stars.values())
        plain[name] = "positive" if side > 0 else "negative" if side < 0 else MIDDLING
    meanings = plain | dict(given)
    if meanings.keys() != set(names) or not {"negative", "positive"} <= set(meanings.values()):
        raise InputError(
            f"The teacher's classes are {json.dumps(list(names), ensure_ascii=False)}. Say in "
            "teacher.classes which of these are negative, neutral and positive, as in "
            f'{{"{names[0]}": negative, "{names[-1]}": positive}}. It needs both of those.'
        )
    return [meanings[name] for name in names]
