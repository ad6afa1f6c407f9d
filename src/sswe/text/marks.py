"""What a model is shown beside a text's words: negation, contrast and the form of a post."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from sswe.text import columns
from sswe.text.sequences import Sequences
from sswe.text.tokens import Tokens

NEGATED = "#"  # The tokenizer drops this sign.
REACH = 4  # Words that a negator bears on, unless punctuation comes first.
SENTENCE_END, MIN_SIDE = r"^[.!?。؟।]", 2
# What cleaning hides of a post's manner, which tells a headline from a remark. These marks pass
# for emoticons, and so reach nothing that reads words.
FORMS = {
    "⟨ link ⟩": r"\bhttp|\bwww\.",
    "⟨ reply ⟩": r"^\s*@",
    "⟨ hashtag ⟩": r"#\pL",
    "⟨ small start ⟩": r"^\s*\p{Ll}",
    "⟨ capitals ⟩": r"\p{Lu}{4}",
}


def with_forms(tokens: Tokens, texts: pa.Array) -> Tokens:
    found = np.column_stack([columns.matches(texts, pattern) for pattern in FORMS.values()])
    rows, kinds = np.nonzero(found)
    return _inserted(tokens, list(FORMS), kinds, tokens.sequences.offsets[rows + 1], rows)


def clause_starts(tokens: Tokens) -> np.ndarray:
    """For each token, the place where its run of words begins. Punctuation stands alone."""
    texts = tokens.sequences
    other = ~(tokens.lexical | tokens.among(["-", "'"]))[texts.ids]
    starts = other | np.roll(other, 1) | (texts.positions == 0)
    return np.maximum.accumulate(np.where(starts, np.arange(len(starts)), 0))


def in_scope(tokens: Tokens, negators: Sequence[str]) -> np.ndarray:
    """For each token, whether it is a word that closely follows a negator."""
    negates = tokens.among(negators)[tokens.sequences.ids]
    if not negates.any():
        return negates
    places = np.arange(len(negates))
    last = np.maximum.accumulate(np.where(negates, places, -1))
    return ~negates & (last >= clause_starts(tokens)) & (places - last <= REACH)


def marked(tokens: Tokens, negators: Sequence[str]) -> Tokens:
    """For a network: each negated word comes after a mark, however far off its negator is."""
    places = np.flatnonzero(in_scope(tokens, negators))
    return _inserted(tokens, [NEGATED], 0, places, tokens.sequences.rows[places])


def fused(tokens: Tokens, negators: Sequence[str]) -> Tokens:
    """For n-grams: a negated word is another word. Spelt backwards, its parts are others too."""
    if not (scope := in_scope(tokens, negators)).any():
        return tokens
    ids = tokens.sequences.ids.copy()
    negated, places = np.unique(ids[scope], return_inverse=True)
    ids[scope] = len(tokens.words) + places
    words = [NEGATED + tokens.words[i][::-1] for i in negated]
    return Tokens(tokens.words + words, Sequences(ids, tokens.sequences.offsets))


def without_concessions(tokens: Tokens, contrasts: Sequence[str]) -> tuple[np.ndarray, Tokens]:
    """The texts with a sentence of the form "X but Y", and those texts with only its Y."""
    texts = tokens.sequences
    turns = tokens.among(contrasts)[texts.ids]
    if not turns.any():
        return np.zeros(0, int), tokens
    starts = np.roll(tokens.matching(SENTENCE_END)[texts.ids], 1) | (texts.positions == 0)
    sentence, said = np.cumsum(starts) - 1, np.cumsum(tokens.lexical[texts.ids])
    bounds = np.append(0, said)[np.append(np.flatnonzero(starts), len(starts))]
    turns &= (said - bounds[sentence] > MIN_SIDE) & (bounds[sentence + 1] - said >= MIN_SIDE)
    last = np.full(len(bounds), -1)
    last[sentence[turns]] = np.flatnonzero(turns)
    rows = np.unique(texts.rows[turns])
    return rows, Tokens(
        tokens.dictionary, texts.keep(np.arange(len(turns)) > last[sentence]).take(rows)
    )


def _inserted(
    tokens: Tokens, words: list[str], which: np.ndarray | int, places: np.ndarray, rows: np.ndarray
) -> Tokens:
    if not len(places):
        return tokens
    texts = tokens.sequences
    ids = np.insert(texts.ids, places, len(tokens.words) + which)
    lengths = texts.lengths + np.bincount(rows, minlength=len(texts))
    return Tokens(tokens.words + words, Sequences.from_lengths(ids, lengths))
