"""A shard of posts or of rated reviews to tokens, labels and duplicate keys, in Parquet."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from sswe.errors import InputError
from sswe.formats.posts import read_posts
from sswe.formats.ratings import read_ratings
from sswe.formats.source import Source
from sswe.formats.tally import Tally
from sswe.progress import Progress
from sswe.text import columns
from sswe.text.keys import Keys
from sswe.text.seeds import MIXED, UNLABELLED, Labeller
from sswe.text.tokenizer import Tokenizer
from sswe.text.tokens import Tokens

# Larger batches repeat more of their words, and so clean faster. Each becomes one row group.
BATCH_POSTS = 100_000
BATCH_BYTES = 32 << 20

# Handing Parquet the batch's own dictionary spares it hashing every token again.
TOKENS = pa.list_(pa.dictionary(pa.int32(), pa.string()))
TOKENS_LEAF = "tokens.list.element"
SCHEMA = pa.schema(
    {"tokens": TOKENS, "label": pa.int8(), "key": pa.uint64(), "template": pa.uint64()}
)


def parquet_writer(path: Path, schema: pa.Schema) -> pq.ParquetWriter:
    """Without Arrow's schema in the file, readers see `tokens` as plain lists of strings."""
    return pq.ParquetWriter(
        path,
        schema,
        store_schema=False,
        use_dictionary=[TOKENS_LEAF, "label"],
        dictionary_pagesize_limit=BATCH_BYTES,
        write_statistics=False,
    )


def _batches(parts: Iterable[pa.Array]) -> Iterator[pa.Array]:
    """The same texts in full batches, whether they came from one file or from thousands."""
    held: list[pa.Array] = []
    posts = size = 0
    for part in parts:
        while len(part):
            head, part = part[: BATCH_POSTS - posts], part[BATCH_POSTS - posts :]
            held.append(head.cast(pa.string()))
            posts, size = posts + len(head), size + head.nbytes
            if posts == BATCH_POSTS or size >= BATCH_BYTES:
                yield pa.concat_arrays(held)
                held, posts, size = [], 0, 0
    if held:
        yield pa.concat_arrays(held)


def clean_shard(
    *,
    sources: list[Source],
    positive: list[str],
    negative: list[str],
    max_malformed: float,
    min_words: int,
    template_words: int,
    max_posts: int | None,
    cleaned: Path,
    counts: Path,
    rejects: Path,
) -> None:
    """Keeps every post of `min_words` or more, and stops reading once it has `max_posts`."""
    labeller = Labeller(positive, negative)
    tally = Tally(rejects, max_malformed)
    parts = (part for source in sources for part in read_posts(source, tally))
    labelled = ((tokens, labeller(tokens)) for tokens in map(labeller.tokenizer, _batches(parts)))
    write_cleaned(labelled, sources, tally, min_words, template_words, max_posts, cleaned, counts)


def write_cleaned(
    labelled: Iterable[tuple[Tokens, np.ndarray]],
    sources: list[Source],
    tally: Tally,
    min_words: int,
    template_words: int,
    max_posts: int | None,
    cleaned: Path,
    counts: Path,
) -> None:
    """`labelled` is read lazily, from `sources` and under `tally`."""
    progress = Progress("Cleaning", None)
    dropped: Counter[str] = Counter()
    kept = mixed = 0
    with tally, parquet_writer(cleaned, SCHEMA) as writer:
        for tokens, labels in labelled:
            keys = Keys(tokens)
            usable = keys.lengths >= min_words
            chosen = usable & (kept + np.cumsum(usable) <= (max_posts or np.inf))
            batch = [
                tokens.to_arrow(encoded=True),
                columns.from_numpy(labels, valid=labels >= 0),
                columns.from_numpy(keys()),
                columns.from_numpy(keys(template_words)),
            ]
            writer.write(pa.record_batch(batch, schema=SCHEMA).filter(columns.from_numpy(chosen)))
            dropped["too_short"] += int(np.sum(~usable))
            kept += int(chosen.sum())
            mixed += int(np.sum(labels[chosen] == MIXED))
            progress.advance(len(tokens))
            if kept == max_posts:
                break

    dropped.update(tally.counts)
    read = dropped.pop("read", 0)
    if kept == max_posts:
        dropped["max_posts"] = read - kept - dropped.total()
    dropped = +dropped
    if not kept:
        raise InputError(_nothing_usable(sources, read, dropped))
    summary = {"read": read, "dropped": dropped, "kept": kept, "mixed": mixed}
    counts.write_text(json.dumps(summary, indent=2) + "\n")


def _nothing_usable(sources: list[Source], read: int, dropped: Counter[str]) -> str:
    where = ", ".join(str(source.path) for source in sources[:3]) + ", ..." * (len(sources) > 3)
    reasons = "".join(f", {count:,} dropped as {reason}" for reason, count in dropped.items())
    return (
        f"{where}: no usable post ({read:,} read{reasons}). Check the text column, the language "
        "filter and cleaning.min_words, or take this file out of the settings."
    )


def clean_reviews(
    *,
    sources: list[Source],
    emoticons: list[str],
    stars: dict[str, float],
    max_malformed: float,
    min_words: int,
    template_words: int,
    max_posts: int | None,
    cleaned: Path,
    counts: Path,
    rejects: Path,
) -> None:
    """The stars label a review, whatever its emojis say. Middling reviews stay unlabelled."""
    tokenizer, tally = Tokenizer(emoticons), Tally(rejects, max_malformed)

    def labelled() -> Iterator[tuple[Tokens, np.ndarray]]:
        found: set[int] = set()
        for source in sources:
            for texts, ratings in read_ratings(source, tally):
                labels = star_labels(ratings, stars, source)
                found.update(np.unique(labels))
                yield tokenizer(texts), labels
        if found and not found >= {0, 1}:
            raise InputError(
                f"{sources[0].path} needs ratings of {stars['negative']:g} or less and ratings of "
                f"{stars['positive']:g} or more. For another scale set `stars`, as in "
                "{negative: 0, positive: 1, best: 1}. If the classes are in separate files, give "
                "those files one `name`."
            )

    write_cleaned(labelled(), sources, tally, min_words, template_words, max_posts, cleaned, counts)


def star_labels(ratings: np.ndarray, stars: dict[str, float], source: Source) -> np.ndarray:
    if (highest := ratings.max(initial=-np.inf)) > stars["best"]:
        raise InputError(
            f"{source.path} holds a rating of {highest:g}, above stars.best ({stars['best']:g}). "
            "Ratings out of 10 need `stars: {negative: 4, positive: 7, best: 10}`."
        )
    sides = [ratings >= stars["positive"], ratings <= stars["negative"]]
    return np.select(sides, [1, 0], UNLABELLED).astype(np.int8)
