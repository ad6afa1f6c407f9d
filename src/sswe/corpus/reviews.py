"""A file of rated reviews to the same cleaned form as a shard of posts."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from sswe.corpus.clean import write_cleaned
from sswe.errors import InputError
from sswe.formats.ratings import read_ratings
from sswe.formats.source import Source
from sswe.formats.tally import Tally
from sswe.text.labels import UNLABELLED
from sswe.text.tokenizer import Tokenizer
from sswe.text.tokens import Tokens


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
