"""What platforms and exports add to a text: escapes, links, mentions, the stub of a cut."""

import re
import sys
from html.entities import html5

import pyarrow as pa
import pyarrow.compute as pc

from sswe.text import columns
from sswe.text.characters import (
    IDEOGRAPHS_AND_KANA,
    JOINER,
    KEYCAP,
    LETTER,
    MARK,
    PICTOGRAPHS,
    mend_surrogates,
)
from sswe.text.emojis import GAP

# Any text that `unescape` would change holds one of these.
_ESCAPED = r"""\\|&[#0-9A-Za-z]+;|<U\+|<[c-f][0-9a-f]><|^b['"]"""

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
        text = _CODE_POINT.sub(lambda match: _character(int(match[match.lastindex or 0], 16)), text)
        text = _LINE_BREAK.sub(" ", text)
    return mend_surrogates(_ENTITY.sub(_entity, text))


# Letters and marks of the scripts with spaces, roughly: Arrow takes longer to compile the exact
# classes than to clean a small batch.
_ALPHANUMERIC = "0-9A-Za-z\u00c0-\u05ff\u0620-\u0dff\u1100-\u11ff\u1e00-\u1fff\uac00-\ud7a3"
_IN_LINK = f"[!#-'*-;=?-~{_ALPHANUMERIC}]"
# A link ends in neither punctuation nor an emoticon, but may hold brackets.
_PATH = rf"(?:{_IN_LINK}*(?:[/={_ALPHANUMERIC}]|\({_IN_LINK}*\)))*"
_HOST = r"(?:[a-z0-9-]+\.)+"
_LINK = (
    rf"(?:(?i:https?|ftp):/+|\b(?i:www)\.[0-9A-Za-z]|\b{_HOST}[a-z]{{2,6}}/[0-9A-Za-z]){_PATH}"
    rf"(?:{_IN_LINK}*…)?"
    r"|https?:…?|\b(?:htt?|https?)…"
)
# With the server of a federated name, or the domain that is a name.
_NAME = (
    rf"_*[{_ALPHANUMERIC}][_{_ALPHANUMERIC}]*(?:@{_HOST}[a-z]+|\.{_HOST}[a-z]+|\.(?:com|org)\b)?"
)
_MENTION = rf"[@＠](?:{_NAME}|[{IDEOGRAPHS_AND_KANA}]+)(?::(?:\s|$))?"

# A space that an export put inside an emoji.
_SPLIT_EMOJI = re.compile(
    f" (?:(?=[\ufe0f{JOINER}])(?<=[{PICTOGRAPHS}\ufe0f] )"
    f"|(?<= {JOINER} )(?=[{PICTOGRAPHS}])"
    f"|(?=\ufe0f? ?{KEYCAP}))"
)
# A word, a mention or a link would take its digit.
_KEYCAP = re.compile(f"([0-9#*]\ufe0f?{KEYCAP})")
_FINAL_LINK = re.compile(r"\s*https?\S*\s*")
# Read backwards from the "…". Half a link is left to the rule for links.
_STUB = re.compile(rf"(?!\S*/:s?ptth)(?:{LETTER}|{MARK}|['’])*+[@#&]?")
_NEEDS_REPAIR = f"{_ESCAPED}|…|{KEYCAP}| [\ufe0f{JOINER}]"


def _without_stub(text: str) -> str:
    """A cut post ends in half a word and "…", and is a retweet or links to the rest."""
    head, ellipsis, tail = text.rpartition("…")
    cut = _FINAL_LINK.fullmatch(tail) if tail.strip() else text.startswith(("RT ", "rt "))
    stub = _STUB.match(head[::-1]) if ellipsis and cut else None
    return head[: len(head) - stub.end()] if stub else text


def _repair(text: str) -> str:
    text = _SPLIT_EMOJI.sub("", unescape(text))
    return _without_stub(_KEYCAP.sub(r" \1", text) if KEYCAP in text else text)


def strip_markup(texts: pa.Array) -> pa.Array:
    texts = columns.rewrite(
        texts, _NEEDS_REPAIR, lambda found: columns.from_strings(map(_repair, found.to_pylist()))
    )
    return pc.replace_substring_regex(texts, f"{_LINK}|{_MENTION}", GAP)
