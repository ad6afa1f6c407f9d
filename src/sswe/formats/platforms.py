"""Where each platform's records keep a post's whole text and its language."""

import html
import re
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from sswe.formats.fields import Record, follow

BREAK = re.compile(r"<br\s*/?>|</(?:p|li|blockquote)>")
TAG = re.compile(r"</?[a-z][a-z0-9]*(?:\s[^<>]*)?>")


def from_html(markup: str) -> str:
    """Other tags leave no space, since Mastodon puts them inside links, hashtags and mentions."""
    return html.unescape(TAG.sub("", BREAK.sub("\n", markup))).strip()


class Platform(NamedTuple):
    """A record is the platform's if it has all the fields of one of `marks`.

    The first of `texts` that it holds is taken: a repost's own text is cut, and so is a long
    post's. A record that lacks one of the values in `post_if` is some other event.
    """

    name: str
    marks: tuple[str, ...]
    texts: tuple[str, ...]
    languages: tuple[str, ...]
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
        languages=("lang",),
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
        languages=("lang",),
    ),
    Platform(
        "snscrape",
        marks=("rawContent", "renderedContent content"),
        texts=("retweetedTweet.rawContent", "retweetedTweet.content", "rawContent", "content"),
        languages=("lang",),
    ),
    Platform(
        "Mastodon",
        marks=("content account", "content reblog", "content spoiler_text", "content visibility"),
        texts=("reblog.content", "content"),
        languages=("reblog.language", "language"),
        convert=from_html,
    ),
    Platform(
        "Bluesky Jetstream",
        marks=("did kind", "did commit"),
        texts=("commit.record.text",),
        languages=("commit.record.langs",),
        post_if=(("commit.collection", "app.bsky.feed.post"), ("commit.operation", "create")),
    ),
)

# Fields that wrap posts: the API's pages and stream messages, and the account archive's items.
ENVELOPES = ("data", "statuses", "results", "tweets", "posts", "tweet")

# Fields of the messages that Twitter's streams and pages send in place of a post.
NOTICES = frozenset(
    {
        *("delete", "scrub_geo", "limit", "status_withheld", "user_withheld", "disconnect"),
        *("warning", "friends", "event", "info", "errors", "meta"),
    }
)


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
            reference.update(
                {key: original[key] for key in original.keys() & {"text", "note_tweet"}}
            )


def _objects(value: Any) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
