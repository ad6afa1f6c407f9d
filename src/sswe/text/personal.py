"""E-mail addresses and long numbers, such as those of phones and cards, and their placeholders."""

import re

from sswe.text.characters import ALPHANUMERIC, KEYCAP
from sswe.text.tags import from_html

EMAIL, NUMBER = "<email>", "<number>"
MIN_DIGITS = 7

_UNSEEN = "\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
_AT = rf"(?:[{_UNSEEN}]?[@＠﹫]|%40|\s?[(\[{{](?i:at|@|arobase|arroba)[)\]}}]\s?)"
_LOOSE_AT = r"(?:\s?@\s?|\s(?i:at)\s)"
_SAID_DOT = r"(?:\s?[(\[{](?i:dot|point|punto|\.)[)\]}]\s?|\s(?i:dot)\s)"
_PROVIDER = "(?i:gmail|hotmail|yahoo|outlook|icloud|protonmail|aol|gmx|yandex)"
_NAME = f"[{ALPHANUMERIC}_+-]"
_WITHIN = r"(?:['’.]|%(?!40)|\\(?=_))"  # Markdown escapes an underscore.
_LABEL = f"[{ALPHANUMERIC}-]"
_DOMAIN = rf"(?:{_LABEL}++(?:[.．]|{_SAID_DOT})){{1,8}}(?:[A-Za-z]{{2,}}|рф)"
# With one letter for a host it is likelier "tod@s.Hola". "Deals @ shop.com" is no address either,
# so a loose "@" needs a second sign, in the host or in the name.
_HOST = (
    rf"{_AT}(?!\w\.(?!(?:com|org|net|[a-z]{{2}})(?![a-z]))){_DOMAIN}"
    rf"|{_AT}{_PROVIDER}(?:\W\s?com)?(?![a-z])"
    rf"|{_LOOSE_AT}(?={_PROVIDER}\.|{_LABEL}++{_SAID_DOT}){_DOMAIN}"
)
# After an "@" it is a federated handle.
_ADDRESS = (
    rf"(?<![@＠])(?<!{_NAME})(?<!{_NAME}{_WITHIN})(?:{_NAME}++(?:{_WITHIN}{_NAME}++)*+(?:{_HOST})"
    rf"|(?!\d){_LABEL}++(?:[._]{_LABEL}++)++\s?@\s{_DOMAIN})"
)

_SPACES = f" \t\u00a0\u2000-\u200a\u202f\u3000{_UNSEEN}"
_MARKS = "\u2010-\u2015\u2212．－ー・·•*_./-"
_BETWEEN = f"[{_SPACES}{_MARKS}]"
_GAP = rf"[{_SPACES}]{{0,2}}+(?:--|[{_MARKS}]|[(（]|[)）](?: ?-)?)?[{_SPACES}]{{0,2}}+"
_DIGIT = r"[\d⓪①-⑨]"
_DIGITS = rf"(?:{_DIGIT}(?!\ufe0f?{KEYCAP}))++"
_YEAR = r"(?:19|20)\d\d"
_HARMLESS = (
    r"</?3+(?!\d)|\B:3(?!\d)"
    rf"|(?:\d\d?[./-]\d\d?[./-]{_YEAR}|{_YEAR}[./-]\d\d?[./-]\d\d?|\d\d?/\d\d?/\d\d)(?![./-]?\d)"
    rf"|(?:{_YEAR}{_GAP}{_YEAR}|[1-9]\d{{0,2}}(?:{_BETWEEN}?000)++)(?!{_BETWEEN}?\d)"
)
_NUMBER = rf"{_HARMLESS}|((?:\+|[(（](?=\+?\d{{1,4}}[)）])\+?)?{_DIGITS}(?:{_GAP}{_DIGITS})*+)"
# Arrow is slow to compile those of every script.
_DIGIT_BLOCKS = "0-9٠-٩۰-۹०-९০-৯੦-੯૦-૯୦-୯௦-௯౦-౯೦-೯൦-൯๐-๙໐-໙၀-၉០-៩⓪①-⑨０-９𝟎-𝟿"
# For Arrow. Any text with an address holds the first, and any with a long number the second.
MAY_HOLD_ADDRESS = rf"[^\s.(]{_AT}|{_LOOSE_AT}(?:{_PROVIDER}\.|[\w-]+{_SAID_DOT})|@\s[\w-]+\.\w"
MAY_HOLD_NUMBER = rf"(?:[{_DIGIT_BLOCKS}][()（）{_SPACES}{_MARKS}]*){{{MIN_DIGITS}}}"


def mask(text: str) -> str:
    """The text as a page may quote it. Its tokens have the same placeholders.

    One that holds something to mask loses its HTML, since a tag or an entity may lie inside that.
    """
    masked = mask_numbers(mask_addresses(plain := from_html(text)))
    return mask_numbers(mask_addresses(text)) if masked == plain else masked


def mask_addresses(text: str) -> str:
    return re.sub(_ADDRESS, EMAIL, text)


def mask_numbers(text: str) -> str:
    return re.sub(_NUMBER, lambda match: NUMBER if _identifies(match[1] or "") else match[0], text)


def _identifies(number: str) -> bool:
    """Not one digit repeated, which is laughter in Thai, nor a few scores, as in "6-4 6-3 7-6"."""
    groups = re.findall(f"{_DIGIT}+", number)
    digits = "".join(groups)
    scores = len(digits) < MIN_DIGITS + 2 and sum(len(group) == 1 for group in groups) > 1
    return len(digits) >= MIN_DIGITS and len(set(digits)) > 1 and not scores
