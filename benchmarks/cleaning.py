"""Cleaning and labelling, file to Parquet: `clean_shard` beside a plain loop with `re` and `emoji`.

Usage: python benchmarks/cleaning.py POSTS_FILE   (JSON Lines with a `text` field, plain or .gz)
"""

import argparse
import gzip
import hashlib
import html
import json
import re
import tempfile
import time
import unicodedata
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import emoji
import pyarrow as pa
import pyarrow.parquet as pq

from sswe.corpus.clean import clean_shard
from sswe.formats.source import Source

POSITIVE = [*"😊☺😀😃😄😁🙂😍🥰😘❤♥💕💖👍👏🎉🥳", ":)", ":D", ";)", "<3", "^^"]
NEGATIVE = [*"😢😞😔😟☹🙁😕😣😖😫😩😠😡🤬😤😒💔👎🤢🤮", ":(", ":'(", ":/", "</3"]
TEMPLATE_WORDS = 6

MARKUP = re.compile(r"\bRT\b|@\w+:?|(?:\b\w*… )?https?://\S+|\bwww\.\S+")
MODIFIERS = re.compile("[\ufe0f\U0001f3fb-\U0001f3ff]")
TOKEN = re.compile(r"(\w+'?)|([:;]'?-?(?:\)+|[(/DP]+(?!\w))|</?3(?!\d)|\^\^)|([.!?]+|[^\s#])")
PLAIN_FORM = re.compile(r"-|(.)(?=\1)(?<!\^)")
DIGITS = re.compile(r"\d+")


def _key(words: list[str]) -> int:
    digest = hashlib.blake2b(DIGITS.sub("0", " ".join(words)).encode(), digest_size=8).digest()
    return int.from_bytes(digest)


def _plain_rows(lines: Iterator[str]) -> Iterator[tuple[list[str], int | None, int, int]]:
    """The same job with fewer rules. `emoji` is slow, so it is spared texts that are ASCII."""
    positive, negative = set(POSITIVE), set(NEGATIVE)
    for line in lines:
        text = unicodedata.normalize("NFC", html.unescape(json.loads(line)["text"]))
        text = MARKUP.sub(" ", text).replace("’", "'")
        tokens, words, start = [], [], 0
        found = [] if text.isascii() else emoji.emoji_list(text)
        for match in [*found, {"match_start": len(text), "match_end": None, "emoji": ""}]:
            for word, emoticon, other in TOKEN.findall(text, start, match["match_start"]):
                if word:
                    words.append(word := word.lower())
                tokens.append(word or other or PLAIN_FORM.sub("", emoticon))
            if match["emoji"]:
                tokens.append(MODIFIERS.sub("", match["emoji"]))
            start = match["match_end"]
        if words:
            good, bad = not positive.isdisjoint(tokens), not negative.isdisjoint(tokens)
            label = int(good) if good != bad else None
            yield tokens, label, _key(words), _key(words[:TEMPLATE_WORDS])


def _peer(posts: Path, folder: Path) -> None:
    schema = pa.schema(
        {
            "tokens": pa.list_(pa.string()),
            "label": pa.int8(),
            "key": pa.uint64(),
            "template": pa.uint64(),
        }
    )
    opener = gzip.open if posts.suffix == ".gz" else open
    with (
        opener(posts, "rt", encoding="utf-8") as lines,
        pq.ParquetWriter(folder / "peer.parquet", schema) as writer,
    ):
        rows = _plain_rows(lines)
        while batch := list(islice(rows, 10_000)):
            writer.write_table(pa.table(list(zip(*batch, strict=True)), schema=schema))


def _sswe(posts: Path, folder: Path) -> None:
    clean_shard(
        sources=[Source(path=str(posts))],
        positive=POSITIVE,
        negative=NEGATIVE,
        max_malformed=0.01,
        min_words=1,
        template_words=TEMPLATE_WORDS,
        max_posts=None,
        cleaned=folder / "sswe.parquet",
        counts=folder / "counts.json",
        rejects=folder / "rejects.jsonl",
    )


def measure(posts: Path) -> dict[str, float]:
    """Posts per CPU-second, on one thread."""
    pa.set_cpu_count(1)
    pa.array([0])  # Imports pandas, which would otherwise be charged to the peer.
    seconds = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, job in {"sswe": _sswe, "peer": _peer}.items():
            started = time.process_time()
            job(posts, Path(folder))
            seconds[name] = time.process_time() - started
        read = json.loads(Path(folder, "counts.json").read_text())["read"]
    return {name: read / spent for name, spent in seconds.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("posts", type=Path)
    rates = measure(parser.parse_args().posts)
    for name, rate in rates.items():
        print(f"{name}: {rate:,.0f} posts per CPU-second")
    print(f"ratio: {rates['sswe'] / rates['peer']:.1f}")
