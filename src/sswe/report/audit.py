"""What the figures behind the emojis' valences say of the two lists of seeds."""

from statistics import median
from typing import Any

from sswe.labels.leaning import AMBIGUOUS

Emoji = dict[str, Any]

SIDES = {1: "positive", 0: "negative"}
UNLISTED = 60
NEARLY = 2 / 3  # How near a candidate must come to its side's median seed.
MIN_POSTS = 30
MIN_POSTS_TO_OVERRULE = 100  # Posts with several seeds are not typical ones.


def audit_seeds(leanings: dict[str, Any] | None) -> dict[str, Any] | None:
    """From what `rate_emojis` wrote. None if no seed has posts enough to be judged."""
    if not leanings:
        return None
    sides, figures = leanings["sides"], leanings["emojis"]
    judged = [e | {"listed": SIDES.get(sides.get(e["emoji"])), "leans": leans(e)} for e in figures]
    seeds = [each for each in judged if each["listed"]]
    unlisted = [each for each in judged if not each["listed"]][:UNLISTED]
    clear = [each for each in seeds if each["leans"] != "unclear"]
    if not clear:
        return None
    found = {
        "sound": [e for e in clear if e["leans"] == e["listed"]],
        "opposite": [e for e in clear if e["leans"] not in (e["listed"], "neither")],
        "neither": [e for e in clear if e["leans"] == "neither"],
    }
    # Feelings come in runs of emojis, where a pointer or a bullet stands beside what it marks.
    for side, sign in (("positive", 1), ("negative", -1)):
        sound = [e for e in found["sound"] if e["listed"] == side]
        words = NEARLY * median([sign * e["words"] for e in sound] or [0])
        beside = NEARLY * median([e["beside"] for e in sound] or [0])
        leaning = (e for e in unlisted if e["leans"] == side)
        found[side] = [e for e in leaning if sign * e["words"] >= words and e["beside"] >= beside]
    return {
        "emojis": seeds + unlisted,
        "findings": {name: [each["emoji"] for each in found[name]] for name in found},
        "absent": [seed for seed in sides if seed not in {each["emoji"] for each in seeds}],
    }


def leans(emoji: Emoji) -> str:
    """Company comes first, since words also tell casual talk from greetings and adverts."""
    labelled = emoji["labelled"]
    words, company = (
        emoji[sign] * (abs(emoji[sign]) >= AMBIGUOUS) for sign in ("words", "company")
    )
    if emoji["posts"] + labelled["posts"] < MIN_POSTS:
        return "unclear"
    company *= not labelled["low"] <= 50 <= labelled["high"]
    if not company and labelled["posts"] < MIN_POSTS_TO_OVERRULE:
        company = words
    return SIDES[company > 0] if company and company * words >= 0 else "neither"
