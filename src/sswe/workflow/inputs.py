"""Turns the entries of a config into named shards, rating files and test sets."""

import glob
import hashlib
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from sswe.errors import InputError
from sswe.formats.source import Source, stem
from sswe.workflow.home import HOME
from sswe.workflow.schema import Settings

CHECKSUM_BYTES = 8 * 2**20


@dataclass
class Input:
    """The files that go by one name."""

    sources: list[Source] = field(default_factory=list)

    @cached_property
    def files(self) -> list[Path]:
        return [path for source in self.sources for path in source.files()]

    @cached_property
    def size(self) -> int:
        return sum(path.stat().st_size for path in self.files)

    def params(self) -> dict[str, Any]:
        """What a job that reads these files depends on.

        Snakemake misses a file that is replaced by an older one, as `mv` and `rsync` leave it.
        So small inputs are known by their content, and large ones by size and time stamp.
        """
        digest = hashlib.sha256()
        for path in self.files:
            stat = path.stat()
            digest.update(f"{path.name} {stat.st_size}".encode(errors="surrogateescape"))
            small = self.size <= CHECKSUM_BYTES
            digest.update(path.read_bytes() if small else str(stat.st_mtime_ns).encode())
        sources = [source.model_dump(exclude_defaults=True) for source in self.sources]
        return {"sources": sources, "_content": digest.hexdigest()[:16]}


@dataclass(frozen=True)
class Inputs:
    shards: dict[str, Input]
    ratings: dict[str, Input]
    train: Input | None
    tests: dict[str, Input]
    pretrained: Input | None
    reference: Input | None

    @property
    def files(self) -> list[Path]:
        named = [*self.shards.values(), *self.ratings.values(), self.train, *self.tests.values()]
        named += [self.pretrained, self.reference]
        return [path for one in named if one for path in one.files]


def find_inputs(settings: Settings) -> Inputs:
    """Every input that the settings name, or an InputError for the first that is wrong."""
    inputs = Inputs(
        shards=dict(sorted(_named(settings.posts, "posts").items(), key=_natural_order)),
        ratings=_named(settings.ratings, "ratings"),
        train=_single(settings.gold.train, "gold.train"),
        tests=_named(settings.gold.tests, "gold.tests"),
        pretrained=_single(settings.word2vec.pretrained, "word2vec.pretrained"),
        reference=_single(settings.lexicon.reference, "lexicon.reference"),
    )
    if not inputs.shards and not inputs.ratings:
        raise InputError("A gold set is not enough to learn from: name `posts`, `ratings` or both.")
    for name, test in inputs.tests.items():
        if inputs.train and _content(test) & _content(inputs.train):
            raise InputError(
                f"The test set {name} is also gold.train. "
                "Leave it out of gold.tests; with no test set, the table is cross-validated."
            )
    return inputs


def builder_file(builder: str) -> Path:
    """The file of a researcher's `file.py:function`, here or among the shipped examples."""
    name = builder.rpartition(":")[0]
    for path in (Path(name), HOME / name):
        if path.is_file():
            return path
    raise InputError(f"Setting sswe.architectures: there is no file {name}.")


def _content(named: Input) -> set[tuple[Path, str | None]]:
    return {(path.resolve(), source.sheet) for source in named.sources for path in source.files()}


def _single(entry: Source | str | None, setting: str) -> Input | None:
    return Input([_checked(Source.model_validate(entry), setting)]) if entry else None


def _checked(entry: Source, setting: str) -> Source:
    try:
        entry.files()
    except InputError as error:
        raise InputError(f"Setting {setting}: {error}") from None
    return entry


def _named(entries: list[Source], setting: str) -> dict[str, Input]:
    inputs: dict[str, Input] = {}
    for entry in entries:
        for source in _matches(_checked(entry, setting)):
            name = source.name or stem(Path(source.path).absolute())
            if re.search(r"[{}/\n]|^\.*$", name):
                raise InputError(f"Setting {setting}: give {source.path} a plainer `name`.")
            # Some file systems ignore case, and results are named after inputs.
            twin = next((n for n in inputs if n.casefold() == name.casefold()), None)
            if twin and not (source.name and source.name == inputs[twin].sources[0].name):
                raise InputError(
                    f"Setting {setting}: {inputs[twin].sources[0].path} and {source.path} are both "
                    f"named {name}. Write one as {{path: {source.path}, name: another-name}}."
                )
            inputs.setdefault(name, Input()).sources.append(source)
    return inputs


def _matches(entry: Source) -> list[Source]:
    path = Path(entry.path).expanduser()
    if entry.name or path.exists():
        return [entry]
    matches = sorted(glob.glob(str(path), recursive=True))  # noqa: PTH207 (absolute patterns)
    return [entry.model_copy(update={"path": match}) for match in matches]


def _natural_order(item: tuple[str, Input]) -> list[str]:
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", item[0])]
