"""Where the text, the language and any other wanted field lie in records with given names."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sswe.formats import fields
from sswe.formats.cells import MISSING, as_text
from sswe.formats.fields import FieldPath, Record, follow
from sswe.formats.platforms import PLATFORMS, Platform, platform_of
from sswe.formats.source import Source


@dataclass(frozen=True, slots=True, eq=False)
class Layout:
    """`column` names the text's field where it is all there is to know: no platform, no path."""

    column: str | None
    platform: Platform | None
    texts: list[FieldPath]
    languages: list[FieldPath]
    others: dict[str, FieldPath | None]
    convert: Callable[[str], str]

    def text(self, record: Record) -> str | None:
        """The text, or None if the record has no place for one."""
        if self.is_other_event(record):
            return None
        text = None
        for path in self.texts:
            value = follow(record, path)
            if value is None:
                # A null is an empty text, but a nested path may just lead nowhere.
                text = text or "" if len(path) == 1 else text
            elif not isinstance(value, dict | list):
                text = as_text(value) or text or ""
                # R writes NA where a post has no longer text, and the next field has its own.
                if text.casefold() not in MISSING:
                    return self.convert(text)
        return text

    def language(self, record: Record) -> list[str]:
        value: Any = next(filter(None, (follow(record, path) for path in self.languages)), [])
        # A table holds a list as text: ["en", "fr"], or en,fr.
        return re.findall(r"\w[^,'\"\]]*", as_text(value))

    def is_other_event(self, record: Record) -> bool:
        return self.platform is not None and any(
            follow(record, _path(dotted, record)) != value
            for dotted, value in self.platform.post_if
        )

    def __str__(self) -> str:
        paths = {"text": self.texts[-1], **self.others}
        parts = [f"{role} in `{'.'.join(path)}`" for role, path in paths.items() if path]
        return ", ".join([self.platform.name, *parts] if self.platform else parts)


def layout_of(names: Sequence[str], source: Source, roles: Sequence[str], where: object) -> Layout:
    def find(role: str, given: str | None) -> FieldPath | None:
        return fields.only(fields.candidates(names, role, given), role, where)

    platform = platform_of(names)
    known = _present(platform.texts, names) if platform else []
    texts = known if known and not source.text else list(filter(None, [find("text", source.text)]))
    languages = _present(platform.languages, names) if platform else []
    return Layout(
        texts[0][0] if texts and len(texts[0]) == 1 and not platform else None,
        platform,
        texts,
        languages or fields.candidates(names, "language", None),
        {role: find(role, getattr(source, role)) for role in roles},
        platform.convert if platform and texts and texts[-1] in known else str,
    )


def lacking(names: Sequence[str], source: Source, roles: Sequence[str]) -> str | None:
    """The cause why records with these names cannot serve, or None if they can."""
    platform = platform_of(names)
    has_text = platform and not source.text and _present(platform.texts, names)
    for role in roles if has_text else ["text", *roles]:
        found = fields.candidates(names, role, getattr(source, role))
        if not found:
            return fields.absent(names, role, getattr(source, role))
        if found.count(found[0]) > 1:
            return f"two columns are named {found[0][0]!r}; rename one"
    return None


def is_useful(name: str, source: Source, roles: Sequence[str]) -> bool:
    """Whether a column could play a part in any layout."""
    known = (" ".join(each.marks + each.texts + each.languages) for each in PLATFORMS)
    return (
        name.partition(".")[0] in {path.partition(".")[0] for path in " ".join(known).split()}
        or bool(fields.candidates([name], "language", None))
        or any(fields.candidates([name], role, getattr(source, role)) for role in ["text", *roles])
    )


def _path(dotted: str, names: Iterable[str]) -> FieldPath:
    return (dotted,) if dotted in names else tuple(dotted.split("."))


def _present(paths: Iterable[str], names: Sequence[str]) -> list[FieldPath]:
    return [path for dotted in paths if (path := _path(dotted, names))[0] in names]
