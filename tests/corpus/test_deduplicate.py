import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sswe.corpus import clean, deduplicate
from sswe.corpus.deduplicate import deduplicate_shard, find_duplicates
from sswe.formats.source import Source


@pytest.fixture(autouse=True)
def several_row_groups(monkeypatch):
    monkeypatch.setattr("sswe.formats.posts.BATCH_POSTS", 3)
    monkeypatch.setattr(deduplicate, "PART_POSTS", 4)


def run(folder, *shards, max_per_template=100, seed=0):
    """The corpus and the counts of the last shard."""
    cleaned = [folder / f"{number}.parquet" for number in range(len(shards))]
    for posts, path in zip(shards, cleaned, strict=True):
        (folder / "posts.txt").write_text("\n".join(posts), encoding="utf-8")
        clean.clean_shard(
            sources=[Source(path=str(folder / "posts.txt"))],
            positive=[":)"],
            negative=[":("],
            max_malformed=0,
            min_words=1,
            template_words=2,
            max_posts=None,
            cleaned=path,
            counts=path.with_suffix(".json"),
            rejects=folder / "rejects.jsonl",
        )
    find_duplicates(
        cleaned=cleaned,
        cleaned_counts=[path.with_suffix(".json") for path in cleaned],
        max_per_template=max_per_template,
        seed=seed,
        survivors=folder / "survivors",
        counts=folder / "counts.json",
    )
    deduplicate_shard(
        cleaned=cleaned[-1], survivors=folder / "survivors", corpus=folder / "corpus.parquet"
    )
    counts = json.loads((folder / "counts.json").read_text())[cleaned[-1].stem]
    return pq.read_table(folder / "corpus.parquet"), counts


def texts(table):
    return [" ".join(tokens) for tokens in table["tokens"].to_pylist()]


def test_the_earliest_duplicate_stays(tmp_path):
    last = ["A!", "c :)", "b :(", "RT @x: c! :)", "d :(", "e", ":)", "f :) :("]
    table, counts = run(tmp_path, ["a"], ["b :("], last)
    assert texts(table) == ["c :)", "d :(", "e", "f :) :("]
    assert table.schema.types[:4] == [pa.list_(pa.string()), pa.int8(), pa.bool_(), pa.uint64()]
    assert table["label"].to_pylist() == [1, 0, None, None]
    assert table["balanced"].to_pylist() == [True, True, False, False]
    assert counts == {
        "read": 8,
        "dropped": {"too_short": 1, "duplicate": 3, "template": 0},
        "kept": 4,
        "mixed": 1,
        "positive": 1,
        "negative": 1,
        "unlabelled": 2,
        "balanced": 2,
    }


def test_templates_are_capped_across_shards_and_duplicates_use_no_place(tmp_path):
    shards = ["a b c", "a b c"], ["a b c", "a b d"], ["a b d", "a b e", "a b f", "x y", "a b g"]
    table, counts = run(tmp_path, *shards, max_per_template=3)
    assert texts(table) == ["a b e", "x y"]
    assert counts["dropped"] == {"duplicate": 1, "template": 2}


@pytest.mark.parametrize(
    ("shards", "kept"),
    [
        ([["a", "a :) :(", "a :)", "a! :)"]], ["a :)"]),
        ([["a"], ["a :("]], ["a :("]),
        ([["a :(", "a :)", "a! :)", "a"]], ["a :)"]),
        ([["a", "a :(", "a :)", "a! :(", "a! :)"]], ["a :(", "a :)"]),
        (
            [["note 1/10 :(", "note 10/10 :)", "note 9/10 :)"]],
            ["note 1 / 10 :(", "note 10 / 10 :)", "note 9 / 10 :)"],
        ),
    ],
)
def test_which_twin_stays(tmp_path, shards, kept):
    assert texts(run(tmp_path, *shards)[0]) == kept


def test_an_unlabelled_post_gives_way_to_a_twin_in_a_later_shard(tmp_path):
    run(tmp_path, ["a", "b"], ["a :)"])
    first = json.loads((tmp_path / "counts.json").read_text())["0"]
    assert (first["kept"], first["dropped"]["duplicate"]) == (1, 1)


def test_a_numbered_series_is_capped_and_labelled_posts_take_its_places(tmp_path):
    shards = ["day 1 a", "day 2 a"], ["day 3 a", "day 4 a :)", "day 5 a :(", "day 6 a :)"]
    table, counts = run(tmp_path, *shards, max_per_template=2)
    assert texts(table) == ["day 4 a :)", "day 5 a :("]
    assert counts["dropped"] == {"duplicate": 0, "template": 2}


def test_a_row_leads_back_to_its_post(tmp_path):
    records = [{"id": i, "created_at": f"day {i}", "text": t} for i, t in enumerate("a.ABcCd")]
    table, _ = run(tmp_path, ["d"], map(json.dumps, records))
    assert texts(table) == ["a", "b", "c"]
    for row in table.to_pylist():
        record = json.loads((tmp_path / row["file"]).read_text().splitlines()[row["line"] - 1])
        assert [record["text"].lower()] == row["tokens"]
        assert (str(record["id"]), record["created_at"]) == (row["id"], row["time"])


def test_the_sample_is_one_to_one_and_seeded(tmp_path):
    posts = [f"{letter} :)" for letter in "abcdefghijklmnopqrst"] + ["u :(", "v :(", "v :(", "w"]
    samples = []
    for seed in (0, 0, 1):
        table, _ = run(tmp_path, posts, seed=seed)
        sample = table.filter(table["balanced"])
        assert sample["label"].to_pylist() == [1, 1, 0, 0]
        samples.append(texts(sample))
    assert samples[0] == samples[1] != samples[2]


def test_a_shard_of_duplicates_is_empty(tmp_path):
    table, counts = run(tmp_path, ["a :)"], ["a :)"])
    assert table.column_names == [
        "tokens",
        "label",
        "balanced",
        "template",
        "id",
        "time",
        "file",
        "line",
    ]
    assert (len(table), counts["kept"], counts["balanced"]) == (0, 0, 0)
