"""Where the text and the other fields lie in records with given names, by platform or by name."""

import html
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

from sswe.errors import InputError
from sswe.formats.cells import (
    MISSING,
    PROBABILITIES,
    FieldPath,
    Record,
    as_text,
    candidates,
    folded,
    follow,
    listed,
)
from sswe.formats.source import Source

# What a post may have beside its text. Unless the entry names one, it is never required.
DETAILS = ("id", "time", "language")

BREAK = re.compile(r"<br\s*/?>|</(?:p|li|blockquote)>")
TAG = re.compile(r"</?[a-z][a-z0-9]*(?:\s[^<>]*)?>")


def from_html(markup: str) -> str:
    """Other tags leave no space, since Mastodon puts them inside links, hashtags and mentions."""
    return html.unescape(TAG.sub("", BREAK.sub("\n", markup))).strip()


class Platform(NamedTuple):
    """A record is the platform's if it has all the fields of one of `marks`.

    The first of `texts` that it holds is taken: a repost's own text is cut, and so is a long
    post's. A record that lacks one of the values in `post_if` is some other event. `details` has
    the places of an id, a time or a language that its usual name would not find.
    """

    name: str
    marks: tuple[str, ...]
    texts: tuple[str, ...]
    details: Mapping[str, tuple[str, ...]] = {"language": ("lang",)}
    convert: Callable[[str], str] = str
    post_if: tuple[tuple[str, str], ...] = ()


PLATFORMS = (
    Platform(
        "Twitter API v1.1",
        marks=(
            "extended_tweet",
            "retweeted_status",
            "full_text text",
            "id_str text",
            "id_str full_text",
        ),
        texts=(
            "retweeted_status.extended_tweet.full_text",
            "retweeted_status.full_text",
            "retweeted_status.text",
            "extended_tweet.full_text",
            "full_text",
            "text",
        ),
    ),
    Platform(
        "Twitter API v2",
        marks=("referenced_tweets text", "note_tweet text", "edit_history_tweet_ids text"),
        texts=(
            "referenced_tweets.retweeted.note_tweet.text",
            "referenced_tweets.retweeted.text",
            "note_tweet.text",
            "text",
        ),
    ),
    Platform(
        "snscrape",
        marks=("rawContent", "renderedContent content"),
        texts=("retweetedTweet.rawContent", "retweetedTweet.content", "rawContent", "content"),
    ),
    Platform(
        "Mastodon",
        marks=("content account", "content reblog", "content spoiler_text", "content visibility"),
        texts=("reblog.content", "content"),
        details={"language": ("reblog.language", "language")},
        convert=from_html,
    ),
    Platform(
        "Bluesky Jetstream",
        marks=("did kind", "did commit"),
        texts=("commit.record.text",),
        details={
            "id": ("commit.cid",),
            "time": ("commit.record.createdAt",),
            "language": ("commit.record.langs",),
        },
        post_if=(("commit.collection", "app.bsky.feed.post"), ("commit.operation", "create")),
    ),
)

# Fields that wrap posts: the API's pages and stream messages, and the account archive's items.
ENVELOPES = ("data", "statuses", "results", "tweets", "posts", "tweet")

# Fields of the messages that Twitter's streams and pages send in place of a post.
NOTICES = {
    *("delete", "scrub_geo", "limit", "status_withheld", "user_withheld", "disconnect"),
    *("warning", "friends", "event", "info", "errors", "meta", "__twarc"),
}


def platform_of(names: Collection[str]) -> Platform | None:
    """Tables made from these records name a nested field by its dotted path."""
    roots = {name.partition(".")[0] for name in names}
    found = (each for each in PLATFORMS if any(roots >= set(mark.split()) for mark in each.marks))
    return next(found, None)


def unwrapped(record: Record) -> list[Any] | None:
    """The posts inside an envelope, or None if the record is not one."""
    for name in ENVELOPES:
        inside = record.get(name)
        if isinstance(inside, dict | list):
            posts = inside if isinstance(inside, list) else [inside]
            _join_references(posts, follow(record, ("includes", "tweets")))
            return posts
    return None


