"""The texts and words that a teacher is asked about. No setting of the recipe bears on them."""

import logging
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from sswe.formats.posts import read_posts
from sswe.formats.source import Source
from sswe.formats.tally import Tally
from sswe.labels.gold import Gold
from sswe.labels.leaning import presence
from sswe.progress import Progress
from sswe.teacher.folder import Teacher, require_texts
from sswe.text.columns import from_strings
from sswe.text.emojis import GAP
from sswe.text.keys import Keys, duplicate_keys
from sswe.text.markup import strip_markup
from sswe.text.tokenizer import Tokenizer

TEMPLATE_WORDS = 6
MIN_TEXTS = 5  # The model lists these words, and a rarer one may be a name.
CLAUSE_END = re.compile(r"[.,;:!?…]+\s+|(?:[,;!?…。，！？、،؛؟।](?!\d))+\s*")

logger = logging.getLogger(__name__)


def pick_questions(
    *,
    sources: list[Source],
    teacher: Path,
    train: Path | None = None,
    posts: int,
    words: int,
    questions: Path,
) -> None:
    """Writes `text`, `kind` (post, word, train or clause) and `row`: its text of Train, or -1."""
    loaded = Teacher.load(teacher)
    require_texts(bool(loaded.classes), bool(sources), bool(train))
    sample = sample_posts(sources, posts)
    gold = plain(Gold.load(train).texts) if train and not loaded.classes else []
    chosen = _common_words(sample, MIN_TEXTS)[:words]
    if len(chosen) < words:
        seen, public = _common_words(sample + gold), _whole_words(loaded)
        likely = [*filter(set(public).__contains__, seen), *by_spelling(public, seen)]
        chosen = list(dict.fromkeys(chosen + likely))[:words]
    chosen = list(dict.fromkeys(chosen + _common_words(gold, MIN_TEXTS)[:words]))
    clauses, rows = clauses_of(gold, posts)
    asked = {"post": sample, "word": chosen, "train": gold, "clause": clauses}
    logger.info("Texts of each kind: %s.", {kind: len(texts) for kind, texts in asked.items()})
    columns = {
        "text": from_strings([text for texts in asked.values() for text in texts]),
        "kind": from_strings([kind for kind, texts in asked.items() for _ in texts]),
        "row": np.r_[_twins(sample + chosen, gold), np.arange(len(gold)), rows],
    }
    pq.write_table(pa.table(columns), questions)


def _twins(texts: list[str], gold: list[str]) -> np.ndarray:
    """Each text's row in `gold`, or -1. Train is often a sample of the posts."""
    keys = duplicate_keys(Tokenizer()(texts + gold)).tolist()
    rows = {key: row for row, key in enumerate(keys[len(texts) :])}
    return np.array([rows.get(key, -1) for key in keys[: len(texts)]], int)


def clauses_of(texts: Sequence[str], most: int) -> tuple[list[str], np.ndarray]:
    """Parts of two words or more, and each one's text. They are more like Train than posts are."""
    split = [CLAUSE_END.split(text) for text in texts]
    parts = [part for each in split for part in each]
    rows = np.arange(len(texts)).repeat(list(map(len, split)))
    words = Keys(Tokenizer()(parts)).lengths
    kept = np.flatnonzero((words > 1) & (words < np.bincount(rows, words)[rows]))
    kept = kept[np.linspace(0, len(kept) - 1, min(len(kept), most), dtype=int)]
    return [parts[i] for i in kept], rows[kept]


def plain(texts: Sequence[str]) -> list[str]:
    """As a teacher reads them: without escapes, links, mentions or the mark of a retweet."""
    stripped = strip_markup(from_strings(texts)).to_pylist()
    return [" ".join(text.replace(GAP, " ").split()).removeprefix("RT ") for text in stripped]


def sample_posts(sources: Sequence[Source], count: int) -> list[str]:
    """One post for each of the templates with the lowest hashes.

    So a larger sample holds the smaller, and a new shard displaces only its share.
    """
    tokenizer, progress = Tokenizer(), Progress("Sampling", None)
    kept: list[pd.DataFrame] = []
    # Cleaning is what reports malformed lines.
    for batch in read_posts(sources, Tally(max_malformed=1)):
        keys = Keys(tokenizer(batch.texts))
        found = pd.DataFrame({"template": keys.templates(TEMPLATE_WORDS), "words": keys.whole()})
        found = found.assign(text=batch.texts.to_pandas())[keys.lengths > 0]
        ranked = pd.concat([*kept, found]).sort_values(["template", "words", "text"])
        kept = [ranked.drop_duplicates("template").head(count)]
        progress.advance(len(batch.texts))
    return plain(kept[0].text.tolist()) if kept else []


def by_spelling(candidates: Sequence[str], known: Sequence[str]) -> list[str]:
    """The likeliest first, by the character trigrams of `known`. Other scripts are left out."""

    def grams(word: str, size: int) -> list[str]:
        padded = f"{' ' * (size - 1)}{word} "
        return [padded[i : i + size] for i in range(len(word) + 1)]

    counts = Counter(gram for word in known for size in (1, 2, 3) for gram in grams(word, size))
    counts["  "] = counts[" "]
    counts[""] = sum(len(word) + 1 for word in known)

    def surprise(word: str) -> float:
        chances = [[counts[g] / (counts[g[:-1]] + 1) for g in grams(word, n)] for n in (1, 2, 3)]
        return -np.log(np.dot([0.1, 0.3, 0.6], chances)).mean()

    return sorted((word for word in candidates if all(map(counts.get, word))), key=surprise)


def _common_words(texts: Sequence[str], least: int = 1) -> list[str]:
    """Those that `least` texts hold, the commonest first."""
    tokens = Tokenizer()(texts)
    counts = presence(tokens.sequences, len(tokens.words)).sum(axis=0) * tokens.lexical
    return [tokens.words[i] for i in np.argsort(-counts, kind="stable") if counts[i] >= least]


def _whole_words(teacher: Teacher) -> list[str]:
    """Those that are one token of its own after a space, however it marks the start of a word."""
    tokenizer = teacher.tokenizer()
    pieces = tokenizer.decode_batch([[i] for i in range(tokenizer.get_vocab_size())])
    words = [word for word in _common_words(pieces) if len(word) > 2]
    alone, *encodings = tokenizer.encode_batch([".", *(f". {word}" for word in words)])
    return [word for word, ids in zip(words, encodings, strict=True) if len(ids) == len(alone) + 1]
