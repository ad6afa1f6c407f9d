"""What both lexicons share: their file, their words, and their measure against a reference."""

import csv
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from sswe.embeddings.vectors import Vectors
from sswe.errors import InputError
from sswe.evaluation.metrics import auc
from sswe.formats.cells import as_number, unguard
from sswe.formats.records import Walk
from sswe.formats.source import Source
from sswe.formats.tally import Tally
from sswe.formats.writers import write_table
from sswe.text.tokenizer import Tokenizer


@dataclass(frozen=True)
class Lexicon:
    """Words with a polarity score from 0 to 1, and the spread of that score."""

    words: list[str]
    scores: np.ndarray
    spreads: np.ndarray

    def save(self, path: Path) -> None:
        """Most positive first."""
        order = np.argsort(-self.scores, kind="stable")
        columns = {
            "word": [self.words[i] for i in order],
            "score": self.scores[order].astype(float).round(6).tolist(),
            "spread": self.spreads[order].astype(float).round(6).tolist(),
        }
        write_table(path, columns)

    @classmethod
    def load(cls, path: Path) -> Self:
        with path.open(encoding="utf-8", newline="") as file:
            _, *rows = csv.reader(file, delimiter="\t")
        figures = np.array([row[1:] for row in rows], float).reshape(-1, 2)
        return cls([unguard(row[0]) for row in rows], *figures.T)


def publish_lexicon(*, induced: Path, lexicon: Path) -> None:
    lexicon.write_bytes(induced.read_bytes())


def scored_words(
    vectors: Vectors, count: int, positive: list[str], negative: list[str]
) -> tuple[Vectors, list[np.ndarray]]:
    """The commonest words and the seeds however rare they are, and each side's rows among them."""
    seeds = {*positive, *negative}
    rows = [i for i, word in enumerate(vectors.words) if i < count or word in seeds]
    words = [vectors.words[i] for i in rows]
    sides = []
    for polarity, listed in {"positive": set(positive), "negative": set(negative)}.items():
        sides.append(np.flatnonzero([word in listed for word in words]))
        if not len(sides[-1]):
            raise InputError(
                f"No {polarity} seed is common enough to have a vector, so the lexicon has nothing "
                f"to start from. Add posts, add to emojis.{polarity} the emojis that `sswe check` "
                "finds, or lower word2vec.min_count."
            )
    return Vectors(words, vectors.matrix[rows]), sides


def score_lexicons(
    *, lexicons: list[Path], sources: list[Source], emoticons: list[str], scores: Path
) -> None:
    """AUC on the words that both hold, and how many those are."""
    reference, entries = _polarities(sources[0], Tokenizer(emoticons))
    lines = []
    for path in lexicons:
        lexicon = Lexicon.load(path)
        shared = [i for i, word in enumerate(lexicon.words) if word in reference]
        labels = np.array([reference[lexicon.words[i]] for i in shared])
        area = round(auc(labels, lexicon.scores[shared]), 2)
        lines.append((path.stem, len(shared), entries, area))
    names = ("lexicon", "words", "reference_words", "auc")
    write_table(scores, dict(zip(names, zip(*lines, strict=True), strict=True)))


def read_reference(source: Source) -> list[tuple[str, str]]:
    """Each entry's word and score, as they are written."""
    columns = {"text": source.text or "word", "rating": source.rating or "score"}
    walk = Walk(source.model_copy(update=columns), Tally(max_malformed=0), ["rating"])
    return [
        pair for found in walk for pair in zip(found.texts, found.values("rating"), strict=True)
    ]


def _polarities(source: Source, tokenizer: Tokenizer) -> tuple[dict[str, int], int]:
    """1 or 0 for each polar entry that is one token, and the number of entries."""
    entries = read_reference(source)
    totals: dict[str, float] = {}
    spelled = tokenizer([word for word, _ in entries]).to_lists()
    for (word, text), tokens in zip(entries, spelled, strict=True):
        if (score := as_number(text)) is None:
            raise InputError(f"{source.path}: the score of {word!r} is {text!r}, not a number.")
        if len(tokens) == 1:
            totals[tokens[0]] = totals.get(tokens[0], 0) + score
    polarities = {word: int(total > 0) for word, total in totals.items() if total}
    if len(set(polarities.values())) < 2:
        raise InputError(f"{source.path} needs words scored above 0 and words scored below 0.")
    return polarities, len(spelled)
