"""The grammar of tokens: how text is cut into pieces, and the token that each piece becomes."""

import re
from collections.abc import Sequence

from sswe.text import emojis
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
from sswe.text.emoticons import ENDS, STYLES

# The mark of a retweet, and what corpora leave in place of a link.
_DROPPED = ("RT", "rt", "http", "https")
_LONGEST_RUN = 3

_WORD = rf"{LETTER}++(?:{MARK}++{LETTER}*+)*+(?:'(?={LETTER}))?"
# Underscores and hash signs only glue words. The rest is not text.
_SKIPPED = rf"\s_#\x00-\x1f\x7f-\x9f\u200b\u2800\ufffc\ufffd{JOINER}{KEYCAP}{TAGS}"
# The first that matches wins, so the common ones come first where no emoticon begins like them.
_PIECES = [
    f"(?>{_WORD})(?![_{KEYCAP}])",
    rf"\.+|!+|\?+|[,{IDEOGRAPHS_AND_KANA}]",
    *(f"{style.before}(?>{style.form}){style.after}" for style in STYLES.values()),
    emojis.EMOJI,
    _WORD,
    f"[{JAMO}]+",
    # Any other grapheme of a script without spaces, punctuation mark or symbol.
    f"(?!{MARK})[^{_SKIPPED}]{MARK}*+",
]

_ALPHABETS = ranges(c for c in map(chr, range(0x700)) if c.isalpha() and normalise(c) == c)
# Text that `Lexer.cut` would leave as it is.
ONE_PIECE = f"^[{_ALPHABETS}]+$"
# Text that `normalise` may change.
UNUSUAL = rf"[^\x00-\x7f{_ALPHABETS}]"


def _own_form(emoticon: str) -> str:
    """As with the built-in ones, the last character may be repeated."""
    return re.escape(emoticon) + "+"


class Lexer:
    def __init__(self, emoticons: Sequence[str]) -> None:
        own = sorted(emojis.emoticons_in(emoticons), key=lambda e: (-len(e), e))
        self._own = [(re.compile(_own_form(e)), emojis.canonical(e)) for e in own]
        guarded = [f"{_own_form(e)}+{ENDS if re.match(LETTER, e[-1]) else ''}" for e in own]
        # A line break rides on the piece before it, which saves a quarter of the matches.
        self._piece = re.compile(f"(?:{'|'.join([*guarded, *_PIECES])})\n?|\n")
        # The pieces that need `spell`. Any other only changes case.
        forms = [emojis.EMOJI_TOKEN, *map(_own_form, own), *_DROPPED, r"[.!?]+"]
        self.irregular = f"^(?:{'|'.join(forms)})$"

    def cut(self, lines: str) -> str:
        """Normalised lines, with their pieces set apart by spaces and nothing else left."""
        return " ".join(self._piece.findall(lines))

    def spell(self, piece: str, lowercase: bool) -> str:
        """The token of a piece, or "" if it is dropped."""
        if token := emojis.built_in(piece):
            return token
        for form, token in self._own:
            if form.fullmatch(piece):
                return token
        if piece in _DROPPED:
            return ""
        if piece[0] in ".!?":
            return piece[:_LONGEST_RUN]
        return lower(piece) if lowercase else piece
