"""Where the text and the other fields lie in records with given names, by platform or by name."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sswe.errors import InputError
from sswe.formats.cells import MISSING, FieldPath, Record, as_text, candidates, follow, listed
from sswe.formats.source import Source
from sswe.text.tags import from_html

# What a post may have beside its text. Unless the entry names one, it is never required.
DETAILS = ("id", "time", "language")
PATHS = ("text", "label", "rating", "group", "id", "time")


class Platform(NamedTuple):
    """A record is the platform's if it has all the fields of one of `marks`, which commas divide.

    The first of `texts` that it holds is taken: a repost's own text is cut, and so is a long
    post's. A record that lacks one of the values in `post_if` is some other event. `details` has
    the places of an id, a time or a language that its usual name would not find.
    """

    name: str
    marks: str
    texts: str
    details: Mapping[str, str] = {"language": "lang"}
    post_if: Mapping[str, str] = {}
    is_html: bool = False
    emojis: str = ""  # The field to which a scraper has moved them.


PLATFORMS = (
    Platform(
        "Twitter API v1.1",
        "extended_tweet, retweeted_status, full_text text, id_str text, id_str full_text",
        "retweeted_status.extended_tweet.full_text retweeted_status.full_text "
        "retweeted_status.text extended_tweet.full_text full_text text",
    ),
    Platform(
        "Twitter API v2",
        "referenced_tweets text, note_tweet text, edit_history_tweet_ids text, "
        "referenced_posts text, note_post text, edit_history_post_ids text",
        "referenced_tweets.retweeted.note_tweet.text referenced_tweets.retweeted.text "
        "referenced_posts.retweeted.note_post.text referenced_posts.retweeted.text "
        "note_tweet.text note_post.text text",
    ),
    Platform(
        "snscrape",
        "rawContent, renderedContent content",
        "retweetedTweet.rawContent retweetedTweet.content rawContent content",
    ),
    # Which of its two columns holds the post has changed with Twitter's pages, so the user says.
    Platform("Scweet", "Embedded_text Emojis", "", emojis="Emojis"),
    Platform(
        "Mastodon",
        "content account, content reblog, content spoiler_text, content visibility",
        "reblog.content content",
        {"language": "reblog.language language"},
        is_html=True,
    ),
    Platform(
        "ActivityPub",
        "actor object published type",
        "object.content",
        {"time": "published"},
        {"type": "Create"},
        is_html=True,
    ),
    Platform(
        "Bluesky Jetstream",
        "did kind, did commit",
        "commit.record.text",
        {"id": "commit.cid", "time": "commit.record.createdAt", "language": "commit.record.langs"},
        {"commit.collection": "app.bsky.feed.post", "commit.operation": "create"},
    ),
    Platform("Telegram", "text_entities type", "text", post_if={"type": "message"}),
    Platform("Reddit", "selftext subreddit_id", "text body selftext title"),
    Platform("Reddit's ids of more comments", "children count depth", "", post_if={"kind": "t1"}),
    Platform(
        "YouTube",
        "etag snippet, kind snippet",
        "snippet.topLevelComment.snippet.textOriginal snippet.topLevelComment.snippet.textDisplay "
        "snippet.textOriginal snippet.textDisplay",
        {"time": "snippet.topLevelComment.snippet.publishedAt snippet.publishedAt"},
    ),
)

# Fields that wrap posts. Not `comments`, which may hang from a post whose text has an odd name.
ENVELOPES: tuple[str, ...] = ("data", "statuses", "results", "tweets", "posts", "tweet")
ENVELOPES += ("messages", "chats", "list", "items", "orderedItems", "children")

# Fields of the messages that Twitter's streams and pages send in place of a post.
NOTICES = {
    *("delete", "scrub_geo", "limit", "status_withheld", "user_withheld", "disconnect"),
    *("warning", "friends", "event", "info", "errors", "meta", "__twarc"),
}


def platform_of(names: Collection[str]) -> Platform | None:
    """Tables made from these records name a nested field by its dotted path."""
    roots = {name.partition(".")[0] for name in names}
    marked = ((each, mark.split()) for each in PLATFORMS for mark in each.marks.split(","))
    return next((each for each, mark in marked if roots.issuperset(mark)), None)


def unwrapped(record: Record, source: Source) -> tuple[list[Any] | None, Source]:
    """An envelope's posts, or a notice's none, and the entry's paths from there on."""
    root, dotted, _ = (source.text or "").partition(".")
    for name in [root] if dotted and root in record else ENVELOPES:
        if isinstance(inside := record.get(name), dict | list):
            posts = inside if isinstance(inside, list) else [inside]
            for kind in ("tweets", "posts") if "includes" in record else ():
                _join_originals(posts, kind, _objects(record, "includes", kind))
            for replies in (["comments"], ["data", "children"]):  # YouTube's and Reddit's.
                posts = [each for p in posts for each in [p, *_objects(p, "replies", *replies)]]
            if name == root:
                paths = {k: v.removeprefix(f"{name}.") for k, v in source if k in PATHS and v}
                source = source.model_copy(update=paths)
            return posts, source
    return [] if record and record.keys() <= NOTICES else None, source


