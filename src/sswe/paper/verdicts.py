"""The paper's four conclusions (its section 4.5), judged on this run by docs/report.md's rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from sswe.evaluation.scored import Scored
from sswe.evaluation.statistics import Difference, direction, holm

Verdict = Literal["supported", "contradicted", "undecided"]

FEW_EMOJIS = 0.1  # The largest share of texts with one, in a set with "little or no emojis".


class Contrast(NamedTuple):
    """In each pair, the paper expects the first row to beat the second."""

    name: str
    pairs: tuple[tuple[int, int], ...]
    needs_few_emojis: bool = False


CONCLUSIONS = {
    "Word2Vec improves on n-grams alone.": [Contrast("With Word2Vec, against without", ((3, 1),))],
    "Keeping emojis while training SSWE hurts on texts that have few.": [
        Contrast(
            "Emojis removed, against kept",
            ((5, 4), (7, 6), (11, 10), (13, 12), (17, 16), (19, 18)),
            needs_few_emojis=True,
        )
    ],
    "SSWE trained without emojis improves on Word2Vec.": [
        Contrast(
            "SSWE, against Word2Vec",
            ((5, 2), (7, 2), (8, 2), (9, 2), (11, 3), (13, 3), (14, 3), (15, 3)),
        )
    ],
    "Transfer learning improves most on the baseline.": [
        Contrast("Transfer, against the baseline", ((17, 3), (19, 3), (20, 3), (21, 3))),
        Contrast("Transfer, against n-grams with SSWE", ((17, 11), (19, 13), (20, 14), (21, 15))),
    ],
}


@dataclass(frozen=True)
class Evidence:
    """A contrast's test on each set that it applies to, with p corrected over all conclusions."""

    name: str
    pairs: list[tuple[str, str]]
    tests: dict[str, Difference]

    @property
    def directions(self) -> set[int]:
        return {direction(test.gain, test.p) for test in self.tests.values()} - {0}


class Conclusion(NamedTuple):
    claim: str
    verdict: Verdict
    reason: str
    evidence: list[Evidence]


def judge(sets: Sequence[Scored]) -> list[Conclusion]:
    found = {claim: [_evidence(c, sets) for c in parts] for claim, parts in CONCLUSIONS.items()}
    family = [(e.tests, name) for parts in found.values() for e in parts for name in e.tests]
    for (tests, name), p in zip(family, holm([t[name].p for t, name in family]), strict=True):
        tests[name] = tests[name]._replace(p=p)
    return [Conclusion(claim, *_verdict(parts), parts) for claim, parts in found.items()]


def _evidence(contrast: Contrast, sets: Sequence[Scored]) -> Evidence:
    rows = sets[0].scores
    pairs = [(str(a), str(b)) for a, b in contrast.pairs if str(a) in rows and str(b) in rows]
    tests = {
        scored.gold.name: scored.compare(pairs)
        for scored in sets
        if pairs and not (contrast.needs_few_emojis and _emoji_share(scored) > FEW_EMOJIS)
    }
    return Evidence(contrast.name, pairs, tests)


def _emoji_share(scored: Scored) -> float:
    tokens = scored.gold.tokens
    return float(np.mean(tokens.sequences.sum(tokens.emojis) > 0))


def _verdict(parts: Sequence[Evidence]) -> tuple[Verdict, str]:
    directions = [part.directions for part in parts]
    if not all(part.pairs for part in parts):
        return "undecided", "This run lacks the rows to test it."
    if not all(part.tests for part in parts):
        return "undecided", f"Every set has emojis in over {FEW_EMOJIS:.0%} of its texts."
    if {-1} in directions:
        return "contradicted", "A clear loss, and no set where that comparison is a clear gain."
    if {-1, 1} in directions:
        return "undecided", "The sets disagree: a clear gain on one, a clear loss on another."
    if all(directions):
        return "supported", "A clear gain on at least one set, and a clear loss on none."
    if any(directions):
        return "undecided", "One comparison is a clear gain, but the other could be chance."
    return "undecided", "The differences could be chance."
