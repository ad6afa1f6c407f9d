"""Turns the entries of a config into named shards, rating files and test sets."""

import glob
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sswe.errors import InputError
from sswe.formats.source import Source, stem
from sswe.workflow.downloads import Download
from sswe.workflow.schema import Settings

# Results are named after inputs, and Snakemake reads these brackets as wildcards and variables.
BRACKETS = str.maketrans("{}<>", "()()")


@dataclass
class Input:
    """The files that go by one name. A source that was a URL points to its download."""

    sources: list[Source] = field(default_factory=list)
    downloads: list[Download] = field(default_factory=list)

    @property
    def files(self) -> list[Path]:
        """Those that are still to be fetched, or made by another workflow, are among them."""
        return [path for source in self.sources for path in _files(source)]

    @property
    def size(self) -> int:
        return sum(path.stat().st_size for path in self.files if path.exists())

    def declared(self, results: Path) -> list[str]:
        """What to show Snakemake, so that a rule of the user's own can make a file or a folder.

        It would read brackets as its own, and try to make a file that lies among the results.
        """
        named = [Path(source.path) for source in self.sources]
        paths = named if all(map(Path.is_dir, named)) else self.files
        names = [str(path) for path in paths if not path.is_relative_to(results)]
        return [name for name in names if name == name.translate(BRACKETS)]

    def dump(self) -> list[dict[str, Any]]:
        return [source.model_dump(exclude_defaults=True) for source in self.sources]


@dataclass(frozen=True)
class Inputs:
    shards: dict[str, Input]
    ratings: dict[str, Input]
    train: Input | None
    tests: dict[str, Input]
    pretrained: Input | None
    reference: Input | None
    teacher_files: dict[str, Input]
    monitor: dict[str, Input]

    @property
    def followed(self) -> dict[str, Input]:
        """The shards of the `trends` target."""
        return self.monitor or self.shards

    def __iter__(self) -> Iterator[Input]:
        named = [*self.shards.values(), *self.ratings.values(), self.train, *self.tests.values()]
        named += [self.pretrained, self.reference, *self.teacher_files.values()]
        return filter(None, [*named, *self.monitor.values()])


def joined(inputs: dict[str, Input]) -> Input:
    """For a job that reads them all."""
    sources = [source for named in inputs.values() for source in named.sources]
    return Input(sources, [download for named in inputs.values() for download in named.downloads])


def find_inputs(settings: Settings, downloads: Path, awaited: bool) -> Inputs:
    """Every input that the settings name, or an InputError for the first that is wrong.

    With `awaited`, a file may be one that another workflow is still to make.
    """

    def named(entries: list[Source], setting: str) -> dict[str, Input]:
        try:
            return _named(entries, downloads, awaited)
        except InputError as error:
            raise InputError(f"Setting {setting}: {error}") from None

    def single(entries: Sequence[Source | str | None], setting: str) -> Input | None:
        sources = map(Source.model_validate, filter(None, entries))
        whole = [source.model_copy(update={"name": "all"}) for source in sources]
        return named(whole, setting).get("all")

    inputs = Inputs(
        shards=dict(sorted(named(settings.posts, "posts").items(), key=_natural_order)),
        ratings=named(settings.ratings, "ratings"),
        train=single(settings.gold.train, "gold.train"),
        tests=named(settings.gold.tests, "gold.tests"),
        pretrained=single([settings.word2vec.pretrained], "word2vec.pretrained"),
        reference=single([settings.lexicon.reference], "lexicon.reference"),
        teacher_files=named(settings.teacher.files, "teacher.files"),
        monitor=dict(sorted(named(settings.monitor, "monitor").items(), key=_natural_order)),
    )
    if not (inputs.shards or inputs.ratings or inputs.train or inputs.teacher_files):
        scored = "A monitored shard" if inputs.monitor else "A test set"
        raise InputError(f"{scored} is only scored. Name `posts`, `ratings` or `gold.train` too.")
    train = _content(inputs.train or Input())
    if twice := [path for (path, _), count in train.items() if count > 1]:
        raise InputError(
            f"gold.train names {twice[0]} twice. Name it once, with a `weight` to count for more."
        )
    for name, test in inputs.tests.items():
        if _content(test) & train:
            raise InputError(
                f"The test set {name} is also gold.train. "
                "Leave it out of gold.tests; with no test set, the table is cross-validated."
            )
        if _content(test) & _content(joined(inputs.teacher_files)):
            raise InputError(f"The test set {name} is also in teacher.files. Leave it out of one.")
    return inputs


def _files(source: Source) -> list[Path]:
    try:
        return source.files()
    except InputError:
        return [Path(source.path)]


def _content(named: Input) -> Counter[tuple[Path, str | None]]:
    return Counter((path.resolve(), each.sheet) for each in named.sources for path in _files(each))


def _named(entries: list[Source], downloads: Path, awaited: bool) -> dict[str, Input]:
    inputs: dict[str, Input] = {}
    firsts: dict[str, tuple[str | None, str]] = {}  # Some file systems ignore case.
    for entry in entries:
        if download := Download.of(entry.path, downloads):
            sources = [entry.model_copy(update={"path": str(download.path)})]
        else:
            sources = _matches(entry, awaited)
        for source in sources:
            shown = download.shown if download else source.path
            name = (source.name or stem(Path(source.path).absolute())).translate(BRACKETS)
            if re.search(r"[/\n]|^\.*$", name):
                raise InputError(f"give {shown} a plainer `name`.")
            if (first := firsts.get(name.casefold())) and not (source.name == first[0] is not None):
                raise InputError(
                    f"{first[1]} and {shown} are both named {name}. "
                    f"Write one as {{path: {'URL' if download else shown}, name: another-name}}."
                )
            firsts.setdefault(name.casefold(), (source.name, shown))
            named = inputs.setdefault(name, Input())
            named.sources.append(source)
            named.downloads += filter(None, [download])
    return inputs


def _matches(entry: Source, awaited: bool) -> list[Source]:
    path = Path(entry.path).expanduser()
    if awaited and not glob.has_magic(entry.path) and not path.exists():
        return [entry]
    entry.files()
    if entry.name or path.exists():
        return [entry]
    matches = sorted(glob.glob(str(path), recursive=True))  # noqa: PTH207 (absolute patterns)
    return [entry.model_copy(update={"path": match}) for match in matches]


def _natural_order(item: tuple[str, Input]) -> list[str]:
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", item[0])]
