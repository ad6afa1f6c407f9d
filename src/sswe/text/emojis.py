"""Which tokens are emojis, and the one form that each takes. Emoticons count as emojis."""

import re
from collections.abc import Container, Iterable
from functools import cache
from typing import NamedTuple

from sswe.errors import InputError
from sswe.text.characters import (
    FLAG_LETTERS,
    JOINER,
    KEYCAP,
    LETTER,
    MARK,
    PICTOGRAPHS,
    SELECTORS,
    SKIN_TONES,
    TAGS,
    normalise,
)

# Stands where a link or a mention was.
GAP = "\x00"

# Not the start of a word or a number: "Re:Done", "To:D'Arcy", "x<3.5".
ENDS = rf"(?!['.-]?{LETTER}|{MARK})"
# Not a bracket that opens: "Hours:(see below)". Without spaces, only its closing tells.
_OPENS = rf"""["«“]\w|{LETTER}|[\w#$€+{GAP}][^()\n]{{0,40}}\)"""
_NO_BRACKET = rf"(?:(?<=[-(]\()|(?!{_OPENS}))"
_NO_SWEAT = r"(?!;(?![-)DPp]))"  # "^^;" is embarrassed.
_NOT_IN_WORD = r"(?<![A-Za-z0-9])"


class Style(NamedTuple):
    """An emoticon. `form` is read by Arrow too, so only `before` and `after` may look around."""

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
    "^^": Style(r"\^\^+", after=_NO_SWEAT),
    "^_^": Style(r"\^(?:_+|[-.oω])\^", after=_NO_SWEAT),
    "-_-": Style(r"-(?:_+|\.)-"),
    ">_<": Style(r">(?:_+|\.)<"),
    "*_*": Style(r"\*(?:_+|[-.o])\*"),
    ";_;": Style(r";(?:_+|-);"),
    "T_T": Style(r"[Tt]_+[Tt]", after=ENDS),
    "o_O": Style(r"[oO]_+[oO]", after=ENDS),
    "xD": Style(r"[xX][dD]+", after=ENDS),
    "\\o/": Style(r"\\[oO]/"),
}


_FIGURE = f"[{PICTOGRAPHS}][{SKIN_TONES}]?[{TAGS}]*"
# One emoji in normalised text.
EMOJI = f"{_FIGURE}(?:{JOINER}{_FIGURE})*|[{FLAG_LETTERS}]{{1,2}}|[0-9#*]{KEYCAP}"
# The whole of a token that is an emoji.
EMOJI_TOKEN = "|".join(
    [
        f"[{PICTOGRAPHS}{FLAG_LETTERS}{SELECTORS}{JOINER}{KEYCAP}{TAGS}]+",
        f"[0-9#*][{SELECTORS}]?{KEYCAP}",
        "⟨.+⟩",
        *(style.form for style in STYLES.values()),
    ]
)

_EMOJI = re.compile(EMOJI)
_SKIN_TONE = re.compile(f"(?<=.)[{SKIN_TONES}]")
_STYLE = re.compile("|".join(f"({style.form})" for style in STYLES.values()))
_STYLE_TOKENS = list(STYLES)
_SHORT_CODE = re.compile(r":([+-]1|100|[A-Za-z][\w+-]{1,80}+|(?<!\S:)[vx](?!:\S)):")


@cache
def _by_short_code() -> dict[str, str]:
    from emoji import EMOJI_DATA  # Slow to load, and seldom needed.

    return {
        code: e for e, data in EMOJI_DATA.items() for code in [data["en"], *data.get("alias", [])]
    }


def restore_short_codes(text: str, spared: Container[str]) -> str:
    """A code that names no standard emoji is a site's own picture, and goes."""

    def restored(code: re.Match[str]) -> str:
        sides = text[code.start() - 1 : code.start()], text[code.end() : code.end() + 1]
        touched = 0 if "_" in code[0] else sum(side.isascii() and side.isalnum() for side in sides)
        if code[0] in spared or touched == len(sides):
            return code[0]
        if known := _by_short_code().get(code[0]):
            return normalise(known)
        return code[0] if touched or built_in(code[1]) or built_in(code[0][:-1]) else GAP

    return _SHORT_CODE.sub(restored, text)


def is_emoji(token: str) -> bool:
    return re.fullmatch(EMOJI_TOKEN, token) is not None


def built_in(piece: str) -> str | None:
    """The token of a normalised emoji or built-in emoticon, and None for anything else."""
    if _EMOJI.fullmatch(piece):
        return _SKIN_TONE.sub("", piece)
    style = _STYLE.fullmatch(piece)
    return _STYLE_TOKENS[style.lastindex - 1] if style and style.lastindex else None


def canonical(entry: str) -> str:
    """The token that an entry of an emoji list becomes.

    An emoticon of the user's own is put in ⟨brackets⟩, which no other token holds, so that
    `is_emoji` knows it without the lists.
    """
    piece = normalise(entry).strip()
    if token := built_in(piece):
        return token
    if len(piece.split()) != 1 or not _EMOJI.sub("", piece):
        raise InputError(
            f"{entry!r} in the emoji lists is not one emoji or emoticon. "
            "Give each its own entry, without spaces."
        )
    return piece if is_emoji(piece) else f"⟨{piece}⟩"


def emoticons_in(entries: Iterable[str]) -> list[str]:
    """The entries that a tokenizer must be told of: neither emojis nor built-in emoticons."""
    tokens = dict.fromkeys(map(canonical, entries))
    return [token[1:-1] for token in tokens if token.startswith("⟨")]
