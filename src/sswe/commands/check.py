"""`sswe check` and `sswe clean`: what is understood of inputs, before hours are spent on them."""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from pydantic_core import to_json

from sswe.corpus.clean import star_labels
from sswe.errors import InputError
from sswe.formats.gold import NAMES, read_parts
from sswe.formats.posts import read_posts
from sswe.formats.records import read_texts
from sswe.formats.source import Source
from sswe.formats.tally import Tally
from sswe.lexicon.lexicon import read_reference
from sswe.teacher.fetch import look_at
from sswe.teacher.folder import require_texts
from sswe.text.personal import mask
from sswe.text.seeds import MIXED, UNLABELLED, Labeller
from sswe.trends.scoring import posts_of
from sswe.trends.times import Clock
from sswe.workflow.downloads import plugin_storage
from sswe.workflow.inputs import Input
from sswe.workflow.plan import Plan
from sswe.workflow.record import DEMO_NOTICE
from sswe.workflow.settings import read_config, settings_for_run

SAMPLE = 20_000
SHOWN_POSTS, SHOWN_EMOJIS, SHOWN_TOKENS = 3, 12, 20
# What emojis, accents and curly quotes become when UTF-8 is opened as Windows-1252 or Latin-1.
GARBLED = re.compile("ð[Ÿ\x9f]|â[€\x80]|Ã[\xa1-\xbf]")


def check_inputs(configfile: Path | None) -> Iterator[str]:
    """Every input is shown, and then an error is raised if any could not be read."""
    plan = Plan.of(read_config(configfile) if configfile else {})
    yield DEMO_NOTICE if plan.demo else "The settings are valid."
    inputs = plan.inputs
    checks = [
        *((f"Posts {name}", shard, _posts) for name, shard in inputs.shards.items()),
        *((f"Ratings {name}", file, _ratings) for name, file in inputs.ratings.items()),
        *([("Train", inputs.train, _gold)] if inputs.train else []),
        *((f"Test set {name}", test, _gold) for name, test in inputs.tests.items()),
        *((f"Teacher's file {name}", file, _taught) for name, file in inputs.teacher_files.items()),
        *((f"Monitored {name}", shard, _monitored) for name, shard in inputs.monitor.items()),
        *([("Reference lexicon", inputs.reference, _reference)] if inputs.reference else []),
    ]
    failed = []
    for title, named, describe in checks:
        for download in named.downloads:
            download.update(plugin_storage)
        yield f"\n{title} (files: {len(named.files):,}, {named.size / 1e6:,.1f} MB)"
        allowed = 0 if describe in (_gold, _taught) else plan.settings.cleaning.max_malformed
        try:
            with Tally(max_malformed=allowed) as tally:
                lines = list(describe(named, tally, plan))
        except InputError as error:
            lines = [f"Error: {error}"]
            failed.append(title)
        skipped = {reason: count for reason, count in tally.counts.items() if reason != "read"}
        yield from (f"  read as {form}" for form in tally.forms)
        yield from [f"  skipped: {_counted(skipped.items())}"] if skipped else []
        yield from (f"  {line}" for line in lines)
    if model := plan.settings.teacher.model:
        yield f"\nTeacher {model}"
        try:
            yield f"  {_teacher(model, plan)}"
        except InputError as error:
            yield f"  Error: {error}"
            failed.append("teacher.model")
    if failed:
        raise InputError(f"These inputs cannot be used as they are: {', '.join(failed)}.")


def _posts(named: Input, tally: Tally, plan: Plan) -> Iterator[str]:
    labeller = Labeller(**plan.seed_entries)
    if not (posts := next(read_posts(named.sources, tally, size=SAMPLE), None)):
        raise InputError("There is no post. Check the text column and the language filter.")
    texts = posts.texts
    tokens = labeller.tokenizer(texts)
    labels = labeller(tokens)
    mixed = (labels == MIXED).sum()
    yield f"of the first {len(labels):,} posts, {_balance(labels)}; {mixed:,} are mixed"
    fewest, needed = min((labels == 0).sum(), (labels == 1).sum()), plan.settings.sswe.min_labelled
    is_all = len(plan.inputs.shards) == 1 and len(labels) < SAMPLE
    if not fewest:
        yield "Warning: training needs posts of both classes. Add to the emoji lists."
    if plan.variants and is_all and fewest < needed:
        yield (
            f"Warning: the variants need {needed:,} posts of each class (sswe.min_labelled). "
            "With a teacher, ratings or Train, `sswe.variants: []` runs all the rest."
        )
    yield from _garbled(texts.to_pylist())
    counts = np.bincount(tokens.sequences.ids, minlength=len(tokens.words))
    seeds = {*labeller.positive, *labeller.negative}
    emojis = ((tokens.words[i], int(counts[i])) for i in np.flatnonzero(tokens.emojis))
    unlisted = Counter({emoji: count for emoji, count in emojis if emoji not in seeds})
    commonest = _counted(unlisted.most_common(SHOWN_EMOJIS)) or "none"
    yield f"commonest emojis in neither list: {commonest}"
    for row in np.argsort(labels < 0, kind="stable")[:SHOWN_POSTS]:
        ids = tokens.sequences.take(np.array([row]), SHOWN_TOKENS).ids
        yield f"{NAMES.get(labels[row], 'unlabelled')}: {' '.join(tokens.words[i] for i in ids)}"


