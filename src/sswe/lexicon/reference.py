"""Measures lexicons against a user's reference lexicon."""

from pathlib import Path

import numpy as np

from sswe.errors import InputError
from sswe.evaluation.metrics import auc
from sswe.formats.cells import as_number
from sswe.formats.source import Source
from sswe.formats.tables import read_table, write_table
from sswe.lexicon.lexicon import Lexicon
from sswe.text.tokenizer import Tokenizer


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
        lines.append(
            (path.stem, len(shared), entries, round(auc(labels, lexicon.scores[shared]), 2))
        )
    names = ("lexicon", "words", "reference_words", "auc")
    write_table(scores, dict(zip(names, zip(*lines, strict=True), strict=True)))


def _polarities(source: Source, tokenizer: Tokenizer) -> tuple[dict[str, int], int]:
    """1 or 0 for each polar entry that is one token, and the number of entries."""
    table = read_table(source, required=["word", "score"])
    totals: dict[str, float] = {}
    spelled = tokenizer(table["word"]).to_lists()
    for word, tokens, text in zip(table["word"], spelled, table["score"], strict=True):
        if (score := as_number(text)) is None:
            raise InputError(f"{source.path}: the score of {word!r} is {text!r}, not a number.")
        if len(tokens) == 1:
            totals[tokens[0]] = totals.get(tokens[0], 0) + score
    polarities = {word: int(total > 0) for word, total in totals.items() if total}
    if len(set(polarities.values())) < 2:
        raise InputError(f"{source.path} needs words scored above 0 and words scored below 0.")
    return polarities, len(spelled)
