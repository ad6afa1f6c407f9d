"""Characters that an export wrote as escapes or entities, put back."""

import re
import sys
from html.entities import html5

from sswe.text.characters import mend_surrogates

# Any text that `unescape` would change holds one of these.
SIGNS = r"""\\|&[#0-9A-Za-z]+;|<U\+|<[c-f][0-9a-f]><|^b['"]"""

_HEX = "[0-9A-Fa-f]"
_LITERAL = re.compile(r"""b(['"])(.*)\1\s*""", re.DOTALL)
_BYTES = re.compile(
    rf"(?:\\x{_HEX}{{2}})+|<[c-f][0-9a-f]>(?:<[89a-f][0-9a-f]>|<U\+00[89A-F]{_HEX}>)+"
)
_BYTE = re.compile(rf"{_HEX}{{2}}(?=>|\\|$)")
_CODE_POINT = re.compile(
    rf"<U\+({_HEX}{{4,8}})>|\\U({_HEX}{{8}})|\\u({_HEX}{{4}})|\\u\{{({_HEX}{{1,6}})\}}"
)
# Only with the semicolon, since browsers' leniency would read "this&not that" as "this¬ that".
_ENTITY = re.compile(rf"&(?:amp;)*(?:#(\d{{1,7}});|#[xX]({_HEX}{{1,6}});|(\w{{2,32}};))")
_LINE_BREAK = re.compile(r"\\[nr]")
_IN_LITERAL = re.compile(r"""\\(?:(['"\\])|[nrt])""")
_DOUBLED = re.compile(rf"\\\\(?=[xuU]{_HEX}{{2}})")


def _character(code: int) -> str:
    if 0x80 <= code < 0xA0:  # Web pages mean Windows-1252 by these.
        return bytes([code]).decode("cp1252", "replace")
    return chr(code) if code <= sys.maxunicode else "\ufffd"


def _bytes(match: re.Match[str]) -> str:
    data = bytes.fromhex("".join(_BYTE.findall(match[0])))
    try:
        return data.decode("utf-8", "surrogatepass")
    except UnicodeDecodeError:
        # Either Latin-1, as in the repr of a str, or UTF-8 that was cut short.
        whole = data.decode("utf-8", "ignore")
        return data.decode("latin-1") if not whole and min(data) >= 0xA0 else whole


def _code_point(match: re.Match[str]) -> str:
    return _character(int(match[match.lastindex or 0], 16))


def _entity(match: re.Match[str]) -> str:
    decimal, hexadecimal, name = match.groups()
    if name:
        return html5.get(name, f"&{name}")
    return _character(int(decimal) if decimal else int(hexadecimal, 16))


def unescape(text: str) -> str:
    if literal := _LITERAL.fullmatch(text):
        text = _IN_LITERAL.sub(lambda match: match[1] or " ", literal[2])
    if "\\" in text or "<" in text:
        text = _BYTES.sub(_bytes, _DOUBLED.sub(r"\\", text))
        text = _LINE_BREAK.sub(" ", _CODE_POINT.sub(_code_point, text))
    return mend_surrogates(_ENTITY.sub(_entity, text))
