"""The built-in emoticons: how each is written, and where those characters mean something else."""

from typing import NamedTuple

from sswe.text.characters import LETTER, MARK

# Stands where a link or a mention was.
GAP = "\x00"

# Not the start of a word or a number: "Re:Done", "To:D'Arcy", "x<3.5".
ENDS = rf"(?!{LETTER}|{MARK}|['.-]{LETTER})"
# Not a bracket that opens: "Hours:(see below)". Without spaces, only its closing tells.
_OPENS = rf"""["«“]\w|{LETTER}|[\w#$€+{GAP}][^()\n]{{0,40}}\)"""
_NO_BRACKET = rf"(?:(?<=[-(]\()|(?!{_OPENS}))"
_NOT_IN_WORD = r"(?<![A-Za-z0-9])"


class Style(NamedTuple):
    """`form` is read by Arrow too, so only `before` and `after` may look around."""

    form: str
    before: str = ""
    after: str = ""


STYLES = {
    ":)": Style(r"[:=][-^o]?\)+"),
    ":(": Style(r"[:=]-?\(+", after=_NO_BRACKET),
    ";)": Style(r";-?\)+"),
    ";(": Style(r";-?\(+", after=_NO_BRACKET),
    ":')": Style(r"[:=]'-?\)+"),
    ":'(": Style(r"[:=;]'-?\(+"),
    ":D": Style(r"[:=]'?-?[Dd]+", after=ENDS),
    ";D": Style(r";-?D+", after=ENDS),
    ":P": Style(r"[:=;]-?[Pp]+", after=ENDS),
    ":O": Style(r":-?[Oo]+", after=ENDS),
    ":S": Style(r":-?[Ss]+", _NOT_IN_WORD, ENDS),
    ":X": Style(r":-?[Xx]+", _NOT_IN_WORD, ENDS),
    ":C": Style(r":-?[Cc]+", _NOT_IN_WORD, ENDS),
    ":$": Style(r":-?\$+", _NOT_IN_WORD, ENDS),
    ":/": Style(r"[:=]-?/+", after=rf"(?!{LETTER}|=)"),
    ":|": Style(r":-?\|+"),
    ":*": Style(r":-?\*", after=rf"(?!\*){ENDS}"),
    ":3": Style(r":3", _NOT_IN_WORD, rf"(?![,:/%]\d){ENDS}"),
    "(:": Style(r"\(-?:", r"(?<!\S)", r"(?!\S)"),
    "<3": Style(r"<3+", r"(?<!\d)", rf"(?![,.:/]\d|[%€$°]|{LETTER})"),
    "</3": Style(r"<[/\\]3+", after=r"(?!\d)"),
    "^^": Style(r"\^\^+"),
    "^_^": Style(r"\^(?:_+|[-.oω])\^"),
    "-_-": Style(r"-(?:_+|\.)-"),
    ">_<": Style(r">(?:_+|\.)<"),
    "*_*": Style(r"\*(?:_+|[-.o])\*"),
    ";_;": Style(r";(?:_+|-);"),
    "T_T": Style(r"[Tt]_+[Tt]", after=ENDS),
    "o_O": Style(r"[oO]_+[oO]", after=ENDS),
    "xD": Style(r"[xX][dD]+", after=ENDS),
    "\\o/": Style(r"\\[oO]/"),
}
