"""Write a made-up corpus of the paper's size, to measure time and memory."""

import argparse
import csv
import gzip
from collections.abc import Iterator
from itertools import count, islice, product
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.random import Generator
from numpy.typing import NDArray

SHARDS = {"2018-04": 4_140_000, "2018-05": 3_890_000, "2018-06": 2_830_000}
GOLD = {"train": 1400, "test": 500}
LABELLED = 6_800_000 / sum(SHARDS.values())
MIXED = 0.03
RETWEETS = 0.2
CHUNK = 50_000

VOCABULARY = 1_000_000
ZIPF_EXPONENT = 1.25
ZIPF_SHIFT = 5
FUNCTION_WORDS = 100

# Indexed by polarity: 0 is negative, 1 positive.
LABELS = ("negative", "positive")
SEEDS = (
    (" 😢", " 😞", " 😡😡", " 😠", " 💔", " 👎", " 😩", " :(", " :'(", " &lt;/3"),
    (" 😊", " 😍😍", " ❤️", " 👍", " 😀", " 😁", " 🎉", " :)", " :D", " &lt;3"),
)
PUNCTUATION = {"": 0.895, ",": 0.04, ".": 0.04, " !": 0.012, " ?": 0.008, "...": 0.005}


def spellings() -> pa.StringArray:
    """List every word by rank, shortest first, and then all of them again with a capital."""
    onsets = ["d", "l", "p", "s", "m", "t", "v", "n", "ch", "br"]
    syllables = [onset + vowel for vowel in ["e", "a", "ou", "i", "é", "ai"] for onset in onsets]
    endless = ("".join(parts) for n in count(1) for parts in product(syllables, repeat=n))
    words = pa.array(islice(endless, VOCABULARY), pa.string())
    return pa.concat_arrays([words, pc.utf8_capitalize(words)])


def draw_ranks(rng: Generator, size: int) -> NDArray[np.int64]:
    """Sample the Zipf-Mandelbrot law by inverting its continuous form, which needs no search."""
    power = 1 - ZIPF_EXPONENT
    uniform = rng.uniform((VOCABULARY + ZIPF_SHIFT) ** power, ZIPF_SHIFT**power, size)
    return (uniform ** (1 / power) - ZIPF_SHIFT).astype(np.int64).clip(0, VOCABULARY - 1)


def concatenate(*columns: pa.StringArray | str) -> pa.StringArray:
    return pc.binary_join_element_wise(*columns, "")


def sentences(rng: Generator, words: pa.StringArray, polarity: NDArray[np.int64]) -> pa.StringArray:
    # Below four words, unrelated posts would often be duplicates by chance.
    lengths = 4 + rng.gamma(1.1, 13.5, len(polarity)).clip(max=56).astype(np.int64)
    offsets = np.concatenate([[0], lengths.cumsum()])
    ranks = draw_ranks(rng, offsets[-1])

    # Two words in ten are a pair of opposites. Trading one for the other keeps the frequencies.
    polar = np.flatnonzero((ranks >= FUNCTION_WORDS) & (ranks % 10 < 2))
    agreeing = polar[rng.random(len(polar)) < 0.7]
    ranks[agreeing] += polarity.repeat(lengths)[agreeing] - ranks[agreeing] % 2

    capital = rng.random(len(ranks)) < 0.06
    capital[offsets[:-1]] = rng.random(len(polarity)) < 0.7
    marks = rng.choice(len(PUNCTUATION), len(ranks), p=list(PUNCTUATION.values()))
    tokens = concatenate(
        words.take(ranks + capital * VOCABULARY), pc.take(list(PUNCTUATION), marks)
    )
    return pc.binary_join(pa.ListArray.from_arrays(offsets, tokens), " ")


def numbered(rng: Generator, size: int, before: str, after: str, share: float) -> pa.StringArray:
    """Give a random number between two strings in a share of the rows, and nothing elsewhere."""
    numbers = pa.array(rng.integers(10**7, size=size)).cast(pa.string())
    return pc.if_else(rng.random(size) < share, concatenate(before, numbers, after), "")


def originals(rng: Generator, words: pa.StringArray, size: int) -> pa.StringArray:
    polarity = rng.integers(2, size=size)
    kind = rng.uniform(0, 1 - RETWEETS, size)
    labelled, mixed = kind < LABELLED, (kind >= LABELLED) & (kind < LABELLED + MIXED)
    emojis = [
        pc.if_else(mixed | (labelled & (polarity == side)), rng.choice(seeds, size), "")
        for side, seeds in enumerate(SEEDS)
    ]
    return concatenate(
        numbered(rng, size, "@user", " ", share=0.1),
        sentences(rng, words, polarity),
        *emojis,
        numbered(rng, size, " https://example.test/", "", share=0.3),
    )


def shard(
    rng: Generator, words: pa.StringArray, popular: pa.StringArray, size: int
) -> Iterator[pa.StringArray]:
    """Yield chunks of posts, whose retweets repeat their own chunk or the `popular` posts."""
    for start in range(0, size, CHUNK):
        posts = min(CHUNK, size - start)
        repeats = int(posts * RETWEETS)
        fresh = originals(rng, words, posts - repeats)
        pool = pa.concat_arrays([fresh, popular])
        retweets = concatenate(
            numbered(rng, repeats, "RT @user", ": ", share=1),
            pool.take(rng.integers(len(pool), size=repeats)),
        )
        yield pa.concat_arrays([fresh, retweets]).take(rng.permutation(posts))


def write_shard(path: Path, chunks: Iterator[pa.StringArray]) -> None:
    with gzip.GzipFile(path, "wb", compresslevel=1, mtime=0) as file:
        for posts in chunks:
            # No post holds a character that JSON would escape.
            file.write("".join(concatenate('{"text": "', posts, '"}\n').to_pylist()).encode())


def write_gold(path: Path, rng: Generator, words: pa.StringArray, size: int) -> None:
    polarity = rng.integers(2, size=size)
    texts = sentences(rng, words, polarity).to_pylist()
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["text", "label"])
        writer.writerows((text, LABELS[side]) for text, side in zip(texts, polarity, strict=True))


def generate(folder: Path, scale: float) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(0)
    words = spellings()
    # Gold sets come first, so that they are the same at every scale.
    for name, size in GOLD.items():
        write_gold(folder / f"{name}.csv", rng, words, size)
    popular = originals(rng, words, 1 + int(5000 * scale))
    for name, size in SHARDS.items():
        write_shard(folder / f"{name}.jsonl.gz", shard(rng, words, popular, round(size * scale)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scale", type=float, default=1.0, help="share of the paper's posts")
    arguments = parser.parse_args()
    if not arguments.scale > 0:
        parser.error("--scale must be above 0")
    generate(arguments.folder, arguments.scale)