def _ratings(named: Input, tally: Tally, plan: Plan) -> Iterator[str]:
    for source in named.sources:
        if not (
            batch := next(read_posts([source], tally, plan.settings.stars.worst, SAMPLE), None)
        ):
            raise InputError(
                "There is no rating. Check the text and rating columns, and stars.worst."
            )
        texts, ratings = batch.texts, batch.ratings
        labels = star_labels(batch, plan.settings.stars.model_dump())
        scale = f"rated {ratings.min():g} to {ratings.max():g}"
        middling = f"{(labels == UNLABELLED).sum():,} are middling"
        yield f"of the first {len(ratings):,} reviews, {scale}, {_balance(labels)}; {middling}"
        yield from _garbled(texts.to_pylist())


def _gold(named: Input, tally: Tally, plan: Plan, teacher: bool = False) -> Iterator[str]:
    for source, gold in zip(named.sources, read_parts(named.sources, tally, teacher), strict=True):
        if len(named.sources) > 1:
            yield f"{source.path}, weight {source.weight:g}"
        classes = Counter(NAMES[label] for label in gold.labels)
        yield f"labels: {_counted(sorted(classes.items()))}"
        yield f"left out: {_counted(gold.left_out.items()) or 'none'}"
        yield from _garbled(gold.texts)


def _taught(named: Input, tally: Tally, plan: Plan) -> Iterator[str]:
    return _gold(named, tally, plan, teacher=True)


def _teacher(model: str, plan: Plan) -> str:
    config, _, meanings = look_at(model, plan.settings.teacher.classes)
    inputs = plan.inputs
    require_texts(bool(meanings), bool(inputs.shards or inputs.ratings), bool(inputs.train))
    classes = (f"{config.id2label[i]} is {meaning}" for i, meaning in enumerate(meanings))
    return ", ".join(classes) or "a plain encoder, to be fitted on Train"


def _monitored(named: Input, tally: Tally, plan: Plan) -> Iterator[str]:
    if not (first := next(posts_of(named.sources, tally), None)):
        raise InputError("There is no post. Check the text column and the language filter.")
    source, found = first
    days = [f"{time:%F}" for time in Clock().times(found, source.time_format) if time]
    span = f", from {min(days)} to {max(days)}" if days else ", so the shard is one period"
    yield f"of the first {len(found.texts):,} posts, {len(days):,} have a time{span}"
    yield from _garbled(found.texts)


def _reference(named: Input, tally: Tally, plan: Plan) -> Iterator[str]:
    for source in named.sources:
        yield f"entries: {len(read_reference(source)):,}"


def _garbled(texts: list[str]) -> Iterator[str]:
    if found := [text for text in texts if GARBLED.search(text)]:
        yield (
            f"Warning: {len(found):,} of {len(texts):,} texts look like UTF-8 that was opened in "
            f"another encoding, which loses emojis and accents: {mask(found[0])[:80]!r}. "
            "Remove any `encoding`, or export the file again."
        )


def _balance(labels: np.ndarray) -> str:
    positive, negative = (labels == 1).sum(), (labels == 0).sum()
    return f"{(labels >= 0).mean():.1%} are labelled: {positive:,} positive, {negative:,} negative"


def _counted(counts: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts)


def print_cleaned(source: Source, configfile: Path | None) -> None:
    settings, _ = settings_for_run(read_config(configfile) if configfile else {})
    labeller = Labeller(**settings.emojis.seeds)
    for batch in read_texts(source):
        tokens = labeller.tokenizer(batch.texts)
        posts = zip(tokens.to_lists(), labeller(tokens).tolist(), strict=True)
        lines = (to_json({"tokens": words, "label": NAMES.get(label)}) for words, label in posts)
        sys.stdout.buffer.write(b"".join(line + b"\n" for line in lines))
        sys.stdout.buffer.flush()
