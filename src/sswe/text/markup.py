"""What platforms and exports add to a text: escapes, tags, links, mentions, the stub of a cut.

Most texts need few of these patterns, so `re` compiles each when it is first used.
"""

import re
import sys
from html.entities import html5
from typing import Any

from sswe.text import columns
from sswe.text.characters import (
    ALPHANUMERIC,
    IDEOGRAPHS_AND_KANA,
    JOINER,
    KEYCAP,
    LETTER,
    MARK,
    PICTOGRAPHS,
    mend_surrogates,
)
from sswe.text.columns import Strings, each
from sswe.text.emojis import GAP
from sswe.text.lookalikes import MAY_HOLD_LOOKALIKE, part_lookalikes
from sswe.text.personal import MAY_HOLD_ADDRESS, MAY_HOLD_NUMBER, mask_addresses, mask_numbers
from sswe.text.tags import MAY_HOLD_TAG, strip_tags

# Any text that `unescape` would change holds one of these.
_ESCAPED = r"""\\|&[#0-9A-Za-z]+;|<U\+|<[c-f][0-9a-f]><|^b['"]"""

_HEX = "[0-9A-Fa-f]"
_LITERAL = r"""(?s)b(['"])(.*)\1\s*"""
_BYTES = rf"(?:\\x{_HEX}{{2}})+|<[c-f][0-9a-f]>(?:<[89a-f][0-9a-f]>|<U\+00[89A-F]{_HEX}>)+"
_BYTE = rf"{_HEX}{{2}}(?=>|\\|$)"
_CODE_POINT = rf"<U\+({_HEX}{{4,8}})>|\\U({_HEX}{{8}})|\\u({_HEX}{{4}})|\\u\{{({_HEX}{{1,6}})\}}"
# Only with the semicolon, since browsers' leniency would read "this&not that" as "this¬ that".
_ENTITY = rf"&(?:amp;)*(?:#(\d{{1,7}});|#[xX]({_HEX}{{1,6}});|(\w{{2,32}};))"
_LINE_BREAK = r"\\[nr]"
_IN_LITERAL = r"""\\(?:(['"\\])|[nrt])"""
_DOUBLED = rf"\\\\(?=[xuU]{_HEX}{{2}})"


def _character(code: int) -> str:
    if 0x80 <= code < 0xA0:  # Web pages mean Windows-1252 by these.
        return bytes([code]).decode("cp1252", "replace")
    return chr(code) if code <= sys.maxunicode else "\ufffd"


def _bytes(match: re.Match[str]) -> str:
    data = bytes.fromhex("".join(re.findall(_BYTE, match[0])))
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
    if literal := re.fullmatch(_LITERAL, text):
        text = re.sub(_IN_LITERAL, lambda match: match[1] or " ", literal[2])
    if "\\" in text or "<" in text:
        text = re.sub(_BYTES, _bytes, re.sub(_DOUBLED, r"\\", text))
        text = re.sub(_CODE_POINT, lambda at: _character(int(at[at.lastindex or 0], 16)), text)
        text = re.sub(_LINE_BREAK, " ", text)
    return mend_surrogates(re.sub(_ENTITY, _entity, text))


_IN_LINK = f"[!#-'*-;=?-~{ALPHANUMERIC}]"
# A link ends in neither punctuation nor an emoticon, but may hold brackets.
_PATH = rf"(?:{_IN_LINK}*(?:[/={ALPHANUMERIC}]|\({_IN_LINK}*\)))*"
_HOST = r"(?:[a-z0-9-]+\.)+"
_DOMAINS = (
    "com|org|net|edu|gov|info|app|news|social|am|ar|at|au|be|br|ca|cc|ch|cn|co|cz|de|dk|ee|es|eu"
    "|fi|fm|fr|gd|gg|gl|gr|id|ie|in|io|it|jp|kr|li|ly|me|ms|mx|ng|nl|no|nz|pl|pt|ru|se|st|th|to|tr"
    "|tt|tv|uk|us|ws|za"
)
# Without a scheme, a common domain or a code for a path tells a link from "déçu.prix/qualité".
_BARE = rf"\b{_HOST}(?:(?:{_DOMAINS})/[@0-9A-Za-z]|[a-z]{{2,6}}/\d*[A-Za-z]+[\dA-Z/])"
_LINK = (
    r"https?://t\.co/\w+(?::/+[\w./]*)?…?"
    rf"|(?:(?i:https?|ftp):/+|\b(?i:www)\.[0-9A-Za-z]|{_BARE}){_PATH}(?:{_IN_LINK}*…|\.\.\.)?"
    r"|https?:…?|\b(?:htt?|https?)…"
)
# Scrapers glue these to the word before, which would pass for a part of the host.
_GLUED = (
    r"(?:pic\.(?:twitter|x)\.com|bit\.ly|buff\.ly|youtu\.be|goo\.gl|dlvr\.it|tinyurl\.com|fb\.me)/"
    rf"|www\.[a-z0-9-]{{2,63}}\.(?:{_DOMAINS})\b"
)
LINK_START = rf"(?i:https?|ftp)[:…]|\bhtt?…|\b(?i:www)\.|{_BARE}|{_GLUED}"
_SITES = r"(?:twitter|instagram|facebook|youtube)\.com/"
_GLUED_LINK = rf"(://\S*|(?<![\w.])(?:{_GLUED}))|({_GLUED}|(?<=\w){_SITES})"

