"""Finds a corpus's negators, and makes up the negated blame that its labels hardly ever show."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from sswe.embeddings.vectors import Vectors
from sswe.labels.leaning import log_odds, presence
from sswe.labels.targets import Examples, Targets
from sswe.text.marks import Negation, clause_starts
from sswe.text.sequences import Sequences
from sswe.text.tokens import Tokens

PRIOR_TEXTS = 20.0
MILD, POLAR, STRONG = -0.3, 0.7, 1.0  # In log-odds.
NEAR = 3  # By default a candidate is judged by the polar words this close after it.
PER_PAIR = 3  # One pair of words counts this often at most, so that no idiom makes a negator.
CLEAR_Z, LONE_Z, LEAST_Z, NEARLY = 6.0, 4.0, 3.0, 0.6
ALIKE = 0.93  # Nearer than this share of the common words. Cosines themselves vary with the corpus.
CLAUSE_SHARE, REUSE = 0.05, 5  # Clauses for each labelled text, and the most copies of one.
CLAUSE_TOKENS, NEAREST, NEIGHBOURS = 14, 15, 60
MIN_NEGATED, HELD = 20, 0.75  # Negated in so many texts, a word keeps this much of its polarity.
COMMON = 300  # Only the commonest words may part a negator from the word that it negates.
PRAISE, BLAME, NEGATED_PRAISE, NEGATED_BLAME = 0.9, 0.1, 0.05, 0.92


def read_turns(about: Path) -> dict[str, Any]:
    """The manifest's `negators`, `unturned` and `contrasts`."""
    known = json.loads(about.read_bytes())
    negators = [each["word"] for each in known["negators"]]
    return {"negators": negators, "unturned": known["unturned"], "contrasts": known["contrasts"]}


def find_negators(
    words: list[str], unit: np.ndarray, sources: Sequence[Examples], near: int = NEAR
) -> list[dict[str, Any]]:
    """Mildly negative words after which many polar words lose their hold on the label.

    `kept` is the share of that hold that is left, and `z` its distance from 1 in standard errors.
    A false negator does more harm than a missed one, so a word must come near the clearest, in
    `z` or among the `unit` vectors.
    """
    precision, total, leaning = np.full(len(words), 1e-9), np.zeros(len(words)), 0.0
    for source in sources:
        polarity = log_odds(weighted_counts(source, len(words)), 0, PRIOR_TEXTS)
        kept, variance = _hold(Tokens(words, source.sequences), source.targets, polarity, near)
        precision, total = precision + 1 / variance, total + kept / variance
        leaning += polarity / len(sources)
    kept = total / precision
    z = (1 - kept) * np.sqrt(precision) * ((leaning > -STRONG) & (leaning < MILD))
    if z.max() < CLEAR_Z:
        return []
    cosines = unit @ unit[z.argmax()]
    alike = (cosines >= np.quantile(cosines[:COMMON], ALIKE)) & (z >= LEAST_Z)
    found = np.flatnonzero(alike | (z >= max(LONE_Z, NEARLY * z.max())))
    return [{"word": words[i], "kept": kept[i], "z": z[i]} for i in found[np.argsort(-z[found])]]


def _hold(
    tokens: Tokens, targets: Targets, polarity: np.ndarray, near: int
) -> tuple[np.ndarray, np.ndarray]:
    """How the polar words after each word tie with the label, as a share; and its variance."""
    ids, width, starts = tokens.sequences.ids, len(polarity), clause_starts(tokens)
    polar = np.flatnonzero(((np.abs(polarity) > POLAR) & tokens.lexical)[ids])
    after = np.repeat(polar, near)
    before = after - np.tile(np.arange(1, near + 1), len(polar))
    before, after = (places[before >= starts[after]] for places in (before, after))
    pairs = ids[before].astype(np.int64) * width + ids[after]
    _, pair, counts = np.unique(pairs, return_inverse=True, return_counts=True)
    labels = targets.positive[tokens.sequences.rows[after]] > 0.5
    cells = (2 * (polarity[ids[after]] > 0) + labels) * width + ids[before]
    table = np.bincount(cells, np.minimum(1, PER_PAIR / counts[pair]), 4 * width).reshape(4, -1)
    ratio, variance = [1, -1, -1, 1] @ np.log(table + 0.5), (1 / (table + 0.5)).sum(axis=0)
    usual = max(np.average(ratio, weights=(table.sum(axis=0) > 50) / variance + 1e-9), 1e-3)
    return ratio / usual, variance / usual**2


def find_unturned(words: list[str], labelled: Examples, negators: list[str]) -> list[str]:
    """Negative words that real texts show to stay so when negated: "no refund", "not anymore"."""
    plain, negated = _counts_by_scope(words, labelled, negators)
    before, after = log_odds(plain, 0, PRIOR_TEXTS), -np.log(np.divide(*negated + PRIOR_TEXTS / 2))
    stays = (before < MILD) & (after < np.minimum(HELD * before, -POLAR))
    return [words[i] for i in np.flatnonzero(stays & (negated.sum(axis=0) >= MIN_NEGATED))]


def _counts_by_scope(words: list[str], labelled: Examples, negators: list[str]) -> list[np.ndarray]:
    scope = Negation(Tokens(words, labelled.sequences), negators).scope
    parts = (labelled.sequences.keep(kept) for kept in (~scope, scope))
    return [weighted_counts(Examples(part, labelled.targets), len(words)) for part in parts]


