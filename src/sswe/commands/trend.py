"""`sswe trend`: what the `trends` target does, without a project."""

from collections import Counter
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from sswe.commands.predict import refuse_to_overwrite
from sswe.errors import InputError
from sswe.formats.source import STANDARD_INPUT, Source, format_suffix, stem
from sswe.formats.tally import Tally
from sswe.formats.writers import write_table
from sswe.model.folder import read_model
from sswe.trends.scoring import write_scored
from sswe.trends.summary import Trend
from sswe.trends.view import View

PAGES, TABLES = (".html", ".htm"), (".csv", ".tsv", ".xlsx")


def follow(
    folder: Path, sources: list[Source], view: View, outputs: list[Path], threads: int
) -> Iterator[str]:
    """Writes the outputs, and yields what the user should know of them."""
    model = read_model(folder, threads)
    for output in outputs:
        _check(output)
        for source in sources:
            refuse_to_overwrite(output, source, folder)
    with TemporaryDirectory() as scratch:
        shards: dict[str, Path] = {}
        for name, source in _shards(sources).items():
            shards[name] = Path(scratch, f"{len(shards)}.parquet")
            with Tally() as tally:
                write_scored(model, [source], tally, shards[name])
        trend = Trend(shards, folder, view)
        for output in outputs:
            if output.suffix.lower() in PAGES:
                from sswe.report.trends import write_page

                write_page(trend, model, output)
            else:
                write_table(output, trend.columns())
        yield from trend.notes()


def _check(output: Path) -> None:
    if output.suffix.lower() in PAGES:
        if not find_spec("jinja2"):
            raise InputError("A page needs the whole of sswe. Install it again without --no-deps.")
    elif format_suffix(output) not in TABLES and str(output) != STANDARD_INPUT:
        raise InputError(f"{output}: the name must end in .html, {', '.join(TABLES)}.")
    if output.is_dir():
        raise InputError(f"{output} is a folder. Name a file.")


def _shards(sources: list[Source]) -> dict[str, Source]:
    """Each file is a shard, named by its stem or, where two share one, by its path."""
    files = {file.resolve(): (file, source) for source in sources for file in source.files()}
    stems = Counter(stem(file) for file, _ in files.values())
    return {
        stem(file) if stems[stem(file)] == 1 else str(file): source.model_copy(
            update={"path": str(file)}
        )
        for file, source in files.values()
    }
