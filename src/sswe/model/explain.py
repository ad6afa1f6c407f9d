"""Which words moved a score: the change in log-odds when each is left out."""

from collections.abc import Callable, Iterator

import numpy as np

from sswe.text.sequences import Sequences
from sswe.text.tokens import Tokens

# A long text tries only the words that are most polar on their own, so that time stays linear.
MAX_CANDIDATES = 40
BATCH_TOKENS = 200_000

Scorer = Callable[[Tokens], np.ndarray]


def explain(logits: Scorer, tokens: Tokens, top: int) -> list[list[tuple[str, float]]]:
    strength = np.abs(logits(tokens.alone()))
    texts = np.split(tokens.sequences.ids, tokens.sequences.offsets[1:])[:-1]
    candidates = [_strongest(np.unique(ids), strength, MAX_CANDIDATES) for ids in texts]
    ablated = (
        ids[ids != word] for ids, words in zip(texts, candidates, strict=True) for word in words
    )
    without = np.concatenate([logits(Tokens(tokens.dictionary, b)) for b in _batches(ablated)])
    ends = np.cumsum([len(words) for words in candidates], dtype=int)
    explained = []
    for whole, words, rest in zip(
        logits(tokens), candidates, np.split(without, ends), strict=False
    ):
        effects = whole - rest
        order = _strongest(np.flatnonzero(effects.round(3)), np.abs(effects), top)
        explained.append([(tokens.words[words[i]], round(float(effects[i]), 3)) for i in order])
    return explained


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
