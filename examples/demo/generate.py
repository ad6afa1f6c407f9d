"""Write the demo's made-up French posts, ratings and gold sets: python generate.py FOLDER."""

import argparse
import csv
import gzip
import html
import json
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from xml.etree import ElementTree

WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
RESTAURANT = WORDS["subjects"]["restaurant"]
OTHER = WORDS["subjects"]["other"]
OPPOSITE = {"positive": "negative", "negative": "positive"}

MONTHS = ("2018-04", "2018-05", "2018-06")
POSTS_PER_MONTH = 4000
MONITORED = ("2019-01", "2019-02", "2019-03", "2019-04", "2019-05", "2019-06")
TROUBLE = {"2019-04": 0.35}  # The share of a month's posts that complain of the tram.
NEGATION = 0.15
EMOJI_NOISE = 0.10
GOLD_NOISE = 0.04


def draw_polarity(rng: Random) -> str:
    return "positive" if rng.random() < 0.6 else "negative"


def with_noise(rng: Random, polarity: str, rate: float) -> str:
    return OPPOSITE[polarity] if rng.random() < rate else polarity


def clause(rng: Random, polarity: str, subjects: list[str], rare: float) -> str:
    """State an opinion; `rare` is the chance that its polar word is one that Train lacks."""
    subject = rng.choice(subjects)
    if polarity == "neutral":
        return rng.choice(WORDS["neutral_frames"]).format(subject=subject)
    frame, negated = rng.choice(WORDS["frames"])
    if rng.random() < NEGATION:
        frame, polarity = negated, OPPOSITE[polarity]
    slots = WORDS[polarity]["rare" if rng.random() < rare else "common"]
    polar = {slot: rng.choice(words) for slot, words in slots.items()}
    return frame.format(subject=subject, adverb=rng.choice(WORDS["adverbs"]), **polar)


def sentence(rng: Random, polarities: list[str], subjects: list[str], rare: float) -> str:
    """Join one clause for each polarity, between words that carry none."""
    conjunction = " et " if len(set(polarities)) == 1 else " mais "
    text = conjunction.join(clause(rng, polarity, subjects, rare) for polarity in polarities)
    if rng.random() < 0.65:
        text = rng.choice(WORDS["openers"]) + rng.choice([" ", ", "]) + text
    if rng.random() < 0.8:
        text += " " + rng.choice(WORDS["closers"])
    return text


def capitalise(text: str) -> str:
    return text[0].upper() + text[1:]


def mention(rng: Random) -> str:
    return f"@demo_{rng.randrange(1000):03}"


def link(rng: Random) -> str:
    return f"https://example.test/{rng.randrange(16**6):06x}"


def seeds(rng: Random, polarity: str) -> str:
    """Give one seed, or now and then a stack of emojis."""
    choices = WORDS[polarity]["seeds"]
    if rng.random() < 0.25:
        emojis = [seed for seed in choices if not seed.isascii()]
        return "".join(rng.choices(emojis, k=rng.choice([2, 3])))
    return rng.choice(choices)


def stretch(rng: Random, text: str) -> str:
    end = rng.choice([vowel.end() for vowel in re.finditer("[aeiou]", text)])
    return text[:end] + text[end - 1] * rng.randint(2, 5) + text[end:]


def original_post(rng: Random) -> str:
    polarity = draw_polarity(rng)
    emoji = seeds(rng, with_noise(rng, polarity, EMOJI_NOISE))
    kinds = [
        (58, [polarity], emoji),
        (6, [polarity, polarity], emoji),
        (24, [polarity], ""),
        (8, ["neutral"], ""),
        (4, [polarity, OPPOSITE[polarity]], f"{seeds(rng, 'positive')} {seeds(rng, 'negative')}"),
    ]
    _, polarities, ending = rng.choices(kinds, [weight for weight, _, _ in kinds])[0]
    text = sentence(rng, polarities, RESTAURANT + OTHER, rare=0.65)
    if rng.random() < 0.06:
        text = stretch(rng, text)
    if rng.random() < 0.5:
        text = capitalise(text)
    if rng.random() < 0.2:
        text = text.replace(" et ", " & ")
    parts = [
        (0.15, mention(rng)),
        (1, text + rng.choice(["", "", "", ".", " !", " !!!", "..."])),
        (0.1, rng.choice(WORDS["other_emojis"])),
        (1, ending),
        (0.06, rng.choice(WORDS["hashtags"])),
        (0.12, link(rng)),
    ]
    text = " ".join(part for chance, part in parts if part and rng.random() < chance)
    return html.escape(text, quote=False) if rng.random() < 0.7 else text


