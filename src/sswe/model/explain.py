"""Which words moved a score: the change in log-odds when each is left out."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from sswe.model.pull import REACH
from sswe.text.marks import Negation
from sswe.text.sequences import Sequences
from sswe.text.tokens import Tokens

# A long text tries only the words that are most polar on their own, so that time stays linear.
MAX_CANDIDATES = 40
BATCH_TOKENS = 200_000

Scorer = Callable[[Tokens], np.ndarray]


def explain(
    score: Scorer, tokens: Tokens, negators: Sequence[str], top: int
) -> list[list[tuple[str, float]]]:
    """A negator and the words that it bears on are one phrase, as neither counts alone."""
    tokens, phrases = _in_phrases(tokens, negators)

    def logits(batch: Tokens) -> np.ndarray:
        return score(phrases.over(batch.sequences.expanded(phrases.sequences)).compact())

    # Rounded, and with ties in the text's order, so that the other texts of a batch play no part.
    strength = np.abs(logits(tokens.alone())).round(3)
    texts = np.split(tokens.sequences.ids, tokens.sequences.offsets[1:])[:-1]
    counts = np.clip(BATCH_TOKENS // (tokens.sequences.lengths + 1), min(top, 5), MAX_CANDIDATES)
    candidates = [_strongest(_distinct(t), strength, n) for t, n in zip(texts, counts, strict=True)]
    ablated = (
        ids[ids != word] for ids, words in zip(texts, candidates, strict=True) for word in words
    )
    without = np.concatenate([logits(tokens.over(b)) for b in _batches(ablated)])
    ends = np.cumsum([len(words) for words in candidates], dtype=int)
    explained = []
    for whole, words, rest in zip(
        logits(tokens), candidates, np.split(without, ends), strict=False
    ):
        effects = (whole - rest).round(3)
        order = _strongest(np.flatnonzero(effects), np.abs(effects), top)
        explained.append([(tokens.words[words[i]], float(effects[i])) for i in order])
    return explained


def _in_phrases(tokens: Tokens, negators: Sequence[str]) -> tuple[Tokens, Tokens]:
    """The texts as phrases, most of which are single words, and each phrase as its words."""
    texts, scope = tokens.sequences, Negation(tokens, negators).within(REACH)
    negates = tokens.among(negators)[texts.ids]
    follows = np.roll(scope | negates, 1) & (texts.positions > 0)
    # Without the punctuation that ends a phrase, the negator would reach further.
    marks = ~(tokens.lexical | tokens.emojis)[texts.ids]
    elided = np.roll(tokens.matching(".'$")[texts.ids], 1) & (texts.positions > 0)  # As in "don't".
    starts = np.flatnonzero(~(scope | (negates | marks) & follows | negates & elided))
    index: dict[tuple[int, ...], int] = {}
    flat, bounds = texts.ids.tolist(), pairwise([*starts.tolist(), len(texts.ids)])
    ids = [index.setdefault(tuple(flat[start:end]), len(index)) for start, end in bounds]
    phrases = Tokens(tokens.dictionary, Sequences.from_lists(list(index)))
    names = [re.sub(r"(?<=') | [^\w<]+$", "", " ".join(words)) for words in phrases.to_lists()]
    by_text = Sequences(np.array(ids, np.int32), np.searchsorted(starts, texts.offsets))
    return Tokens(names, by_text), phrases


def _distinct(ids: np.ndarray) -> np.ndarray:
    return np.array(list(dict.fromkeys(ids.tolist())), int)


def _strongest(items: np.ndarray, strength: np.ndarray, count: int) -> np.ndarray:
    return items[np.argsort(-strength[items], kind="stable")[:count]]


def _batches(texts: Iterator[np.ndarray]) -> Iterator[Sequences]:
    batch, size = [], 0
    for ids in texts:
        batch.append(ids.tolist())
        size += len(ids)
        if size > BATCH_TOKENS:
            yield Sequences.from_lists(batch)
            batch, size = [], 0
    yield Sequences.from_lists(batch)
