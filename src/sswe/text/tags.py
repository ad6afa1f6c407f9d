"""HTML in a text. Only a whole tag with a known name is one, since "<" also draws and compares."""

import html
import re

_INLINE = (
    "a|abbr|b|big|cite|code|del|em|font|i|ins|kbd|mark|q|s|small|span|strike|strong|sub|sup|u|wbr"
)
_BLOCK = (
    "article|aside|audio|blockquote|body|br|button|caption|center|dd|details|div|dl|dt|figcaption"
    "|figure|footer|h[1-6]|head|header|hr|html|iframe|img|input|label|li|link|main|meta|nav|o:p|ol"
    "|p|path|picture|pre|section|source|summary|svg|table|tbody|td|th|thead|time|title|tr|ul|video"
)
# The first attribute has a value, which "if a<b and c>d" lacks.
_ATTRIBUTES = r"""(?:\s++[\w:-]++\s*+=(?:"[^"<]*+"|'[^'<]*+'|[^<>])*+)?\s*+/?"""
_TAG = (
    rf"(?i)</?(?:({_INLINE})|{_BLOCK}){_ATTRIBUTES}>"
    r"|<!--[^<]*?-->|<!doctype[^<>]*+>|<(script|style)\b[^<>]*+>[^<]*+</\2>"
)
_DRAWN_EMOJI = re.compile(r"""\balt=["']([^\w"']+|:\w+:)["']""")
# For Arrow. Any text with a tag holds this.
MAY_HOLD_TAG = "<[/!]?[A-Za-z-]"


def strip_tags(text: str) -> str:
    """Inline tags leave no space, since they stand inside words, links and mentions."""
    return re.sub(_TAG, _in_place_of, text)


def from_html(markup: str) -> str:
    return html.unescape(re.sub("\n+", "\n", strip_tags(markup))).strip()


def _in_place_of(tag: re.Match[str]) -> str:
    if drawn := _DRAWN_EMOJI.search(tag[0]):
        return drawn[1]
    return "" if tag[1] else "\n"
