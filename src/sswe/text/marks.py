"""What a model is shown beside a text's words: negation, contrast and the form of a post."""

from collections.abc import Sequence

import numpy as np

from sswe.text import columns
from sswe.text.markup import LINK_START
from sswe.text.sequences import Sequences
from sswe.text.tokens import Tokens

NEGATED = "#"  # The tokenizer drops this sign.
REACH = 4  # Words that a negator bears on, unless punctuation comes first.
SENTENCE_END, MIN_SIDE = r"^[.!?。؟।]", 2
# What cleaning hides of a post's manner, which tells a headline from a remark. These marks pass
# for emoticons, and so reach nothing that reads words.
# Each is looked for in the raw text, or in the text without its markup.
RAW_FORMS = {"⟨ link ⟩": LINK_START, "⟨ reply ⟩": r"""^(?:b['"])?\s*@"""}
BARE_FORMS = {
    "⟨ hashtag ⟩": r"#\pL",
    "⟨ small start ⟩": r"^\s*\p{Ll}",
    "⟨ capitals ⟩": r"\p{Lu}{4}",
}
FORMS = RAW_FORMS | BARE_FORMS


def with_forms(tokens: Tokens, raw: columns.Strings, bare: columns.Strings) -> Tokens:
    found = [
        columns.matches(raw if f in RAW_FORMS else bare, pattern) for f, pattern in FORMS.items()
    ]
    rows, kinds = np.array(found).T.nonzero()
    return _inserted(tokens, list(FORMS), kinds, tokens.sequences.offsets[rows + 1], rows)


def clause_starts(tokens: Tokens) -> np.ndarray:
    """For each token, the place where its run of words begins. Punctuation stands alone."""
    texts = tokens.sequences
    other = ~(tokens.lexical | tokens.among(["-", "'"]))[texts.ids]
    starts = other | _follows(other, texts)
    return np.maximum.accumulate(starts * np.arange(len(starts)))


def _follows(marks: np.ndarray, texts: Sequences) -> np.ndarray:
    """For each token, whether it comes after a marked one, or first in its text."""
    after = np.concatenate([[True], marks])
    after[texts.offsets] = True
    return after[:-1]


class Negation:
    """`scope` says, for each token, whether it is a word that closely follows a negator."""

    def __init__(self, tokens: Tokens, negators: Sequence[str]) -> None:
        self._tokens = tokens
        self._distances = np.zeros(len(tokens.sequences.ids), int)
        if (negates := tokens.among(negators)[tokens.sequences.ids]).any():
            places = np.arange(len(negates))
            last = np.maximum.accumulate(np.where(negates, places, -1))
            self._distances = (places - last) * (last >= clause_starts(tokens))
        self.scope = self.within(REACH)

    def within(self, reach: int) -> np.ndarray:
        return (self._distances > 0) & (self._distances <= reach)

    def marked(self) -> Tokens:
        """For a network: each negated word comes after a mark, however far off its negator is."""
        places = self.scope.nonzero()[0]
        return _inserted(self._tokens, [NEGATED], 0, places, self._tokens.sequences.rows[places])

    def fused(self) -> Tokens:
        """For n-grams: a negated word is another. Spelt backwards, its parts are others too."""
        if not self.scope.any():
            return self._tokens
        words, texts = self._tokens.words, self._tokens.sequences
        ids = texts.ids.copy()
        negated, places = np.unique(ids[self.scope], return_inverse=True)
        ids[self.scope] = len(words) + places
        others = [NEGATED + words[i][::-1] for i in negated.tolist()]
        return Tokens(words + others, Sequences(ids, texts.offsets))


def without_concessions(tokens: Tokens, contrasts: Sequence[str]) -> tuple[np.ndarray, Sequences]:
    """The texts with a sentence of the form "X but Y", and those texts with only its Y."""
    texts = tokens.sequences
    turns = tokens.among(contrasts)[texts.ids]
    if not turns.any():
        return np.zeros(0, int), texts
    starts = _follows(tokens.matching(SENTENCE_END)[texts.ids], texts)
    sentence, said = np.cumsum(starts) - 1, np.cumsum(tokens.lexical[texts.ids])
    bounds = np.append(0, said)[np.append(np.flatnonzero(starts), len(starts))]
    turns &= (said - bounds[sentence] > MIN_SIDE) & (bounds[sentence + 1] - said >= MIN_SIDE)
    last = np.full(len(bounds), -1)
    last[sentence[turns]] = np.flatnonzero(turns)
    rows = np.unique(texts.rows[turns])
    return rows, texts.keep(np.arange(len(turns)) > last[sentence]).take(rows)


def _inserted(
    tokens: Tokens, words: list[str], which: np.ndarray | int, places: np.ndarray, rows: np.ndarray
) -> Tokens:
    if not len(places):
        return tokens
    texts, places = tokens.sequences, places + np.arange(len(places))
    ids = np.full(len(texts.ids) + len(places), -1, np.int32)
    ids[places] = len(tokens.words) + which
    ids[ids < 0] = texts.ids
    offsets = texts.offsets + rows.searchsorted(np.arange(len(texts) + 1))
    return Tokens(tokens.words + words, Sequences(ids, offsets))
