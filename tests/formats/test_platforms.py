import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sswe.errors import InputError
from sswe.formats.source import Source
from sswe.formats.tally import Tally

WHOLE, CUT = "all of it & more 😊", "all of…"
STREAMED = {"id_str": "1", "text": CUT, "extended_tweet": {"full_text": WHOLE}, "lang": "fr"}
RETWEET = {"id": "2", "text": f"RT @a: {CUT}", "lang": "fr"}
REFERENCE = {"type": "retweeted", "id": "1"}
STATUS = {
    "content": '<p>all of <a href="https://x.example/"><span>i</span>t</a> &amp; more 😊</p>',
    "account": {"note": "<p>about me</p>"},
    "reblog": None,
    "language": "fr",
}


def jetstream(collection, operation="create", **record):
    commit = {"operation": operation, "collection": f"app.bsky.feed.{collection}", "record": record}
    return {"did": "did:plc:a", "time_us": 1, "kind": "commit", "commit": commit}


POSTS = {
    "v1.1 extended": {"id_str": "1", "full_text": WHOLE, "lang": "fr"},
    "v1.1 stream": STREAMED,
    "v1.1 retweet": {**RETWEET, "retweeted_status": STREAMED},
    "v1.1 quote": {"id_str": "1", "text": WHOLE, "quoted_status": {"text": "no"}, "lang": "fr"},
    "v1.1 search page": {"statuses": [STREAMED], "search_metadata": {}},
    "v1.1 as a table": {"text": CUT, "extended_tweet.full_text": WHOLE, "lang": "fr"},
    "v1.1 from R": {"text": WHOLE, "extended_tweet.full_text": "NA", "lang": "fr"},
    "v2 long": {"text": CUT, "note_tweet": {"text": WHOLE}, "lang": "fr"},
    "v2 stream": {"data": {"id": "1", "text": WHOLE, "lang": "fr"}, "matching_rules": []},
    "v2 flattened": {**RETWEET, "referenced_tweets": [{**REFERENCE, "text": WHOLE}]},
    "v2 reply": {
        "text": WHOLE,
        "referenced_tweets": [{"type": "replied_to", "id": "1", "text": "no"}],
        "lang": "fr",
    },
    "v2 page": {
        "data": [{**RETWEET, "referenced_tweets": [REFERENCE]}],
        "includes": {"tweets": [{"id": "0", "text": "no"}, {"id": "1", "text": WHOLE}]},
        "meta": {"result_count": 1},
    },
    "snscrape": {"rawContent": WHOLE, "renderedContent": "no", "content": "no", "lang": "fr"},
    "old snscrape": {"content": WHOLE, "renderedContent": "no", "lang": "fr"},
    "snscrape retweet": {"rawContent": CUT, "retweetedTweet": {"rawContent": WHOLE}, "lang": "fr"},
    "Mastodon": STATUS,
    "Mastodon boost": {**STATUS, "content": "", "language": None, "reblog": STATUS},
    "Jetstream": jetstream("post", text=WHOLE, langs=["en", "fr"]),
}
NOTICES = [
    {"delete": {"status": {"id": 1}}},
    {"limit": {"track": 12}},
    {"status_withheld": {"id": 1}},
    {"meta": {"result_count": 0}, "__twarc": {}},
    {"data": [], "meta": {}},
    {"did": "did:plc:a", "kind": "identity", "identity": {}},
    jetstream("like"),
    jetstream("post", "delete"),
    jetstream("generator", text="not a post"),
]


@pytest.mark.parametrize("shape", POSTS)
def test_the_whole_text_and_its_language_are_found(entry, posts, shape):
    assert posts(entry("a.jsonl", json.dumps(POSTS[shape]), language="fr")) == [WHOLE]


@pytest.mark.parametrize("shape", ["v1.1 retweet", "v2 flattened", "Mastodon", "Jetstream"])
def test_shapes_hold_in_parquet(tmp_path, posts, shape):
    pq.write_table(pa.Table.from_pylist([POSTS[shape]]), tmp_path / "a.parquet")
    assert posts(Source(path=str(tmp_path), language="fr")) == [WHOLE]


def test_a_post_that_reads_na_is_kept(entry, posts):
    assert posts(entry("a.csv", "full_text,text\nNA,NA\nnull,\n")) == ["NA", "null"]


def test_account_archive(entry, posts):
    items = json.dumps([{"tweet": POSTS["v1.1 extended"]}] * 2, indent=2)
    assert posts(entry("tweets.js", f"window.YTD.tweets.part0 = {items};")) == [WHOLE] * 2


def test_notices_are_counted_and_skipped(entry, posts):
    tally = Tally()
    assert posts(entry("a.jsonl", "\n".join(map(json.dumps, [*NOTICES, STREAMED]))), tally) == [
        WHOLE
    ]
    assert tally.counts == {"read": len(NOTICES) + 1, "not_a_post": len(NOTICES)}
    assert tally.forms == ["jsonl: Twitter API v1.1, text in `text`, id in `id_str`"]


