"""Whether a count of positive posts leans to a side, and what two such counts say together."""

from math import sqrt
from typing import Literal, TypedDict

from sswe.evaluation.statistics import Z

Side = Literal["positive", "negative", "neither", "unclear"]

MIN_POSTS = 30
MIN_POSTS_TO_OVERRULE = 100  # Posts with several seeds are not typical ones.


class Leaning(TypedDict):
    """`share` is the percentage of positives, between the ends of its Wilson interval."""

    posts: int
    share: float
    low: float
    high: float
    side: Side


def leaning(positive: int, posts: int, margin: float, odds: float = 1) -> Leaning:
    """To lean, a share must lie `margin` points from 50, once rescaled so that `odds` give 50."""
    if not posts:
        return Leaning(posts=0, share=50, low=0, high=100, side="unclear")
    centre = (positive + Z**2 / 2) / (posts + Z**2)
    reach = Z * sqrt(positive * (1 - positive / posts) + Z**2 / 4) / (posts + Z**2)
    share, low, high = (
        100 * p / (p + odds * (1 - p)) for p in (positive / posts, centre - reach, centre + reach)
    )
    side: Side = "unclear"
    if abs(share - 50) < margin:
        side = "neither" if high - low <= 2 * margin else "unclear"
    elif posts >= MIN_POSTS and not low <= 50 <= high:
        side = "positive" if share > 50 else "negative"
    return Leaning(posts=posts, share=share, low=low, high=high, side=side)


def overall(words: Leaning, company: Leaning) -> Side:
    """Company comes first, since words also tell casual talk from greetings and adverts."""
    thin = company["posts"] < MIN_POSTS_TO_OVERRULE and words["side"] in ("positive", "negative")
    if thin or company["side"] == "unclear":
        return words["side"]
    opposed = {words["side"], company["side"]} == {"positive", "negative"}
    return "neither" if opposed else company["side"]