def swapped_clauses(
    vectors: Vectors,
    labelled: Examples,
    others: Sequences,
    negators: list[str],
    unturned: list[str],
    rng: np.random.Generator,
) -> Examples:
    """Real clauses of negated praise, then with a synonym or an antonym for it, and both affirmed.

    An antonym is a negative word nearby among the unit `vectors`, as the paper's premise has it.
    `others` are more texts to find clauses in. Real clauses that negate an `unturned` word come
    too, with their texts' labels, or those would pass for negated blame.
    """
    words, unit = vectors.words, vectors.matrix
    plain, negated = _counts_by_scope(words, labelled, negators)
    tokens = Tokens(words, Sequences.concatenate([labelled.sequences, others]))
    negates, stays = tokens.among(negators), tokens.among(unturned)
    polarity = log_odds(plain, 0, PRIOR_TEXTS) * (tokens.lexical & ~negates & ~stays)
    # "Never so happy" and "no doubt" show that not every positive word turns.
    turns = (polarity > STRONG) & (negated[0] > negated[1])
    clauses, slots, _ = _negated(tokens, negators, turns, (np.abs(polarity) > STRONG) | stays)
    if not len(slots) or polarity.min() >= -STRONG:
        return Examples.concatenate([])

    distinct, word, counts = np.unique(clauses.ids[slots], return_inverse=True, return_counts=True)

    def neighbours(sign: int) -> np.ndarray:
        side = np.flatnonzero(sign * polarity > STRONG)
        closeness = unit[distinct] @ unit[side].T * np.sqrt(sign * polarity[side])
        return side[np.argsort(-closeness, axis=1)[:, :NEIGHBOURS]]

    synonyms, antonyms = neighbours(1)[:, : 2 * NEAREST], neighbours(-1)
    # Strong praise with a near antonym is the surest, and no one word should fill the list.
    cosines = np.maximum((unit[distinct] * unit[antonyms[:, 0]]).sum(axis=1), 0.01)
    merit = (polarity[distinct] ** 2 * cosines**4 / np.sqrt(counts))[word]
    count = min(round(CLAUSE_SHARE * len(labelled)), REUSE * len(word))
    chosen = rng.choice(len(word), count, p=merit / merit.sum())
    places = slots[chosen] - clauses.offsets[chosen]
    clauses = clauses.take(chosen)

    def swapped(choices: np.ndarray) -> Sequences:
        ids, picks = clauses.ids.copy(), rng.integers(choices.shape[1], size=len(chosen))
        ids[clauses.offsets[:-1] + places] = choices[word[chosen], picks]
        return Sequences(ids, clauses.offsets)

    def half(texts: Sequences) -> Sequences:
        return texts.take(rng.permutation(len(texts))[: len(texts) // 2])

    def affirmed(texts: Sequences) -> Sequences:
        return half(texts.keep(~negates[texts.ids]))

    # The corpus has negated praise of its own, so most of these are of blame.
    parts = [
        (half(clauses), NEGATED_PRAISE),
        (half(swapped(synonyms)), NEGATED_PRAISE),
        (swapped(antonyms[:, :NEAREST]), NEGATED_BLAME),
        (swapped(antonyms), NEGATED_BLAME),
        (affirmed(swapped(synonyms)), PRAISE),
        (affirmed(swapped(antonyms)), BLAME),
    ]
    made = [Examples(texts, Targets.polar([target] * len(texts))) for texts, target in parts]
    real, _, rows = _negated(Tokens(words, labelled.sequences), negators, stays, stays)
    real_ones = Examples(real, Targets.polar(labelled.targets.positive[rows]))
    return Examples.concatenate([*made, real_ones.take(rng.permutation(len(real))[: count // 2])])


def negates_blame(
    words: list[str], labelled: Examples, texts: Tokens, negators: list[str]
) -> np.ndarray:
    """For each text, whether it negates a word that is clearly negative among the `labelled`."""
    polarity = log_odds(weighted_counts(labelled, len(words)), 0, PRIOR_TEXTS)
    blame = texts.among(words[i] for i in np.flatnonzero(polarity < -POLAR))
    return texts.sequences.keep(Negation(texts, negators).scope).sum(blame) > 0


def _negated(
    tokens: Tokens, negators: list[str], wanted: np.ndarray, polar: np.ndarray
) -> tuple[Sequences, np.ndarray, np.ndarray]:
    """Short clauses whose one polar word is wanted and negated, its place in `ids`, their texts."""
    ids, places = tokens.sequences.ids, np.arange(len(tokens.sequences.ids))
    clauses = Sequences(ids, np.append(np.unique(clause_starts(tokens)), len(ids)))
    scope, rows = Negation(tokens, negators).scope, clauses.rows
    rare = np.cumsum(scope & (ids >= COMMON) & ~wanted[ids])
    direct = rare == rare[np.maximum.accumulate(np.where(scope, 0, places))]
    short = (clauses.lengths <= CLAUSE_TOKENS) & (clauses.sum(polar) == 1)
    slots = np.flatnonzero(scope & direct & wanted[ids] & short[rows])
    found = clauses.take(rows[slots])
    return found, found.offsets[:-1] + clauses.positions[slots], tokens.sequences.rows[slots]


def weighted_counts(examples: Examples, width: int) -> np.ndarray:
    """Shape (2, width): the weight of the negative texts, and of the positive, with each word."""
    positive = examples.targets.positive
    sides = np.stack([1 - positive, positive]) * examples.targets.weights[:, 0]
    return sides @ presence(examples.sequences, width)
