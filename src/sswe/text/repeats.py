"""Preprocessing B."""

import re

from sswe.text.emojis import is_emoji

_RUN = re.compile(r"(\D)\1{2,}")


def cut_runs(word: str) -> str:
    """Three or more of a character become two. Digits, emojis and emoticons are spared."""
    return word if not _RUN.search(word) or is_emoji(word) else _RUN.sub(r"\1\1", word)
