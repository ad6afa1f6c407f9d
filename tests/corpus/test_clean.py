import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sswe.corpus import clean
from sswe.errors import InputError
from sswe.formats.source import Source

POSTS = ["RT @a: Beau temps :)", "😊", "sale temps 😢", "bon :) mauvais :(", "beau temps ici", ""]


def run(folder, *files, **settings):
    """Each file is a list of posts, in which bytes stand for a raw line."""
    sources = []
    for number, posts in enumerate(files):
        lines = [p if isinstance(p, bytes) else json.dumps({"text": p}).encode() for p in posts]
        path = folder / f"{number}.jsonl"
        path.write_bytes(b"\n".join(lines))
        sources.append(Source(path=str(path)))
    defaults = {"max_malformed": 0.5, "min_words": 1, "template_words": 2, "max_posts": None}
    clean.clean_shard(
        sources=sources,
        positive=["😊", ":)"],
        negative=["😢", ":("],
        cleaned=folder / "cleaned.parquet",
        counts=folder / "counts.json",
        rejects=folder / "rejects.jsonl",
        **defaults | settings,
    )
    counts = json.loads((folder / "counts.json").read_text())
    return pq.read_table(folder / "cleaned.parquet"), counts


def test_tokens_labels_keys_and_counts(tmp_path):
    table, counts = run(tmp_path, [*POSTS, b"{broken"])
    assert table.schema.types[:4] == [pa.list_(pa.string()), pa.int8(), pa.uint64(), pa.uint64()]
    posts = table.to_pydict()
    assert posts["tokens"] == [
        ["beau", "temps", ":)"],
        ["sale", "temps", "😢"],
        ["bon", ":)", "mauvais", ":("],
        ["beau", "temps", "ici"],
    ]
    assert posts["label"] == [1, 0, None, None]
    assert len(set(posts["key"])) == 4
    assert posts["template"] == [*posts["key"][:3], posts["key"][0]]
    assert counts == {"read": 7, "dropped": {"too_short": 2, "malformed": 1}, "kept": 4, "mixed": 1}
    assert "{broken" in (tmp_path / "rejects.jsonl").read_text()


@pytest.mark.parametrize("size", [1, 4])
def test_files_and_batches_leave_no_trace(tmp_path, monkeypatch, size):
    expected, counts = run(tmp_path, POSTS)
    monkeypatch.setattr("sswe.formats.posts.BATCH_POSTS", size)
    table, split_counts = run(tmp_path, POSTS[:1], POSTS[1:])
    assert table.drop(["file", "line"]) == expected.drop(["file", "line"])
    assert split_counts == counts


@pytest.mark.parametrize("size", [1, 2, 100])
def test_max_posts_keeps_the_first_and_counts_the_rest(tmp_path, monkeypatch, size):
    monkeypatch.setattr("sswe.formats.posts.BATCH_POSTS", size)
    table, counts = run(tmp_path, POSTS, max_posts=2)
    assert table["label"].to_pylist() == [1, 0]
    assert (counts["kept"], counts["mixed"]) == (2, 0)
    assert counts["read"] == 2 + sum(counts["dropped"].values())


def test_min_words(tmp_path):
    assert run(tmp_path, POSTS, min_words=3)[0]["tokens"].to_pylist() == [["beau", "temps", "ici"]]


def test_a_shard_with_no_usable_post_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"0\.jsonl: no usable post \(2 read, 2 dropped as too_s"):
        run(tmp_path, ["😊", "@a https://a.test"])
