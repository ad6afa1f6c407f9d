"""A post's id, time, language and place."""

import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sswe.errors import InputError
from sswe.formats.posts import read_posts
from sswe.formats.source import Source
from sswe.formats.tally import Tally

BIG = 1410387679255146497
COMMIT = {"operation": "create", "collection": "app.bsky.feed.post", "cid": "c"}
RECORD = {"text": "a", "createdAt": "T", "langs": ["en", "fr"]}


def read(*sources, names=("id", "time", "language")):
    [batch] = read_posts(sources, Tally(max_malformed=0))
    return [tuple(row.values()) for row in batch.table.select(names).to_pylist()]


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({"text": "a"}, (None, None, None)),
        ({"text": "a", "id": BIG, "created_utc": 1625097601.0}, (str(BIG), "1625097601", None)),
        ({"text": "a", "id": 0, "time": "", "lang": "fr"}, ("0", None, "fr")),
        ({"text": "a", "id": 1, "id_str": "2", "created_at": "T"}, ("2", "T", None)),
        ({"data": {"text": "a", "id": "1", "created_at": "T"}}, ("1", "T", None)),
        ({"rawContent": "a", "id": 1, "date": "T", "lang": "fr"}, ("1", "T", "fr")),
        ({"content": "", "id": "2", "reblog": {"content": "a", "id": "1"}}, ("2", None, None)),
        ({"did": "d", "commit": COMMIT | {"record": RECORD}}, ("c", "T", "en,fr")),
    ],
)
def test_the_usual_fields_are_found(entry, record, expected):
    assert read(entry("a.jsonl", json.dumps(record))) == [expected]


def test_several_usual_names_are_no_error_and_values_stay_as_written(entry):
    content = "ID,id,id,text,time,Date\n007,8,9,a,10:00,01/02/2024\n"
    assert read(entry("a.csv", content)) == [("007", "01/02/2024", None)]


def test_an_entry_names_its_columns_or_is_told_that_they_are_missing(entry):
    record = json.dumps({"text": "a", "id": 1, "key": 2, "meta": {"sent": "T"}})
    assert read(entry("a.jsonl", record, id="key", time="meta.sent")) == [("2", "T", None)]
    for name, content in [("a.jsonl", record), ("a.csv", "text,date\na,T\n")]:
        with pytest.raises(InputError, match="no column 'when'"):
            read(entry(name, content, time="when"))


@pytest.mark.parametrize(
    ("kind", "value", "expected"),
    [
        (pa.timestamp("ns"), 1, "1970-01-01 00:00:00.000000001"),
        (pa.timestamp("ms", "Nowhere/Known"), 1000, "1970-01-01 00:00:01.000+0000"),
        (pa.date32(), 3_000_000, "10183-09-21"),
    ],
)
def test_times_that_python_cannot_hold_are_read_from_parquet(tmp_path, kind, value, expected):
    pq.write_table(pa.table({"text": ["a"], "date": pa.array([value], kind)}), tmp_path / "a.pq")
    assert read(Source(path=tmp_path / "a.pq"), names=["time"]) == [(expected,)]


def test_files_are_named_from_the_folder_that_they_share(entry):
    may, june = entry("may/a.csv", "Title\n\nid,text\n1,a\n"), entry("june/a.txt", "b\nc\n")
    assert read(may, names=["file", "line"]) == [("a.csv", 4)]
    places = [("may/a.csv", 4), ("june/a.txt", 1), ("june/a.txt", 2)]
    assert read(may, june, names=["file", "line"]) == places
