"""The one tokenizer, for posts, gold sets and prediction.

Text repeats itself, so each step works on the distinct values of the step before: texts are split
at spaces into chunks, chunks are cut into pieces, and pieces are spelled as tokens.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sswe.text import columns
from sswe.text.characters import lower, normalise
from sswe.text.columns import as_lines
from sswe.text.lexer import ONE_PIECE, UNUSUAL, Lexer
from sswe.text.markup import strip_markup
from sswe.text.sequences import Sequences
from sswe.text.tokens import Tokens


class Tokenizer:
    """Knows the built-in emoticons and the given ones. Keeps nothing between calls."""

    def __init__(self, emoticons: Sequence[str] = ()) -> None:
        self.emoticons = tuple(emoticons)
        self._lexer = Lexer(emoticons)

    def __call__(
        self, texts: pa.Array | pa.ChunkedArray | Sequence[str | None], lowercase: bool = True
    ) -> Tokens:
        if isinstance(texts, pa.Array | pa.ChunkedArray):
            column = columns.whole(texts).cast(pa.string())
        else:
            column = columns.from_strings(texts)
        chunks, by_text = columns.encode(pc.ascii_split_whitespace(strip_markup(column)))
        pieces, by_chunk = self._cut(chunks)
        words, word_of_piece = self._spell(pieces, lowercase)
        flat = by_chunk.recode(word_of_piece).take(by_text.ids)
        return Tokens(words, Sequences(flat.ids, flat.offsets[by_text.offsets]))

    def _cut(self, chunks: pa.Array) -> tuple[pa.Array, Sequences]:
        """The distinct pieces, and each chunk as ids into them."""
        simple = pc.match_substring_regex(chunks, ONE_PIECE)
        compound = pc.invert(simple)
        normal = columns.rewrite(chunks.filter(compound), UNUSUAL, partial(as_lines, normalise))
        lists = pc.split_pattern(pc.ascii_trim(as_lines(self._lexer.cut, normal), " "), " ")
        pieces = pa.concat_arrays([chunks.filter(simple), lists.flatten()]).dictionary_encode()
        lengths = [np.ones(simple.true_count, int), np.diff(columns.to_numpy(lists.offsets))]
        by_chunk = Sequences.from_lengths(columns.to_numpy(pieces.indices), np.concatenate(lengths))
        order = np.concatenate([columns.where(simple), columns.where(compound)])
        return pieces.dictionary, by_chunk.take(np.argsort(order, kind="stable"))

    def _spell(self, pieces: pa.Array, lowercase: bool) -> tuple[pa.Array, np.ndarray]:
        """The distinct words, and for each piece the id of its word, or -1."""
        irregular = pc.match_substring_regex(pieces, self._lexer.irregular)
        spelled = [self._lexer.spell(p, lowercase) for p in pieces.filter(irregular).to_pylist()]
        if lowercase:
            pieces = as_lines(lower, pieces)
        words = pc.replace_with_mask(pieces, irregular, columns.from_strings(spelled))
        kept = pc.binary_length(words).cast(pa.bool_())
        encoded = words.filter(kept).dictionary_encode()
        ids = np.full(len(words), -1, np.int32)
        ids[columns.where(kept)] = columns.to_numpy(encoded.indices)
        return encoded.dictionary, ids
