"""Which texts are worth a person's label: those that stand for the most others."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from sswe.model.model import Model
from sswe.model.texts import batches
from sswe.text.features import Counts
from sswe.text.keys import Keys, scramble

ROUND, CANDIDATES = 500, 3000  # At most the first are chosen from the second at a time.
TEMPLATE_WORDS = 6
NEAR_COPY = 0.8  # The cosine from which two texts count as one.
LETTERS, LONGEST = 1000, 4  # Texts are compared by the character n-grams of their start.


def choose(
    model: Model, texts: Iterable[str], count: int, seed: int = 0, skip: Sequence[str] = ()
) -> list[str]:
    """The most useful first. None shares its template with another or is a near copy of one.

    The texts of `skip` count as chosen already. There are fewer than `count` if the rest run out.
    """
    waiting = draw(model, texts, CANDIDATES * -(-count // ROUND), seed, skip)
    chosen: list[str] = []
    while waiting and len(chosen) < count:
        candidates, waiting = waiting[:CANDIDATES], waiting[CANDIDATES:]
        own, earlier = _features(model, candidates, [*skip, *chosen])
        free = np.ones(len(candidates), bool)
        for start in range(0, earlier.shape[0], CANDIDATES):
            free &= (earlier[start : start + CANDIDATES] @ own.T).toarray().max(axis=0) < NEAR_COPY
        rows = _representatives((own @ own.T).toarray(), free, min(ROUND, count - len(chosen)))
        chosen += [candidates[row] for row in rows]
        waiting += [candidates[row] for row in np.flatnonzero(free)]
    return chosen


def draw(
    model: Model, texts: Iterable[str], count: int, seed: int = 0, skip: Sequence[str] = ()
) -> list[str]:
    """At random, the first readable text of each template. It holds `count` and one batch."""
    salt = scramble(np.array([seed % 2**64], np.uint64))

    def ranked(batch: list[str]) -> list[tuple[int, str]]:
        keys = Keys(model.tokenizer(batch))
        ranks = scramble(keys.templates(TEMPLATE_WORDS) ^ salt).tolist()
        return [(ranks[row], batch[row]) for row in np.flatnonzero(keys.lengths)]

    skipped = {rank for batch in batches(skip) for rank, _ in ranked(batch)}
    kept: dict[int, str] = {}
    for batch in batches(texts):
        limit = max(kept) if len(kept) == count else 2**64
        new = [(r, t) for r, t in ranked(batch) if r < limit and r not in kept and r not in skipped]
        for (rank, text), label in zip(new, model.predict([t for _, t in new]), strict=True):
            if label:
                kept.setdefault(rank, text)
        kept = dict(sorted(kept.items())[:count])
    return list(kept.values())


def _features(
    model: Model, candidates: list[str], earlier: list[str]
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """TF-IDF rows of unit length, for each list."""
    tokens = model.tokenizer([text[:LETTERS] for text in candidates + earlier]).without_emojis()
    _, rows = Counts.of(tokens, "char", LONGEST).fit(np.arange(len(tokens)), LONGEST)
    return rows[: len(candidates)], rows[len(candidates) :]


def _representatives(cosines: np.ndarray, free: np.ndarray, count: int) -> list[int]:
    """Greedy facility location: each row most raises the others' cosines with their nearest choice.

    Only `free` rows are chosen, and they and their near copies then cease to be free.
    """
    np.fill_diagonal(cosines, 0)
    nearest, gains = np.zeros(len(free), cosines.dtype), np.full(len(free), np.inf)
    rows: list[int] = []
    while len(rows) < count and free.any():
        row = int(np.where(free, gains, -1).argmax())
        # A gain only ever falls, so one that is up to date and still the highest is the best.
        stale, gains[row] = gains[row], np.maximum(cosines[row] - nearest, 0).sum()
        if gains[row] >= stale:
            rows.append(row)
            nearest = np.maximum(nearest, cosines[row])
            free &= cosines[row] < NEAR_COPY
            free[row], nearest[row] = False, 1
    return rows
