"""Classes of characters as pieces of regular expressions, and their normal form.

Ranges hold the characters themselves, not escapes, so that Python and Arrow read them alike.
"""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, groupby, starmap


def ranges(characters: Iterable[str]) -> str:
    """The inside of a character class. None of the characters may need an escape."""
    ordered = enumerate(sorted(set(characters)))
    runs = ([c for _, c in run] for _, run in groupby(ordered, lambda at: ord(at[1]) - at[0]))
    return "".join(f"{run[0]}-{run[-1]}" for run in runs)


JOINER = "\u200d"
KEYCAP = "\u20e3"
SELECTORS = "\ufe00-\ufe0f"
SKIN_TONES = "\U0001f3fb-\U0001f3ff"
FLAG_LETTERS = "\U0001f1e6-\U0001f1ff"
TAGS = "\U000e0020-\U000e007f"

# Whole blocks of symbols as well, for the likes of ♡ and for emojis newer than the inventory.
_BLOCKS = "\u2600-\u26ff\U0001f300-\U0001faff"
# The rest of the `emoji` package's inventory, which is slow to load. A test compares the two.
_OUTSIDE_BLOCKS = (
    "©®‼⁉™ℹ↔↕↖↗↘↙↩↪⌚⌛⌨⏏⏩⏪⏫⏬⏭⏮⏯⏰⏱⏲⏳⏸⏹⏺Ⓜ▪▫▶◀◻◼◽◾"
    "✂✅✈✉✊✋✌✍✏✒✔✖✝✡✨✳✴❄❇❌❎❓❔❕❗❣❤➕➖➗➡➰➿⤴⤵⬅⬆⬇⬛⬜⭐⭕〰〽㊗㊙"
    "🀄🃏🅰🅱🅾🅿🆎🆑🆒🆓🆔🆕🆖🆗🆘🆙🆚🈁🈂🈚🈯🈲🈳🈴🈵🈶🈷🈸🈹🈺🉐🉑"
)
PICTOGRAPHS = _BLOCKS + ranges(_OUTSIDE_BLOCKS)

IDEOGRAPHS_AND_KANA = "\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\U00020000-\U000323af"
# Thai, Lao, Tibetan, Myanmar and Khmer.
UNSPACED = "\u0e00-\u109f\u1780-\u17ff" + IDEOGRAPHS_AND_KANA
# Hangul's lone letters, which draw faces and laughter right after a word.
JAMO = "\u3131-\u3163"

# Thai and Lao "am" are letters by category, but belong to the grapheme before them.
_AM = "\u0e33\u0eb3"
# What lies between these holds no marks, but the likes of ideographs and cuneiform.
_WITH_MARKS = [(0x300, 0x3100), (0xA600, 0xAC00), (0xFB00, 0x12000), (0x13400, 0x13500)]
_WITH_MARKS += [(0x16100, 0x17000), (0x1BC00, 0x1F000)]
_MARKS = ranges(
    c
    for c in map(chr, chain(*starmap(range, _WITH_MARKS)))
    if unicodedata.category(c)[0] == "M" and c != KEYCAP
)
# The lookahead spares most characters the walk through the ranges.
MARK = rf"(?:(?![\x00-\u02ff])[{_MARKS}{_AM}])"
# A letter or digit of a script with spaces. ℹ is both a letter and an emoji.
LETTER = rf"[^\W_ℹ{UNSPACED}{JAMO}]"
# Those and their marks, roughly: Arrow takes longer to compile the exact classes than to clean a
# small batch.
ALPHANUMERIC = "0-9A-Za-z\u00c0-\u05ff\u0620-\u0dff\u1100-\u11ff\u1e00-\u1fff\uac00-\ud7a3"

_APOSTROPHES = "’‘ʼ´`＇"
# Soft hyphen, Arabic stretching, direction marks, fillers, and joiners that only shape letters.
_INVISIBLE = re.compile(
    "[\u00ad\u0640\u061c\u180b-\u180e\u200c-\u200f\u202a-\u202e\u2060-\u2069\u3164\ufeff"
    f"{SELECTORS}\U000e0100-\U000e01ef](?<!{JOINER}(?=[{PICTOGRAPHS}]))"
)
# NFKC would turn these into letters (™), into other letters, or into a space and an accent.
_SPARED = "".join(c for c in _OUTSIDE_BLOCKS if not unicodedata.is_normalized("NFKC", c))
# Cutting at line breaks too lets most parts pass NFKC's quick check.
_PARTS = re.compile(f"([\n{ranges(_SPARED)}{JAMO}{_AM}¨¯¸˘-˝‾゛゜￣])")
_SLICE_LENGTH = 1000
_SLICES = f".{{1,{_SLICE_LENGTH}}}{MARK}{{0,30}}"


def _nfkc(text: str) -> str:
    if len(text) <= _SLICE_LENGTH:
        return unicodedata.normalize("NFKC", text)
    # Python sorts a run of marks in quadratic time.
    return "".join(unicodedata.normalize("NFKC", part) for part in re.findall(_SLICES, text))


def normalise(text: str) -> str:
    """One spelling for what reads the same: accents, apostrophes, widths and fancy letters."""
    for apostrophe in _APOSTROPHES:
        text = text.replace(apostrophe, "'")
    parts = _PARTS.split(_INVISIBLE.sub("", text))
    parts[::2] = map(_nfkc, parts[::2])
    return "".join(parts)


def lower(text: str) -> str:
    """Lower case, in which İ is a plain i, not an i with a second dot."""
    return text.lower().replace("i\u0307", "i")


def mend_surrogates(text: str) -> str:
    """Pairs of surrogates joined, and lone ones replaced."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