_LATIN = "0-9A-Za-z\u00c0-\u024f\u0300-\u036f\u1e00-\u1eff"
_HANDLE = f"[_{_LATIN}]"
# A Latin name ends where another script starts. After a dot, a capital starts a sentence, unless
# the name began with one.
_NAME = (
    rf"(?:[A-Z]{_HANDLE}*(?:[.-]{_HANDLE}+)*"
    rf"|_*[{_LATIN}]{_HANDLE}*(?:(?:-{_HANDLE}|\.[_0-9a-zß-ÿ]){_HANDLE}*)*"
    rf"|_*[{ALPHANUMERIC}][_{ALPHANUMERIC}]*)(?:@{_HOST}[a-z]+|#\d{{4}}\b)?"
)
# Without spaces, only a short run in one script, or a colon, shows where a name ends.
_UNSPACED_NAME = (
    rf"[{IDEOGRAPHS_AND_KANA}]{{1,15}}[:：](?:\s|$)"
    r"|(?:[々㐀-鿿]{1,6}|[぀-ヿ]{1,6})(?:[\s　：]|$)"
)
_MENTION = (
    rf"[@＠](?:{_NAME}(?::(?:\s|$))?|{_UNSPACED_NAME})"
    r"|<(?:@[!&]?|#)\w+(?:\|[^<>]*)?>|(?:^|\s)/?u/[\w-]{3,}"  # Discord and Slack; Reddit.
)
# The group passes over links, handles in a row, and "RT@a".
_INNER_AT = rf"(://\S*|(?:\bRT|(?<![{ALPHANUMERIC}])|(?<=\d))[@＠][{ALPHANUMERIC}_.@-]*)|[@＠]"
# Slack's and Markdown's. The label stays.
_LABELLED_LINK = (
    r"<(?:https?|ftp)://[^\s<>|]++(?:\|([^<>]*+))?>"
    r"|(?:(?<!\S)!)?\[([^][]*+)\]\((?:https?|ftp)://(?:[^\s()]|\([^\s()]*+\))++"
    r'(?: "[^"]*+")?\)'
)
_DISCORD_EMOJI = r"<a?(:\w+:)\d+>"

# A space that an export put inside an emoji.
_SPLIT_EMOJI = (
    f" (?:(?=[\ufe0f{JOINER}])(?<=[{PICTOGRAPHS}\ufe0f] )"
    f"|(?<= {JOINER} )(?=[{PICTOGRAPHS}])"
    f"|(?=\ufe0f? ?{KEYCAP}))"
)
# A word, a mention or a link would take its digit.
_KEYCAP = f"([0-9#*]\ufe0f?{KEYCAP})"
_FINAL_LINK = r"\s*https?\S*\s*"
# Read backwards from the "…". Half a link is left to the rule for links.
_STUB = rf"(?!\S*/:s?ptth)(?:{LETTER}|{MARK}|['’])*+[@#&]?"
# Posts are cut at 140 or 280 characters, give or take links and replaced handles.
_CUT_LENGTHS = {*range(100, 151), *range(260, 321)}
_NEEDS_REPAIR = f"{_ESCAPED}|…|{KEYCAP}| [\ufe0f{JOINER}]"
_NEEDS_PARTING = (
    rf"{MAY_HOLD_TAG}|<:|\]\([a-z]+://|{MAY_HOLD_LOOKALIKE}|{MAY_HOLD_ADDRESS}"
    rf"|[^\s/](?:{_GLUED})|[^\s/.]{_SITES}"
)


def _without_stub(text: str) -> str:
    """A cut post ends in half a word and "…", and is a retweet or links to the rest."""
    head, ellipsis, tail = text.rpartition("…")
    cut = re.fullmatch(_FINAL_LINK, tail) if tail.strip() else text.startswith(("RT ", "rt "))
    stub = re.match(_STUB, head[::-1]) if ellipsis and cut and len(text) in _CUT_LENGTHS else None
    return head[: len(head) - stub.end()] if stub else text


def _repair(text: str) -> str:
    text = re.sub(_SPLIT_EMOJI, "", unescape(text))
    return _without_stub(re.sub(_KEYCAP, r" \1", text) if KEYCAP in text else text)


def _part(text: str) -> str:
    """Sets apart what the rules for links, mentions and emoticons would take by mistake."""
    text = re.sub(_LABELLED_LINK, r" \1\2 ", text)
    text = strip_tags(re.sub(_DISCORD_EMOJI, r" \1 ", text))
    (text,) = columns.rewrite([text], MAY_HOLD_ADDRESS, each(mask_addresses))
    text = part_lookalikes(text)
    text = re.sub(_GLUED_LINK, lambda match: match[1] or f" {match[2]}", text)
    return re.sub(_INNER_AT, lambda match: match[1] or "@ ", text)


def _with_care(texts: Strings) -> Strings:
    texts = columns.rewrite(columns.to_list(texts), _NEEDS_REPAIR, each(_repair))
    return columns.rewrite(texts, _NEEDS_PARTING, each(_part))


def strip_markup(texts: Strings) -> Any:
    """Searches find the few texts that need more than Arrow can do. A list gives a list."""
    texts = columns.rewrite(texts, f"{_NEEDS_REPAIR}|{_NEEDS_PARTING}", _with_care)
    texts = columns.replace(texts, f"{_LINK}|{_MENTION}", GAP)
    # Last, since most long numbers are in links and handles.
    return columns.rewrite(texts, MAY_HOLD_NUMBER, each(mask_numbers))
