"""E-mail addresses and long numbers, such as those of phones and cards, and their placeholders."""

import re

from sswe.text.characters import ALPHANUMERIC, KEYCAP

EMAIL, NUMBER = "<email>", "<number>"
MIN_DIGITS = 7

_AT = r"(?:[@＠]|\s?[(\[]at[)\]]\s?)"
_NAME = f"[{ALPHANUMERIC}_%+-]"
_LABEL = f"[{ALPHANUMERIC}-]"
# After an "@" it is a federated handle. With one letter for a host it is likelier "tod@s.Hola".
_ADDRESS = re.compile(
    rf"(?<![@＠])(?<!{_NAME})(?<!{_NAME}['.]){_NAME}++(?:['.]{_NAME}++)*+{_AT}"
    rf"(?!\w\.(?!(?:com|org|net|[a-z]{{2}})(?![a-z])))(?:{_LABEL}++\.){{1,8}}[A-Za-z]{{2,}}"
)

_BETWEEN = "[ \u00a0\u2009\u202f\u2010-\u2015\u2212．－ー./-]"
_DIGITS = rf"(?:\d(?!\ufe0f?{KEYCAP}))++"
_YEAR = r"(?:19|20)\d\d"
_HARMLESS = (
    r"</?3+(?!\d)|\B:3(?!\d)"
    rf"|(?:\d\d?[./-]\d\d?[./-]{_YEAR}|{_YEAR}[./-]\d\d?[./-]\d\d?|\d\d?/\d\d?/\d\d)(?![./-]?\d)"
    rf"|(?:{_YEAR} ?[/–-]? ?{_YEAR}|[1-9]\d{{0,2}}(?:{_BETWEEN}?000)++)(?!{_BETWEEN}?\d)"
)
_NUMBER = re.compile(
    rf"{_HARMLESS}|((?:\+|\((?=\+?\d{{1,4}}\))\+?)?{_DIGITS}"
    rf"(?:(?: - | ?\(|\) ?-?|{_BETWEEN} ?){_DIGITS})*+)"
)
_DIGIT_BLOCKS = "0-9٠-٩۰-۹०-९০-৯๐-๙０-９𝟎-𝟿"  # Arrow is slow to compile those of every script.
# For Arrow. Any text with an address holds the first, and any with a long number the second.
MAY_HOLD_ADDRESS = rf"[^\s.(]{_AT}"
MAY_HOLD_NUMBER = rf"(?:[{_DIGIT_BLOCKS}](?:{_BETWEEN}|[()])*){{{MIN_DIGITS}}}"


def mask(text: str) -> str:
    """The text as a page may quote it. Its tokens have the same placeholders."""
    return mask_numbers(mask_addresses(text))


def mask_addresses(text: str) -> str:
    return _ADDRESS.sub(EMAIL, text)


def mask_numbers(text: str) -> str:
    return _NUMBER.sub(lambda match: NUMBER if _identifies(match[1] or "") else match[0], text)


def _identifies(number: str) -> bool:
    """Not one digit repeated, which is laughter in Thai, nor a few scores, as in "6-4 6-3 7-6"."""
    groups = re.findall(r"\d+", number)
    digits = "".join(groups)
    scores = len(digits) < MIN_DIGITS + 2 and sum(len(group) == 1 for group in groups) > 1
    return len(digits) >= MIN_DIGITS and len(set(digits)) > 1 and not scores