def post(rng: Random, earlier: list[str]) -> str:
    """Write a post, which may repeat one of the `earlier` originals, or else join them."""
    kind = rng.choices(["original", "retweet", "copy", "cut off", "spam"], [87, 6, 3, 2, 2])[0]
    if kind == "spam":
        text = WORDS["spam"].format(closer=rng.choice(WORDS["closers"]), code=rng.randrange(10**4))
        return f"{text} {link(rng)}"
    if kind == "cut off":
        text = sentence(rng, [draw_polarity(rng)] * 2, OTHER, rare=0.65)
        return f"RT {mention(rng)}: {text[: len(text) * 3 // 4].rstrip()}…"
    if kind == "original" or not earlier:
        earlier.append(original_post(rng))
        return earlier[-1]
    text = rng.choice(earlier)
    return f"RT {mention(rng)}: {text}" if kind == "retweet" else text


def dated_posts(rng: Random, month: str) -> Iterator[dict[str, str]]:
    start, earlier = datetime.fromisoformat(f"{month}-01").replace(tzinfo=UTC), []
    for second in sorted(rng.sample(range(28 * 86_400), rng.randint(500, 700))):
        if rng.random() < TROUBLE.get(month, 0):
            complaint = sentence(rng, ["negative"], ["le nouveau tram"], rare=0.3)
            text = f"{capitalise(complaint)} {seeds(rng, 'negative')}"
        else:
            text = post(rng, earlier)
        time = start + timedelta(seconds=second)
        yield {"id": f"{time.timestamp():.0f}", "created_at": time.isoformat(), "text": text}


def gold_sentence(
    rng: Random, subjects: list[str], rare: float, neutral: float, mixed: float
) -> tuple[str, list[str]]:
    """Give a sentence and the label of each opinion in it."""
    polarity = draw_polarity(rng)
    label = with_noise(rng, polarity, GOLD_NOISE)
    kind = rng.random()
    if kind < neutral:
        polarities = labels = ["neutral"]
    elif kind < neutral + mixed:
        polarities = labels = [polarity, OPPOSITE[polarity]]
    else:
        opinions = rng.choice([1, 1, 1, 1, 2])
        polarities, labels = [polarity] * opinions, [label] * opinions
    text = sentence(rng, polarities, subjects, rare)
    return capitalise(text) + rng.choice([".", ".", " !"]), labels


def rated_review(rng: Random) -> dict[str, str | int]:
    rating = rng.choices([1, 2, 3, 4, 5], [18, 16, 12, 24, 30])[0]
    positive = (0.05, 0.2, 0.5, 0.8, 0.95)[rating - 1]
    sentences = [
        sentence(rng, [with_noise(rng, "negative", positive)], RESTAURANT + OTHER, rare=0.5)
        for _ in range(rng.randint(1, 3))
    ]
    return {"text": " ".join(f"{capitalise(text)}." for text in sentences), "rating": rating}


def write_jsonl(path: Path, records: Iterable[Mapping[str, object]]) -> None:
    lines = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    path.write_bytes(gzip.compress(lines.encode(), mtime=0))


def write_semeval(path: Path, rng: Random, reviews: int, rare: float) -> None:
    root = ElementTree.Element("Reviews")
    for number in range(reviews):
        rid = f"{path.stem}-{number}"
        review = ElementTree.SubElement(root, "Review", rid=rid)
        sentences = ElementTree.SubElement(review, "sentences")
        for position in range(rng.randint(2, 4)):
            text, labels = gold_sentence(rng, RESTAURANT, rare, neutral=0.06, mixed=0.04)
            element = ElementTree.SubElement(sentences, "sentence", id=f"{rid}:{position}")
            ElementTree.SubElement(element, "text").text = text
            opinions = ElementTree.SubElement(element, "Opinions")
            for label in labels:
                ElementTree.SubElement(opinions, "Opinion", polarity=label)
    ElementTree.indent(root)
    path.write_bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True) + b"\n")


def write_tweets(path: Path, rng: Random, rows: int) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["text", "label"])
        for _ in range(rows):
            text, (label, *_) = gold_sentence(rng, OTHER, rare=0.6, neutral=0.12, mixed=0)
            if label != "neutral" and rng.random() < 0.1:
                text += " " + seeds(rng, label)
            if rng.random() < 0.2:
                text = f"{mention(rng)} {text}"
            writer.writerow([text, label])


def generate(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    rng = Random(0)
    earlier: list[str] = []
    for month in MONTHS:
        posts = ({"text": post(rng, earlier)} for _ in range(POSTS_PER_MONTH))
        write_jsonl(folder / f"demo-{month}.jsonl.gz", posts)
    write_jsonl(folder / "demo-ratings.jsonl.gz", (rated_review(rng) for _ in range(600)))
    write_semeval(folder / "demo-train.xml", rng, reviews=80, rare=0)
    write_semeval(folder / "demo-restaurants.xml", rng, reviews=50, rare=0.4)
    write_tweets(folder / "demo-tweets.csv", rng, rows=180)
    for month in MONITORED:
        write_jsonl(folder / f"demo-{month}.jsonl.gz", dated_posts(rng, month))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    generate(parser.parse_args().folder)