def _join_references(posts: list[Any], included: Any) -> None:
    """A page of API v2 keeps the originals of its retweets apart. Flattening joins them so."""
    originals = {str(tweet.get("id")): tweet for tweet in _objects(included)}
    for post in _objects(posts):
        for reference in _objects(post.get("referenced_tweets")):
            original = originals.get(str(reference.get("id")), {})
            reference |= {key: original[key] for key in original.keys() & {"text", "note_tweet"}}


def _objects(value: Any) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


@dataclass(frozen=True, slots=True, eq=False)
class Layout:
    """`column` names the text's field where it is all there is to know: no platform, no path."""

    column: str | None
    platform: Platform | None
    texts: list[FieldPath]
    others: dict[str, list[FieldPath]]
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

    def value(self, record: Record, role: str) -> str:
        """The first that the record holds, as text, or "" if there is none."""
        for path in self.others[role]:
            if (value := follow(record, path)) or value == 0:
                several = role == "language" and isinstance(value, list)
                text = ",".join(map(as_text, value)) if several else as_text(value).strip()
                if role not in ("id", "time") or text.casefold() not in MISSING:
                    return text
        return ""

    def is_other_event(self, record: Record) -> bool:
        return self.platform is not None and any(
            follow(record, _path(dotted, record)) != value
            for dotted, value in self.platform.post_if
        )

    def __str__(self) -> str:
        shown = {"text": self.texts[-1:], **self.others, "language": []}
        parts = [f"{role} in `{'.'.join(paths[0])}`" for role, paths in shown.items() if paths]
        return ", ".join([self.platform.name, *parts] if self.platform else parts)


def layout_of(names: Sequence[str], source: Source, roles: Sequence[str], where: object) -> Layout:
    def find(role: str) -> list[FieldPath]:
        found = candidates(names, role, getattr(source, role))
        if len(found) > 1:
            options = [".".join(path) for path in found]
            raise InputError(
                f"{where}: the {role} could be in any of {listed(options)}; "
                f"say which, as in `{role}: {options[0]}`."
            )
        return found

    platform = platform_of(names)
    known = _present(platform.texts, names) if platform else []
    texts = known if known and not source.text else find("text")
    others = {role: find(role) for role in roles}
    for role in DETAILS:
        own = _present(platform.details.get(role, ()), names) if platform else []
        others.setdefault(role, own or candidates(names, role, None, every=True))
    column = texts[0][0] if texts and len(texts[0]) == 1 and not platform else None
    convert = platform.convert if platform and texts and texts[-1] in known else str
    return Layout(column, platform, texts, others, convert)


def lacking(names: Sequence[str], source: Source, roles: Sequence[str]) -> str | None:
    """The cause why records with these names cannot serve, or None if they can."""
    platform = platform_of(names)
    has_text = platform and not source.text and _present(platform.texts, names)
    for role in roles if has_text else ["text", *roles]:
        given = getattr(source, role)
        if not (found := candidates(names, role, given)):
            wanted, among = f"{given!r}" if given else f"for the {role}", listed(names)
            return f"no column {wanted} among {among}; name the right one with `{role}: NAME`"
        if found.count(found[0]) > 1:
            return f"two columns are named {found[0][0]!r}; rename one"
    return None


def is_useful(name: str, source: Source, roles: Sequence[str]) -> bool:
    """Whether a column could play a part in any layout."""
    known = (" ".join(chain(each.marks, each.texts, *each.details.values())) for each in PLATFORMS)
    return (
        name.partition(".")[0] in {path.partition(".")[0] for path in " ".join(known).split()}
        or ("label" in roles and folded(name) in PROBABILITIES)
        or any(candidates([name], role, None) for role in DETAILS)
        or any(candidates([name], role, getattr(source, role)) for role in ["text", *roles])
    )


def _path(dotted: str, names: Iterable[str]) -> FieldPath:
    return (dotted,) if dotted in names else tuple(dotted.split("."))


def _present(paths: Iterable[str], names: Sequence[str]) -> list[FieldPath]:
    return [path for dotted in paths if (path := _path(dotted, names))[0] in names]
