"""What platforms and exports add to a text: escapes, links, mentions, the stub of a cut."""

import re
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from sswe.text import columns, escapes
from sswe.text.characters import IDEOGRAPHS_AND_KANA, JOINER, KEYCAP, LETTER, MARK, PICTOGRAPHS
from sswe.text.emoticons import GAP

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
_NEEDS_REPAIR = f"{escapes.SIGNS}|…|{KEYCAP}| [\ufe0f{JOINER}]"


def _without_stub(text: str) -> str:
    """A cut post ends in half a word and "…", and is a retweet or links to the rest."""
    head, ellipsis, tail = text.rpartition("…")
    cut = _FINAL_LINK.fullmatch(tail) if tail.strip() else text.startswith(("RT ", "rt "))
    stub = _STUB.match(head[::-1]) if ellipsis and cut else None
    return head[: len(head) - stub.end()] if stub else text


def _repair(text: str) -> str:
    text = _SPLIT_EMOJI.sub("", escapes.unescape(text))
    return _without_stub(_KEYCAP.sub(r" \1", text) if KEYCAP in text else text)


def strip_markup(texts: pa.Array) -> pa.Array:
    texts = columns.rewrite(texts, _NEEDS_REPAIR, partial(columns.each, _repair))
    return pc.replace_substring_regex(texts, f"{_LINK}|{_MENTION}", GAP)
