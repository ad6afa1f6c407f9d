"""A shard of posts or of rated reviews to tokens, labels and duplicate keys, in Parquet."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from sswe.errors import InputError
from sswe.formats.posts import BATCH_BYTES, PostBatch, read_posts
from sswe.formats.source import Source
from sswe.formats.tally import Tally
from sswe.progress import Progress
from sswe.text import columns
from sswe.text.keys import Keys
from sswe.text.seeds import MIXED, UNLABELLED, Labeller
from sswe.text.tokenizer import Tokenizer
from sswe.text.tokens import Tokens

Labelled = Iterator[tuple[PostBatch, Tokens, np.ndarray]]

# Handing Parquet the batch's own dictionary spares it hashing every token again.
TOKENS = pa.list_(pa.dictionary(pa.int32(), pa.string()))
TOKENS_LEAF = "tokens.list.element"
ORIGIN = {"id": pa.string(), "time": pa.string(), "file": pa.string(), "line": pa.int64()}
SCHEMA = pa.schema(
    {"tokens": TOKENS, "label": pa.int8(), "key": pa.uint64(), "template": pa.uint64(), **ORIGIN}
)


def parquet_writer(path: Path, schema: pa.Schema) -> pq.ParquetWriter:
    """Without Arrow's schema in the file, readers see `tokens` as plain lists of strings."""
    return pq.ParquetWriter(
        path,
        schema,
        store_schema=False,
        use_dictionary=[TOKENS_LEAF, "label", "file"],
        dictionary_pagesize_limit=BATCH_BYTES,
        write_statistics=False,
    )


def clean_shard(
    *, sources: list[Source], positive: list[str], negative: list[str], **cleaning: Any
) -> None:
    """The seeds label a post. `cleaning` holds the settings and outputs of `_write`."""
    labeller = Labeller(positive, negative)

    def labelled(tally: Tally) -> Labelled:
        for posts in read_posts(sources, tally):
            tokens = labeller.tokenizer(posts.texts)
            yield posts, tokens, labeller(tokens)

    _write(labelled, sources, **cleaning)


def clean_reviews(
    *, sources: list[Source], emoticons: list[str], stars: dict[str, float], **cleaning: Any
) -> None:
    """The stars label a review, whatever its emojis say."""
    tokenizer = Tokenizer(emoticons)

    def labelled(tally: Tally) -> Labelled:
        found: set[int] = set()
        for reviews in read_posts(sources, tally, stars["worst"]):
            labels = star_labels(reviews, stars)
            found.update(np.unique(labels))
            yield reviews, tokenizer(reviews.texts), labels
        if found and not found >= {0, 1}:
            raise InputError(
                f"{sources[0].path} needs ratings of {stars['negative']:g} or less and ratings of "
                f"{stars['positive']:g} or more. For another scale set `stars`, as in "
                "{worst: 0, negative: 0, positive: 1, best: 1}. If the classes are in separate "
                "files, give those files one `name`."
            )

    _write(labelled, sources, **cleaning)


def star_labels(reviews: PostBatch, stars: dict[str, float]) -> np.ndarray:
    """A review with no rating is never read, so an unlabelled one always has a middling rating."""
    ratings = reviews.ratings
    if (highest := ratings.max()) > stars["best"]:
        raise InputError(
            f"{reviews.table['file'][ratings.argmax()]} holds a rating of {highest:g}, above "
            f"stars.best ({stars['best']:g}). Ratings out of 10 need "
            "`stars: {negative: 4, positive: 7, best: 10}`."
        )
    sides = [ratings >= stars["positive"], ratings <= stars["negative"]]
    return np.select(sides, [1, 0], UNLABELLED).astype(np.int8)


def _write(
    labelled: Callable[[Tally], Labelled],
    sources: list[Source],
    max_malformed: float,
    min_words: int,
    template_words: int,
    max_posts: int | None,
    cleaned: Path,
    counts: Path,
    rejects: Path,
) -> None:
    """Keeps every text of `min_words` or more, and stops reading once it has `max_posts`."""
    progress = Progress("Cleaning", None)
    dropped: Counter[str] = Counter()
    kept = mixed = 0
    with Tally(rejects, max_malformed) as tally, parquet_writer(cleaned, SCHEMA) as writer:
        for posts, tokens, labels in labelled(tally):
            keys = Keys(tokens)
            usable = keys.lengths >= min_words
            chosen = usable & (kept + np.cumsum(usable) <= (max_posts or np.inf))
            batch = [
                tokens.to_arrow(encoded=True),
                columns.from_numpy(labels, valid=labels >= 0),
                columns.from_numpy(keys.whole()),
                columns.from_numpy(keys.templates(template_words)),
                *(columns.whole(posts.table[name]) for name in ORIGIN),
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
        where = ", ".join(source.path for source in sources[:3]) + ", ..." * (len(sources) > 3)
        reasons = "".join(f", {count:,} dropped as {reason}" for reason, count in dropped.items())
        raise InputError(
            f"{where}: no usable post ({read:,} read{reasons}). Check the text column, the "
            "language filter and cleaning.min_words, or take this file out of the settings."
        )
    summary = {"read": read, "dropped": dropped, "kept": kept, "mixed": mixed}
    counts.write_text(json.dumps(summary, indent=2) + "\n")
