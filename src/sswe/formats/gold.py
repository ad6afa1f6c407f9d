"""Gold sets: texts that people labelled."""

import json
import unicodedata
from collections import Counter
from dataclasses import dataclass

from sswe.errors import InputError
from sswe.formats.cells import MISSING, SHOWN_VALUES, as_number, as_text, listed
from sswe.formats.records import Walk
from sswe.formats.source import Source
from sswe.formats.tally import Tally

POSITIVE, NEGATIVE, NEUTRAL = 1, 0, 2
NAMES = {NEGATIVE: "negative", NEUTRAL: "neutral", POSITIVE: "positive"}

# A label means a class, or the reason why its row is left out.
Meanings = dict[str, int | str]

NO_CLASS: Meanings = {
    **dict.fromkeys(MISSING, "no label"),
    "mixed": "mixed",
    "conflict": "mixed",
    "no opinion": "no opinion",
}
WORDS: Meanings = {
    **dict.fromkeys(["positive", "pos"], POSITIVE),
    **dict.fromkeys(["negative", "neg"], NEGATIVE),
    **dict.fromkeys(["neutral", "neu", "objective"], NEUTRAL),
}
# The first that explains every label is taken. None explains 0/1/2, which has no one order.
CONVENTIONS: list[Meanings] = [
    WORDS,
    {"1": POSITIVE, "0": NEGATIVE},
    {"1": POSITIVE, "-1": NEGATIVE, "0": NEUTRAL},
]
SETTINGS: Meanings = {
    "positive": POSITIVE,
    "negative": NEGATIVE,
    "neutral": NEUTRAL,
    "ignore": "ignored",
}


@dataclass
class GoldSet:
    """Rows that share a group stay together in folds. `left_out` counts the others by reason."""

    texts: list[str]
    labels: list[int]
    groups: list[str]
    left_out: Counter[str]


def read_gold(source: Source, tally: Tally | None = None) -> GoldSet:
    """Reads the whole set. By default a malformed row is an error, as it would change scores."""
    tally = tally or Tally(max_malformed=0)
    before = tally.counts.copy()
    rows: list[tuple[str, str, str]] = []
    places: dict[str, str] = {}
    for found in Walk(source, tally, ["label", "group"] if source.group else ["label"]):
        labels = [_canonical(label) for label in found.values("label")]
        in_xml = found.reading.format == "xml"
        reviews = [record["review"] if in_xml else "" for record in found.records]
        groups = found.values("group") if source.group else reviews
        rows += zip(found.texts, labels, groups, strict=True)
        for number, text, label in zip(found.numbers, found.texts, labels, strict=True):
            if text.strip() and label not in places:
                places[label] = found.reading.place(number)

    meanings = _meanings(source, places)
    skipped = tally.counts - before
    left_out = Counter({why.replace("_", " "): n for why, n in skipped.items() if why != "read"})
    tally.counts["read"] += len(rows)
    gold = GoldSet([], [], [], left_out)
    for index, (text, label, group) in enumerate(rows):
        meaning = meanings[label] if text.strip() else "empty"
        if isinstance(meaning, str):
            left_out[meaning] += 1
        else:
            gold.texts.append(text)
            gold.labels.append(meaning)
            gold.groups.append(group or f"#{index}")
    positive, negative = gold.labels.count(POSITIVE), gold.labels.count(NEGATIVE)
    if not positive or not negative:
        raise InputError(
            f"{source.path}: a gold set needs both classes, and this has {positive:,} positive and "
            f"{negative:,} negative texts (labels found: {listed(list(places))}). Add texts of the "
            "missing class, or say which labels are which with `positive` and `negative`."
        )
    return gold


def _canonical(label: str) -> str:
    number = as_number(label)
    if number is not None:
        return as_text(number + 0.0)
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split())


def _meanings(source: Source, places: dict[str, str]) -> Meanings:
    given: Meanings = {}
    for setting, meaning in SETTINGS.items():
        for label in getattr(source, setting) or []:
            if given.setdefault(_canonical(label), meaning) != meaning:
                raise InputError(f"{source.path}: the label {label!r} is given two meanings.")
    # Once the user has said what a class is, no number is left to convention.
    conventions = [WORDS] if source.positive or source.negative or source.neutral else CONVENTIONS
    readings = [NO_CLASS | convention | given for convention in conventions]
    meanings = min(readings, key=lambda reading: len(places.keys() - reading))
    if unknown := [label for label in places if label not in meanings]:
        found = json.dumps(sorted(filter(None, places))[:SHOWN_VALUES], ensure_ascii=False)
        raise InputError(
            f"{places[unknown[0]]}: the meaning of the label {unknown[0][:40]!r} is not plain. "
            f"The labels found are {found[:800]}. Say what each means in the file's entry: "
            f"{{path: {source.path}, positive: [...], negative: [...], neutral: [...], "
            "ignore: [...]}."
        )
    return meanings
