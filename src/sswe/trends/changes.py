"""The changes that exceed chance, and the words and posts behind each."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from sswe.evaluation.statistics import LEVEL
from sswe.model.model import Model
from sswe.model.texts import batches
from sswe.text.keys import scramble
from sswe.trends.cells import ALL
from sswe.trends.scoring import terms
from sswe.trends.shares import SIGNS
from sswe.trends.summary import Point, Trend

SAMPLED_POSTS, SAMPLED_CHARACTERS = 5000, 1000
AT_ONCE, WORDS, EXAMPLES = 5, 8, 3
IN_A_YEAR = {"day": 365, "week": 52, "month": 12}
MIN_Z = 3  # Of a word's change in use. Thousands of words are tried.


class Change(NamedTuple):
    before: Point
    after: Point
    size: float  # In points of net sentiment.
    error: float

    @property
    def way(self) -> int:
        return 1 if self.size > 0 else -1


class Driver(NamedTuple):
    """`before` and `after` are the percentages of posts that hold the word."""

    word: str
    before: float
    after: float


class Story(NamedTuple):
    change: Change
    drivers: list[Driver]
    examples: list[tuple[str, str]]  # A period, and a text.


@dataclass(slots=True)
class _Text:
    """`words` starts and ends with a space. A set for each text would take ten times the memory."""

    text: str
    sign: int
    score: float
    posts: int = 0
    words: str = ""


def find_changes(trend: Trend) -> list[Change]:
    """From each period with posts to the next: the latest period's first, then all posts'.

    A year's periods share the one level, and so do a period's groups. It does not depend on how
    many periods there are, or a new month would undo an earlier verdict.
    """
    everyone, *groups = trend.series.values()
    rivals = Counter(point.period for points in groups for point in points if point.estimate)
    changes = []
    for points in everyone, *groups:
        for (before, old), (after, new) in pairwise((p, p.estimate) for p in points if p.estimate):
            tests = IN_A_YEAR[trend.view.by] * (1 if points is everyone else rivals[after.period])
            size = new.net - old.net
            z = np.sign(size) * (new.linear - old.linear) / math.hypot(old.error, new.error)
            if z > ndtri(1 - LEVEL / 2 / tests):
                changes.append(Change(before, after, size, abs(size) / z))
    latest = [point.period for point in everyone if point.estimate][-1]
    return sorted(
        changes, key=lambda c: (c.after.period != latest, c.after.group != ALL, -abs(c.size))
    )


def explain_changes(changes: Sequence[Change], trend: Trend, model: Model) -> Iterator[Story]:
    """A few at a time, since each holds two periods' samples."""
    index = trend.cells.index
    for start in range(0, len(changes), AT_ONCE):
        some = changes[start : start + AT_ONCE]
        samples = _samples({index[p[:2]]: p.n for change in some for p in change[:2]}, trend, model)
        for change in some:
            before, after = (list(samples[index[point[:2]]].values()) for point in change[:2])
            drivers = _drivers(before, after, change.way)
            yield Story(change, drivers, _examples(change, before, after, drivers))
        samples.clear()


def _samples(sizes: dict[int, int], trend: Trend, model: Model) -> dict[int, dict[int, _Text]]:
    """About SAMPLED_POSTS of each of these cells, by their keys."""
    samples: dict[int, dict[int, _Text]] = {cell: {} for cell in sizes}
    chances = np.zeros(len(trend.cells.index))
    chances[list(sizes)] = [SAMPLED_POSTS / n for n in sizes.values()]
    once = trend.view.once
    for batch, rows, cells, labels, keys in trend.cells.members("text", "score"):
        # A post's draw depends on no other shard. With `once`, its copies share it.
        draws = scramble(keys if once else keys + rows.astype(np.uint64)) / 2.0**64
        taken = (draws < chances[cells]) & (labels < len(SIGNS))
        posts = batch.select(["text", "score"]).take(rows[taken]).to_pylist()
        found = (values[taken].tolist() for values in (cells, labels, keys))
        for post, cell, label, key in zip(posts, *found, strict=True):
            text = _Text(post["text"][:SAMPLED_CHARACTERS], label - 1, post["score"])
            text = samples[cell].setdefault(key, text)
            text.posts = 1 if once else text.posts + 1
    for sample in samples.values():
        texts = list(sample.values())
        tokenized = map(model.tokenizer, batches(text.text for text in texts))
        lists = (words for tokens in tokenized for words in terms(tokens).to_lists())
        for text, words in zip(texts, lists, strict=True):
            text.words = f" {' '.join(words)} "
    return samples


def _drivers(before: list[_Text], after: list[_Text], way: int) -> list[Driver]:
    """A word shift: the change in a word's use, times how far its posts lie from the average."""
    old, new, signs = Counter[str](), Counter[str](), Counter[str]()
    for texts, uses in (before, old), (after, new):
        for text in texts:
            for word in set(text.words.split(" ")):  # Every post holds the empty word.
                uses[word] += text.posts
                signs[word] += text.posts * text.sign
    both, shifts = old + new, {}
    for word, posts in both.items():
        share, rise = posts / both[""], new[word] / new[""] - old[word] / old[""]
        if rise**2 > MIN_Z**2 * share * (1 - share) * (1 / old[""] + 1 / new[""]):
            shifts[word] = way * rise * (signs[word] / posts - signs[""] / both[""])
    best = sorted((word for word in shifts if shifts[word] > 0), key=lambda w: (-shifts[w], w))
    return [Driver(w, 100 * old[w] / old[""], 100 * new[w] / new[""]) for w in best[:WORDS]]


def _examples(
    change: Change, before: list[_Text], after: list[_Text], drivers: list[Driver]
) -> list[tuple[str, str]]:
    """A post for each of the first drivers, from the period that used it more, and then any."""

    def leaning(point: Point, texts: list[_Text], way: int) -> list[tuple[str, _Text]]:
        texts = sorted(texts, key=lambda text: (-way * text.sign, -text.posts, -way * text.score))
        return [(point.period, text) for text in texts if text.sign != -way]

    old, new = leaning(change.before, before, -change.way), leaning(change.after, after, change.way)
    chosen = [
        next((post for post in (new if now > then else old) if f" {word} " in post[1].words), None)
        for word, then, now in sorted(drivers, key=lambda driver: driver.after < driver.before)
    ]
    posts = [*filter(None, chosen), *new[:EXAMPLES]]
    return list(dict.fromkeys((period, text.text) for period, text in posts))[:EXAMPLES]
