"""`sswe clean`: what the workflow makes of each post."""

import sys
from typing import Any

from pydantic_core import to_json

from sswe.formats.records import read_texts
from sswe.formats.source import Source
from sswe.text.seeds import Labeller
from sswe.workflow.settings import settings_for_run

NAMES = {1: "positive", 0: "negative"}


def print_cleaned(source: Source, overrides: dict[str, Any]) -> None:
    settings, _ = settings_for_run(overrides)
    labeller = Labeller(**settings.emojis.seeds)
    for batch in read_texts(source):
        tokens = labeller.tokenizer(batch.texts)
        posts = zip(tokens.to_lists(), labeller(tokens).tolist(), strict=True)
        lines = (to_json({"tokens": words, "label": NAMES.get(label)}) for words, label in posts)
        sys.stdout.buffer.write(b"".join(line + b"\n" for line in lines))
        sys.stdout.buffer.flush()
