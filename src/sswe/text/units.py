"""Word-like units for scripts without spaces, whose tokens are single characters.

A vocabulary is all that is needed to read a text in them: its longest unit is taken at each place.
"""

import io
import re
from collections.abc import Iterable, Sequence
from itertools import compress

import numpy as np
import pyarrow as pa

from sswe.text import columns
from sswe.text.characters import UNSPACED
from sswe.text.sequences import Sequences
from sswe.text.tokens import Tokens

MIN_TOKENS, MIN_SHARE, MAX_TOKENS = 2000, 0.02, 3_000_000
TOKENS_PER_UNIT = 250
_PRIVATE = 0xF0000  # The first of 131,068 code points that mean nothing.


class Units:
    def __init__(self, words: Sequence[str]) -> None:
        unspaced = list(filter(re.compile(f"[{UNSPACED}]").match, words))
        self._units = set(compress(unspaced, columns.matches(unspaced, r"^.+\PM")))
        self._starts = {unit[:end] for unit in self._units for end in range(1, len(unit) + 1)}

    def __call__(self, tokens: Tokens) -> Tokens:
        starts = tokens.among(self._starts)
        if not starts.any():
            return tokens
        # Most texts of a language with spaces have nothing to join.
        joins = tokens.sequences.sum(starts) > 0
        some = Tokens(tokens.words, tokens.sequences.take(np.flatnonzero(joins))).to_lists()
        ids = dict(zip(tokens.words, range(len(tokens.words)), strict=True))
        read = [[ids.setdefault(unit, len(ids)) for unit in self._read(text)] for text in some]
        both = Sequences.concatenate([tokens.sequences, Sequences.from_lists(read)])
        rows = np.where(joins, len(tokens) + np.cumsum(joins) - 1, np.arange(len(tokens)))
        return Tokens(list(ids), both.take(rows)).compact()

    def _read(self, text: list[str]) -> Iterable[str]:
        start = 0
        while start < len(text):
            joined = unit = text[start]
            end = start = start + 1
            while end < len(text) and (joined := joined + text[end]) in self._starts:
                end += 1
                if joined in self._units:
                    unit, start = joined, end
            yield unit


def learn_units(tokens: Tokens) -> Units:
    """By SentencePiece, from runs of such characters. There are none if those are rare."""
    unspaced = tokens.matching(f"^[{UNSPACED}]")
    # One code point for each token, so that no character is parted from its marks.
    codes = np.where(unspaced, _PRIVATE + np.cumsum(unspaced), ord(" "))[tokens.sequences.ids]
    codes = np.insert(codes, tokens.sequences.offsets[1:], ord(" "))[:MAX_TOKENS]
    runs = re.findall(r"\S{2,500}", codes.astype("<u4").tobytes().decode("utf-32-le"))
    if (count := sum(map(len, runs))) < max(MIN_TOKENS, MIN_SHARE * len(codes)):
        return Units([])
    import sentencepiece  # A model is run without it.

    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(runs),
        model_writer=model,
        vocab_size=int(unspaced.sum()) + count // TOKENS_PER_UNIT + 3,
        hard_vocab_limit=False,
        normalization_rule_name="identity",
        add_dummy_prefix=False,
        num_threads=1,
        minloglevel=2,
    )
    pieces = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    spelling = {_PRIVATE + n: tokens.words[i] for n, i in enumerate(np.flatnonzero(unspaced), 1)}
    return Units([pieces.id_to_piece(i).translate(spelling) for i in range(len(pieces))])


def encode(tokens: Tokens, words: list[str]) -> Sequences:
    """The texts as ids into `words`, without the words that it lacks."""
    tokens = Units(words)(tokens)
    ids = columns.compute().index_in(tokens.dictionary, pa.array(words, pa.string())).fill_null(-1)
    return tokens.sequences.recode(ids.to_numpy())
