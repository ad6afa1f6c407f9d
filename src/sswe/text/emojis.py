"""Which tokens are emojis, and the one form that each takes. Emoticons count as emojis."""

import re
from collections.abc import Iterable

from sswe.errors import InputError
from sswe.text.characters import (
    FLAG_LETTERS,
    JOINER,
    KEYCAP,
    PICTOGRAPHS,
    SELECTORS,
    SKIN_TONES,
    TAGS,
    normalise,
)
from sswe.text.emoticons import STYLES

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
_EMOJI_TOKEN = re.compile(EMOJI_TOKEN)
_SKIN_TONE = re.compile(f"(?<=.)[{SKIN_TONES}]")
_STYLE = re.compile("|".join(f"({style.form})" for style in STYLES.values()))
_STYLE_TOKENS = list(STYLES)


def is_emoji(token: str) -> bool:
    return _EMOJI_TOKEN.fullmatch(token) is not None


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
