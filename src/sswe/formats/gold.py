"""Gold sets: texts that people labelled."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sswe.errors import InputError
from sswe.formats.cells import MISSING, PROBABILITIES, as_number, as_text, folded, listed
from sswe.formats.records import Found, Walk
from sswe.formats.source import Source
from sswe.formats.tally import Tally

POSITIVE, NEGATIVE, NEUTRAL = 1, 0, 2
NAMES = {NEGATIVE: "negative", NEUTRAL: "neutral", POSITIVE: "positive"}
ROUNDING = 0.025  # How far from 1 the sum of three probabilities may be.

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
SETTINGS: Meanings = {name: label for label, name in NAMES.items()} | {"ignore": "ignored"}


@dataclass
class GoldSet:
    """Rows that share a group stay together in folds. `left_out` counts the others by reason.

    `probabilities` are of negative, neutral and positive. A label is certain, or the likeliest.
    `meanings` has each label that was found.
    """

    texts: list[str]
    labels: list[int]
    groups: list[str]
    probabilities: list[list[float]]
    weights: list[float]
    left_out: Counter[str]
    meanings: Meanings


def read_gold(source: Source, teacher: bool = False) -> GoldSet:
    """Reads the whole set. A malformed row is an error, as it would change scores.

    A `teacher`'s file may hold one class, and its probabilities count for more than its labels.
    """
    return read_parts([source], teacher=teacher)[0]


def read_parts(
    sources: Sequence[Source], tally: Tally | None = None, teacher: bool = False
) -> list[GoldSet]:
    """The parts of one set, which need both classes only between them."""
    parts = [_read(source, tally, teacher) for source in sources]
    labels = Counter(label for part in parts for label in part.labels)
    if not (teacher or (labels[POSITIVE] and labels[NEGATIVE])):
        found = list(dict.fromkeys(label for part in parts for label in part.meanings))
        raise InputError(
            f"{', '.join(source.path for source in sources)}: a gold set needs both classes, and "
            f"this has {labels[POSITIVE]:,} positive and {labels[NEGATIVE]:,} negative texts "
            f"(labels found: {listed(found)}). Add texts of the missing class, or say which labels "
            "are which with `positive` and `negative`."
        )
    zeros = {part.meanings.get("0") for part in parts}
    for source, part in zip(sources, parts, strict=True):
        if not part.texts:
            raise InputError(f"{source.path}: no text has a label or probabilities.")
        # A round labelled -1, 0 and 1 may happen to have no -1.
        if NEUTRAL in zeros and part.meanings.get("0") == NEGATIVE and not source.negative:
            raise InputError(
                f"{source.path}: the label 0 would be negative here, and is neutral in another "
                "file. Say what each label means with `positive`, `negative` and `neutral`."
            )
    return parts


def _read(source: Source, tally: Tally | None, teacher: bool) -> GoldSet:
    tally = tally or Tally(max_malformed=0)
    before = tally.counts.copy()
    rows: list[tuple[str, str, str, list[float]]] = []
    places: dict[str, str] = {}
    for found in Walk(source, tally, ["label", "group"] if source.group else ["label"]):
        shares = list(_probabilities(found, preferred=teacher and not source.label))
        pairs = zip(found.values("label"), shares, strict=True)
        labels = [_likeliest(own, teacher) if own else _canonical(label) for label, own in pairs]
        reviews = [r["review"] if found.reading.format == "xml" else "" for r in found.records]
        groups = found.values("group") if source.group else reviews
        rows += zip(found.texts, labels, groups, shares, strict=True)
        for number, text, label in zip(found.numbers, found.texts, labels, strict=True):
            if text.strip() and label not in places:
                places[label] = found.reading.place(number)

    meanings = _meanings(source, places)
    skipped = tally.counts - before
    left_out = Counter({why.replace("_", " "): n for why, n in skipped.items() if why != "read"})
    tally.counts["read"] += len(rows)
    gold = GoldSet([], [], [], [], [], left_out, {label: meanings[label] for label in places})
    for index, (text, label, group, own) in enumerate(rows):
        meaning = meanings[label] if text.strip() else "empty"
        if isinstance(meaning, str):
            left_out[meaning] += 1
        else:
            gold.texts.append(text)
            gold.labels.append(meaning)
            gold.groups.append(group or f"#{index}")
            gold.probabilities.append(own or [float(meaning == each) for each in NAMES])
            gold.weights.append(source.weight)
    return gold


def _probabilities(found: Found, preferred: bool) -> Iterator[list[float]]:
    """Empty for a row that has none, or whose label is to be read instead."""
    for number, record, layout in zip(found.numbers, found.records, found.layouts, strict=True):
        alone = any(folded(path[0]) in PROBABILITIES for path in layout.others["label"])
        cells = {folded(name): record[name] for name in record if preferred or alone}
        written = [as_text(cells.get(name)).strip() for name in PROBABILITIES]
        given = ["" if cell.casefold() in MISSING else cell for cell in written]
        numbers = map(as_number, (given[0], given[1] or "0", given[2]) if any(given) else ())
        shares = [share for share in numbers if share is not None and share >= 0]
        if any(given) and (len(shares) < 3 or abs(sum(shares) - 1) > ROUNDING):
            raise InputError(
                f"{found.reading.place(number)}: p_negative, p_neutral and p_positive should be "
                f"numbers from 0 to 1 that add up to 1, and are {listed(written)}."
            )
        yield [share / sum(shares) for share in shares]


def _likeliest(shares: list[float], teacher: bool) -> str:
    tied = shares.count(max(shares)) > 1 and not teacher  # A teacher's label is only counted.
    return "mixed" if tied else [*NAMES.values()][shares.index(max(shares))]


def _canonical(label: str) -> str:
    if (number := as_number(label)) is not None:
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
        found = listed(sorted(filter(None, places)))
        raise InputError(
            f"{places[unknown[0]]}: the meaning of the label {unknown[0][:40]!r} is not plain. "
            f"The labels found are {found}. Say what each means with `positive: [...]`, "
            "`negative: [...]`, `neutral: [...]` and `ignore: [...]`."
        )
    return meanings
