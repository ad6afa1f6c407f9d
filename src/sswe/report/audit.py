"""Which way each emoji leans, by the words of its posts and by the other seeds in them."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from sswe.corpus.sample import sample_posts
from sswe.evaluation.metrics import auc
from sswe.report.leaning import MIN_POSTS, Leaning, leaning, overall
from sswe.text.ngrams import Counts, bag
from sswe.text.seeds import UNLABELLED
from sswe.text.tokens import Tokens

FOLDS = 5
POSTS_PER_EMOJI = 1000  # Also keeps a very common seed from deciding what its side means.
UNLISTED = 60
WORDS_MARGIN = 10
COMPANY_MARGIN = 100 / 6  # Two to one.
MAX_TOKENS = 64


def audit_seeds(
    *, shards: list[Path], positive: list[str], negative: list[str], seed: int, audit: Path
) -> None:
    """Writes null if either class has too few posts to learn from."""
    rng = np.random.default_rng(seed)
    tokens, labels = sample_posts(shards, seed)
    sides = dict.fromkeys(positive, "positive") | dict.fromkeys(negative, "negative")
    owners = _owners(tokens, labels, sides)
    rows = _capped(owners, rng)
    owners, labels = owners[rows], labels[rows]
    texts = Tokens(tokens.dictionary, tokens.sequences.take(rows, MAX_TOKENS)).without_emojis()
    scores = _held_out_scores(texts, labels, _folds(owners, labels, rng))
    if scores is None:
        audit.write_text("null")
        return

    emojis = []
    ids = _commonest(owners)
    for i, company in zip(ids, _company(tokens, ids, sides), strict=True):
        own = scores[owners == i]
        words = leaning(int(np.sum(own > 0)), len(own), WORDS_MARGIN)
        entry = {"emoji": tokens.words[i], "listed": sides.get(tokens.words[i])}
        leans = overall(words, company)
        emojis.append(entry | {"words": words, "company": company, "leans": leans})
    labelled = labels != UNLABELLED
    result = {
        "posts": int(labelled.sum()),
        "auc": auc(labels[labelled], scores[labelled]),
        "emojis": emojis,
        "findings": _findings(emojis),
        "absent": [token for token in sides if token not in {e["emoji"] for e in emojis}],
    }
    audit.write_text(json.dumps(result))


def _findings(emojis: list[dict[str, Any]]) -> dict[str, list[str]]:
    """A candidate's words lean at least as far as those of its side's median seed."""

    def having(*kinds: tuple[str | None, str]) -> list[dict[str, Any]]:
        return [entry for entry in emojis if (entry["listed"], entry["leans"]) in kinds]

    found = {
        "sound": having(("positive", "positive"), ("negative", "negative")),
        "opposite": having(("positive", "negative"), ("negative", "positive")),
        "neither": having(("positive", "neither"), ("negative", "neither")),
    }
    for side, sign in (("positive", 1), ("negative", -1)):
        usual = np.median([entry["words"]["share"] for entry in having((side, side))] or [50])
        found[side] = [e for e in having((None, side)) if sign * (e["words"]["share"] - usual) >= 0]
    return {name: [entry["emoji"] for entry in entries] for name, entries in found.items()}


def _company(tokens: Tokens, emojis: list[int], sides: dict[str, str]) -> Iterator[Leaning]:
    """How the other seeds label each emoji's posts, against how they label all posts."""
    emojis_alone = tokens.sequences.keep(tokens.emojis[tokens.sequences.ids])
    holds = bag(emojis_alone, len(tokens.words)).T.tocsr() > 0
    listed = np.array([sides.get(word) for word in tokens.words])
    is_seed = np.stack([listed == "positive", listed == "negative"]).astype(np.int32)
    seeds = is_seed @ holds
    for emoji in emojis:
        own = holds[[emoji]].toarray()[0]
        others = seeds - np.outer(is_seed[:, emoji], own) > 0
        labelled = others & ~others[::-1]
        (positive, negative), totals = labelled[:, own].sum(axis=1).tolist(), labelled.sum(axis=1)
        if totals.all():
            yield leaning(positive, positive + negative, COMPANY_MARGIN, totals[0] / totals[1])
        else:
            yield leaning(0, 0, COMPANY_MARGIN)


def _owners(tokens: Tokens, labels: np.ndarray, sides: dict[str, str]) -> np.ndarray:
    """What each post counts for: its commonest seed, else its commonest emoji, else -1."""
    ids, sequences = tokens.sequences.ids, tokens.sequences
    emojis = _commonest(ids[tokens.emojis[ids]])
    seeds = [i for i in emojis if tokens.words[i] in sides]
    ranked = np.array([*seeds, *[i for i in emojis if tokens.words[i] not in sides][:UNLISTED], -1])
    ranks = np.full(len(tokens.words), -1)
    ranks[ranked[:-1]] = np.arange(len(ranked) - 1)
    held = sequences.recode(ranks)
    best = np.full(len(tokens), len(ranked) - 1)
    np.minimum.at(best, held.rows, held.ids)
    mixed = (best < len(seeds)) & (labels == UNLABELLED)
    return np.where(mixed, -1, ranked[best])


def _commonest(values: np.ndarray) -> list[int]:
    distinct, counts = np.unique(values, return_counts=True)
    return distinct[np.argsort(-counts, kind="stable")].tolist()


def _capped(owners: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    kept = np.zeros(len(owners), bool)
    for owner in np.unique(owners[owners >= 0]):
        kept[rng.permutation(np.flatnonzero(owners == owner))[:POSTS_PER_EMOJI]] = True
    return np.flatnonzero(kept)


def _folds(owners: np.ndarray, labels: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A seed's posts share a fold, so that only other seeds vouch for it.

    A side that rests on one seed has no others to ask, and is split at random.
    """
    folds = rng.permutation(len(labels)) % FOLDS
    for label in (0, 1):
        seeds = _commonest(owners[labels == label])
        if np.isin(owners, seeds[1:]).sum() >= 2 * MIN_POSTS:
            for place, owner in enumerate(seeds):
                folds[owners == owner] = place % FOLDS
    return folds


def _held_out_scores(texts: Tokens, labels: np.ndarray, folds: np.ndarray) -> np.ndarray | None:
    if min(np.sum(labels == 0), np.sum(labels == 1)) < MIN_POSTS:
        return None
    counts, scores = Counts.of(texts, "word", 2), np.zeros(len(labels))
    for fold in np.unique(folds):
        fit = np.flatnonzero((folds != fold) & (labels != UNLABELLED))
        vocabulary, features = counts.fit(fit, 2)
        if not len(vocabulary.keys):
            return None
        model = LogisticRegression(class_weight="balanced", tol=1e-3)
        held = np.flatnonzero(folds == fold)
        scores[held] = model.fit(features[fit], labels[fit]).decision_function(features[held])
    return scores
