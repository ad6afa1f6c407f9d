"""The one tokenizer, for posts, gold sets and prediction.

Text repeats itself, so each step works on the distinct values of the step before: texts are split
at spaces into chunks, chunks are cut into pieces, and pieces are spelled as tokens.
"""

import re
from collections.abc import Sequence
from functools import partial
from itertools import groupby

import pyarrow as pa

from sswe.text import columns
from sswe.text.characters import (
    IDEOGRAPHS_AND_KANA,
    JAMO,
    JOINER,
    KEYCAP,
    LETTER,
    MARK,
    TAGS,
    lower,
    normalise,
    ranges,
)
from sswe.text.columns import Strings, as_lines, each, rewrite, split
from sswe.text.emojis import (
    EMOJI,
    EMOJI_TOKEN,
    ENDS,
    STYLES,
    built_in,
    canonical,
    emoticons_in,
    restore_short_codes,
)
from sswe.text.markup import strip_markup
from sswe.text.personal import EMAIL, NUMBER
from sswe.text.tokens import Tokens

# The mark of a retweet, and what corpora leave in place of a link.
_DROPPED = ("RT", "rt", "http", "https")
_LONGEST_RUN = 3

_WORD = rf"{LETTER}++(?:{MARK}++{LETTER}*+)*+(?:'(?={LETTER}))?"
# Underscores and hash signs only glue words. The rest is not text.
_SKIPPED = rf"\s_#\x00-\x1f\x7f-\x9f\u200b\u2800\ufffc\ufffd{JOINER}{KEYCAP}{TAGS}"
# Neighbours share what must follow them, since classes of letters are slow to compile.
_EMOTICON = "|".join(
    f"(?:{'|'.join(f'{style.before}(?>{style.form})' for style in styles)}){after}"
    for after, styles in groupby(STYLES.values(), lambda style: style.after)
)
# The first that matches wins, so the common ones come first where no emoticon begins like them.
_PIECES = [
    f"(?>{_WORD})(?![_{KEYCAP}])",
    rf"\.+|!+|\?+|[,{IDEOGRAPHS_AND_KANA}]",
    f"(?=[!-~])(?:{_EMOTICON})",  # Each starts in ASCII, so other scripts pass them all at once.
    EMOJI,
    EMAIL,
    NUMBER,
    _WORD,
    f"[{JAMO}]+",
    # Any other grapheme of a script without spaces, punctuation mark or symbol.
    f"(?!{MARK})[^{_SKIPPED}]{MARK}*+",
]

_ALPHABETS = ranges(c for c in map(chr, range(0x700)) if c.isalpha() and normalise(c) == c)
# Text that `Tokenizer.cut` may change.
COMPOUND = f"[^{_ALPHABETS}]"
# Text that `normalise` may change.
UNUSUAL = rf"[^\x00-\x7f{_ALPHABETS}]"


def _own_form(emoticon: str) -> str:
    """As with the built-in ones, the last character may be repeated."""
    return re.escape(emoticon) + "+"


class Tokenizer:
    """Knows the built-in emoticons and the given ones. Keeps nothing between calls."""

    def __init__(self, emoticons: Sequence[str] = ()) -> None:
        own = sorted(emoticons_in(emoticons), key=lambda e: (-len(e), e))
        self._spared = set(own)
        self._own = [(re.compile(_own_form(e)), canonical(e)) for e in own]
        guarded = [f"{_own_form(e)}+{ENDS if re.match(LETTER, e[-1]) else ''}" for e in own]
        # A line break rides on the piece before it, which saves a quarter of the matches.
        self._piece = re.compile(f"(?:{'|'.join([*guarded, *_PIECES])})\n?|\n")
        # The pieces that need `spell`. Any other only changes case.
        forms = [EMOJI_TOKEN, *map(_own_form, own), *_DROPPED, r"[.!?]+"]
        self._irregular = f"^(?:{'|'.join(forms)})$"

    def cut(self, lines: str) -> str:
        """Normalised lines, with their pieces set apart by spaces and nothing else left."""
        return " ".join(self._piece.findall(restore_short_codes(lines, self._spared)))

    def spell(self, piece: str, lowercase: bool) -> str:
        """The token of a piece, or "" if it is dropped."""
        if token := built_in(piece):
            return token
        for form, token in self._own:
            if form.fullmatch(piece):
                return token
        if piece in _DROPPED:
            return ""
        if piece[0] in ".!?":
            return piece[:_LONGEST_RUN]
        return lower(piece) if lowercase else piece

    def __call__(
        self, texts: pa.Array | pa.ChunkedArray | Sequence[str | None], lowercase: bool = True
    ) -> Tokens:
        return self.of_bare(strip_markup(columns.as_strings(texts)), lowercase)

    def of_bare(self, texts: Strings, lowercase: bool = True) -> Tokens:
        """For texts that `strip_markup` has been through."""
        chunks, by_text = split(texts)
        pieces, by_chunk = split(rewrite(chunks, COMPOUND, self._cut_all))
        spell = each(partial(self.spell, lowercase=lowercase))
        regular = as_lines(lower, pieces) if lowercase else pieces
        words, by_piece = split(rewrite(pieces, self._irregular, spell, regular), exact=True)
        return Tokens(words, by_text.expanded(by_chunk.expanded(by_piece)))

    def _cut_all(self, chunks: Strings) -> Strings:
        return as_lines(self.cut, rewrite(chunks, UNUSUAL, partial(as_lines, normalise)))
