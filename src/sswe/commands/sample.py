"""`sswe sample`."""

from collections.abc import Iterator
from pathlib import Path

from sswe.errors import InputError
from sswe.formats.posts import read_posts
from sswe.formats.source import STANDARD_INPUT, Source, format_suffix
from sswe.formats.tally import Tally
from sswe.formats.writers import write_table
from sswe.labels.choice import choose
from sswe.model.folder import read_model

SUFFIXES = (".xlsx", ".csv", ".tsv", ".jsonl")


def write_sample(
    folder: Path, sources: list[Source], skip: list[Source], count: int, seed: int, output: Path
) -> str:
    """Returns what to tell the user."""
    _check(output)
    chosen = choose(read_model(folder), _texts(sources), count, seed, list(_texts(skip)))
    if not chosen:
        beyond = ", beyond those of --skip" if skip else ""
        raise InputError(f"The input has no text with words that the model can read{beyond}.")
    _check(output)  # Reading may have taken long.
    write_table(output, {"text": chosen, "label": [None] * len(chosen)})
    short = ", as the input has no more that are distinct and readable" * (len(chosen) < count)
    return (
        f"Wrote {len(chosen):,} texts to {output}{short}. Fill in `label` with positive, negative "
        "or neutral, from the top, then add the file to gold.train."
    )


def _texts(sources: list[Source]) -> Iterator[str]:
    for source in sources:
        with Tally() as tally:
            for batch in read_posts([source], tally, size=10_000):
                yield from batch.texts.to_pylist()


def _check(output: Path) -> None:
    if str(output) == STANDARD_INPUT:
        return
    if format_suffix(output) not in SUFFIXES:
        raise InputError(f"{output}: the name must end in {', '.join(SUFFIXES)}.")
    if output.resolve().exists():  # Resolved as the writer does.
        raise InputError(
            f"{output} already exists, and may hold labels. Name another file, and for a further "
            f"round add --skip {output}."
        )