def test_html_breaks_keep_words_apart(entry, posts):
    status = {**STATUS, "content": "<p>a<br />b</p><p>&lt;3 &lt;b&gt;</p>"}
    assert posts(entry("a.jsonl", json.dumps(status))) == ["a\nb\n<3 <b>"]


def comment(text):
    return {"kind": "youtube#comment", "etag": "e", "snippet": {"textOriginal": text}}


def activity(kind, inside):
    return {"type": kind, "actor": "https://x.example/a", "published": "2024", "object": inside}


def message(text, kind="message"):
    return {"id": 1, "type": kind, "text": text, "text_entities": []}


def listing(*things):
    children = [{"kind": kind, "data": data} for kind, data in things]
    return {"kind": "Listing", "data": {"children": children}}


MORE = ("more", {"count": 2, "depth": 1, "children": ["k3x9", "k3y1"]})
THREAD = {"etag": "e", "snippet": {"topLevelComment": comment("a")}}
CHAT = {
    "messages": [message("", "service"), message("a"), message([{"type": "bold", "text": "b"}])]
}
BOOST = activity("Announce", "https://x.example/1")
EXPORTS = {
    "YouTube": {"etag": "e", "items": [THREAD | {"replies": {"comments": [comment("b")]}}]},
    "Mastodon outbox": {
        "orderedItems": [BOOST, *(activity("Create", {"content": f"<p>{t}</p>"}) for t in "ab")]
    },
    "Telegram chat": CHAT,
    "Telegram account": {"about": "", "chats": {"about": "", "list": [CHAT]}},
    "Reddit": {"data": {"children": [{"kind": "t1", "data": {"body": text}} for text in "ab"]}},
    "Reddit thread": [
        listing(("t3", {"title": "a", "selftext": "", "subreddit_id": "t5_1"})),
        listing(("t1", {"body": "b", "replies": listing(MORE)})),
    ],
    "Reddit replies": listing(("t1", {"body": "a", "replies": listing(("t1", {"body": "b"}))})),
    "YouTube without etags": [{"kind": "k", "snippet": {"textDisplay": text}} for text in "ab"],
}


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("export", EXPORTS)
def test_posts_in_a_list(entry, posts, export, indent):
    assert posts(entry("a.json", json.dumps(EXPORTS[export], indent=indent))) == ["a", "b"]


def test_any_other_list_is_named_by_a_path(entry, posts):
    content = json.dumps({"caption": "no", "comments": [{"text": "a"}, {"text": "b"}]})
    for options in ({}, {"text": "comments"}):
        with pytest.raises(InputError, match=r"`text: comments\.text`"):
            posts(entry("a.json", content, **options))
    assert posts(entry("a.json", content, text="comments.text")) == ["a", "b"]


INSIDE = [{"text": "a"}, {"text": "b"}]


@pytest.mark.parametrize(
    ("wrapper", "path"),
    [
        ({"message": "ok", "data": INSIDE}, "data.text"),
        ({"message": None, "id": 7, "data": {"items": INSIDE}}, "data.items.text"),
        ({"Message": "ok", "Result": {"Reviews": INSIDE}}, "Result.Reviews.text"),
        ({"text": "A page", "posts": INSIDE}, "posts.text"),
        ({"hits": {"hits": [{"_source": each} for each in INSIDE]}}, "hits.hits._source.text"),
    ],
)
def test_a_wrapper_is_never_taken_for_a_post(entry, posts, wrapper, path):
    with pytest.raises(InputError, match=f"`text: {path}`"):
        posts(entry("a.json", json.dumps(wrapper)))
    assert posts(entry("a.json", json.dumps(wrapper), text=path)) == ["a", "b"]


def test_a_wrapper_is_seen_after_one_with_no_posts(entry, posts, monkeypatch):
    monkeypatch.setattr("sswe.formats.streams.CHUNK_BYTES", 8)
    pages = '{"message": "busy", "data": null}\n{"message": "ok", "data": [{"avis": "a"}]}'
    with pytest.raises(InputError, match=r"line 2: .*`text: message` or `text: data\.NAME`"):
        posts(entry("a.jsonl", pages))


@pytest.mark.parametrize(
    "post",
    [
        {"text": "x", "comments": INSIDE, "data": {"likes": 1}, "children": []},
        {"id": 1, "message": "x", "comments": {"data": INSIDE}},
        {"message": "x", "user": {"name": "a"}, "posts": 3},
    ],
)
def test_a_post_may_hold_other_objects(entry, posts, post):
    assert posts(entry("a.jsonl", json.dumps(post))) == ["x"]


def test_a_path_passes_over_other_events(entry, posts):
    events = "\n".join(map(json.dumps, [jetstream("like"), POSTS["Jetstream"]]))
    assert posts(entry("a.jsonl", events, text="commit.record.text")) == [WHOLE]
