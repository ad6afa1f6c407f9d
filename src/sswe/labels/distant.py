"""Targets from emojis and stars: polarity where they label a text, and hints of what is neutral."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sswe.corpus.encoded import Encoded, Posts, read_words
from sswe.labels.leaning import presence
from sswe.labels.targets import Examples, Targets, read_examples, word_table
from sswe.text.sequences import Sequences

logger = logging.getLogger(__name__)

# A source with fewer texts of a class would teach that its style means the other class.
MIN_CLASS = 10
PLAIN_WEIGHT = 0.15  # Of the question whether a text is plain, beside 1 for its polarity.

Choice = Callable[[Posts], np.ndarray]


class Split(NamedTuple):
    training: Examples
    held_out: Examples


class Distant:
    """Each source's classes weigh the same, so that a text's style says nothing of its label.

    Texts come as ids into `words`, which hold no emoji. The share `held_out` is not trained on.
    """

    def __init__(
        self, posts: Path, ratings: Path, vocabulary: Path, words: list[str], held_out: float
    ) -> None:
        self.sources = {"posts": Encoded(posts), "ratings": Encoded(ratings)}
        known, index = read_words(vocabulary), {word: i for i, word in enumerate(words)}
        self._table = np.array([index.get(word, -1) for word in known])
        self._emojis, self._held_out = word_table(known, emojis=False) < 0, held_out
        self._plain: dict[str, Choice] = {
            "posts": lambda p: (p.labels < 0) & (p.sequences.sum(self._emojis) == 0),
            "ratings": lambda p: p.labels < 0,
        }

    def polar(self, limit: int) -> dict[str, Split]:
        """Of each source that has both classes. Beyond `limit` texts, a sample of each class."""
        splits = {}
        for name, encoded in self.sources.items():
            sides: list[Choice] = [lambda p: p.labels == 0, lambda p: p.labels == 1]
            if split := self._split(encoded, sides, limit, question=0):
                splits[name] = split
            elif any(posts.labels.max(initial=-1) >= 0 for posts in encoded):
                logger.warning("Leaving out the %s' labels: a class has too few.", name)
        return splits

    def plain(self, limit: int) -> dict[str, Split]:
        """Labelled texts against the plainer ones: posts with no emoji, and middling reviews."""
        splits = {
            name: self._split(encoded, [lambda p: p.labels >= 0, self._plain[name]], limit, 1)
            for name, encoded in self.sources.items()
        }
        return {name: split for name, split in splits.items() if split}

    def beside_plain(self, name: str, polar: Examples) -> Examples:
        """A source's labelled texts, and up to half as many plain ones to tell them from."""
        encoded, is_plain = self.sources[name], self._plain[name]
        share = len(polar) / 2 / max(sum(is_plain(posts).sum() for posts in encoded), 1)
        plain = self._read(encoded, is_plain, share, held=False).sequences
        if len(plain) < MIN_CLASS:
            return polar
        asked, ones = np.array([0, PLAIN_WEIGHT], np.float32), np.ones((len(plain), 2), np.float32)
        both = Targets(polar.targets.answers, polar.targets.weights + asked)
        parts = Examples(polar.sequences, both), Examples(plain, Targets(ones, 2 * asked * ones))
        return Examples.concatenate(parts)

    def with_emojis(self, limit: int, kinds: int) -> tuple[Sequences, np.ndarray]:
        """Up to `limit` posts with any of the `kinds` commonest emojis, and which ones each has."""
        encoded, common = self.sources["posts"], self._emojis & (self._emojis.cumsum() <= kinds)

        def has_one(posts: Posts) -> np.ndarray:
            return (posts.sequences.sum(common) > 0) & ~posts.held_out(self._held_out)

        share = limit / max(sum(has_one(posts).sum() for posts in encoded), 1)
        every = np.arange(len(common))
        texts = read_examples(encoded, lambda p: has_one(p) & _sampled(p, share), every).sequences
        return texts.recode(self._table), presence(texts, len(common))[:, common].toarray() > 0

    def typical(self, limit: int) -> Examples:
        """Posts as they come, labelled or not, or failing those reviews. A label of -1 is none."""
        encoded = self.sources["posts" if any(self.sources["posts"]) else "ratings"]
        share = limit / max(sum(map(len, encoded)), 1)
        return read_examples(encoded, lambda posts: _sampled(posts, share), self._table)

    def _split(
        self, encoded: Encoded, sides: list[Choice], limit: int, question: int
    ) -> Split | None:
        counts = np.array([sum(side(posts).sum() for posts in encoded) for side in sides])
        shares = max(limit / 2, limit - counts.min()) / np.maximum(counts, 1)
        parts = []
        for held in (False, True):
            texts = [
                self._read(encoded, side, share, held).sequences
                for side, share in zip(sides, shares, strict=True)
            ]
            sizes = np.array(list(map(len, texts)))
            if not held and sizes.min() < MIN_CLASS:
                return None
            answers = np.repeat([0, 1], sizes)
            asked = np.eye(2)[question]
            weights = sizes.sum() / (2 * sizes[answers])
            targets = Targets(np.outer(answers, asked), np.outer(weights, asked))
            parts.append(Examples(texts[0].concatenate(texts), targets))
        return Split(*parts)

    def _read(self, encoded: Encoded, side: Choice, share: float, held: bool) -> Examples:
        def choose(posts: Posts) -> np.ndarray:
            return side(posts) & _sampled(posts, share) & (posts.held_out(self._held_out) == held)

        return read_examples(encoded, choose, self._table)


def _sampled(posts: Posts, share: float) -> np.ndarray:
    # The low half of the hash is independent of the high half, which decides what is held out.
    return posts.templates % 2**32 < share * 2**32