def inner_texts(record: Record) -> Iterator[str]:
    """The paths to the texts of the objects inside a record."""
    for name, value in record.items():
        for inner in [value] if isinstance(value, dict) else _objects(value)[:1]:
            usual = candidates([k for k in inner if isinstance(inner[k], str)], "text", None)
            yield from (f"{name}.{rest}" for rest in [k for (k,) in usual] or inner_texts(inner))


def _join_originals(posts: list[Any], kind: str, included: list[Record]) -> None:
    """A page of API v2 keeps the originals of its retweets apart. Flattening joins them so."""
    originals = {str(post.get("id")): post for post in included}
    for reference in (each for post in posts for each in _objects(post, f"referenced_{kind}")):
        original = originals.get(str(reference.get("id")), {})
        reference |= {k: original[k] for k in original.keys() & {"text", "note_tweet", "note_post"}}


def _objects(record: Any, *path: str) -> list[Record]:
    value = follow(record, path)
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


@dataclass(frozen=True, slots=True, eq=False)
class Layout:
    """`column` names the text's field where there is no more to know: no platform, path or list."""

    column: str | None
    platform: Platform | None
    texts: list[FieldPath]
    others: dict[str, list[FieldPath]]

    def text(self, record: Record) -> str | None:
        """The text, or None if the record has no place for one."""
        if self.is_other_event(record):
            return None
        text = None
        for path in self.texts:
            if (value := _whole(follow(record, path))) is None:
                # A null is an empty text, but a nested path may just lead nowhere.
                text = text or "" if len(path) == 1 else text
            elif not isinstance(value, dict | list):
                text = as_text(value) or text or ""
                # R writes NA where a post has no longer text, and the next field has its own.
                if text.casefold() not in MISSING:
                    break
        if text is not None and self.platform and self.platform.emojis:
            return f"{text} {as_text(record.get(self.platform.emojis))}".strip()
        return from_html(text) if text and self.platform and self.platform.is_html else text

    def value(self, record: Record, role: str) -> str:
        """The first that the record holds, as text, or "" if there is none."""
        for path in self.others[role]:
            if (value := follow(record, path)) or value == 0:
                several = role == "language" and isinstance(value, list)
                text = ",".join(map(as_text, value)) if several else as_text(value).strip()
                if role not in ("id", "time") or text.casefold() not in MISSING:
                    return text
        return ""

    def rivals(self, record: Record) -> list[str]:
        """The paths to posts that it may wrap. An API's `message` may be a mere status."""
        is_status = self.texts[0][0].lower() == "message"
        names = record if is_status and not self.others["id"] else record.keys() & ENVELOPES
        lists = [f"{k}.NAME" for k in ENVELOPES if is_status and isinstance(record.get(k), list)]
        return [*inner_texts({name: record[name] for name in sorted(names)}), *lists]

    def is_other_event(self, record: Record) -> bool:
        wanted = self.platform.post_if if self.platform else {}
        return any(follow(record, _path(dotted, record)) != wanted[dotted] for dotted in wanted)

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
                f"say which, as in `{role}: {options[0]}` or `{role}: {options[1]}`."
            )
        return found

    platform = platform_of(names)
    texts = _present(platform.texts if platform and not source.text else "", names) or find("text")
    others = {role: find(role) for role in roles}
    for role in DETAILS:
        own = _present(platform.details.get(role, ""), names) if platform else []
        others.setdefault(role, own or candidates(names, role, None, every=True))
    is_plain = texts and len(texts[0]) == 1 and not platform and {*names}.isdisjoint(ENVELOPES)
    return Layout(texts[0][0] if is_plain else None, platform, texts, others)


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
    known = " ".join(" ".join([p.marks, p.texts, *p.details.values()]) for p in PLATFORMS)
    usual = (candidates([name], role, None) for role in [*DETAILS, "probability"])
    asked = (candidates([name], role, getattr(source, role)) for role in ["text", *roles])
    return name.partition(".")[0] in re.split("[ ,.]+", known) or any(usual) or any(asked)


def _whole(value: Any) -> Any:
    """Joins a text in pieces, some of them typed. Strings alone, or items with ids, are not one."""
    objects = _objects(value) if isinstance(value, list) else []
    if not objects or any("id" in piece or "type" not in piece for piece in objects):
        return value
    pieces: list[Any] = [piece.get("text") if isinstance(piece, dict) else piece for piece in value]
    return "".join(pieces) if all(isinstance(piece, str) for piece in pieces) else value


def _path(dotted: str, names: Collection[str]) -> FieldPath:
    return (dotted,) if dotted in names else tuple(dotted.split("."))


def _present(paths: str, names: Sequence[str]) -> list[FieldPath]:
    return [path for dotted in paths.split() if (path := _path(dotted, names))[0] in names]
