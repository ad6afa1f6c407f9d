import gzip
import json

import pytest

from sswe.errors import InputError
from sswe.formats.streams import MAX_RECORD_BYTES
from sswe.formats.tally import Tally

GOOD = b'{"text": "ok"}\n'


def saved(tally):
    return [json.loads(line) for line in tally.rejects.read_text("utf-8").splitlines()]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"text": "cut', "not valid JSON"),
        (b"[INFO] connected", "not valid JSON"),
        (b"42", "not a JSON object"),
        (b'{"id": 1}', "no column for the text"),
        (b'{"text": {"a": 1}}', "holds none"),
        (b'{"text": "\xe9"}', "`encoding"),
        (b"[" * 100_000, "nested deeper"),
    ],
    ids=range(7),
)
@pytest.mark.parametrize("before", [0, 2])
def test_a_bad_line_is_saved_with_its_number(entry, posts, tmp_path, line, cause, before):
    source = entry("a.jsonl", GOOD * before + line + b"\n" + GOOD * (99 - before))
    tally = Tally(tmp_path / "out/rejects.jsonl")
    assert posts(source, tally) == ["ok"] * 99
    assert tally.counts == {"read": 100, "malformed": 1}
    [reject] = saved(tally)
    assert (reject["file"], reject["line"]) == (source.path, before + 1)
    assert cause in reject["cause"]


def test_bad_rows_are_saved_with_their_lines(entry, posts, tmp_path):
    content = b'id,text\n1,"a\nb"\n2,c,d\n3,\xe9\n4,e\n5,"open\n6,lost\n'
    tally = Tally(tmp_path / "rejects.jsonl", max_malformed=1)
    assert posts(entry("a.csv", content), tally) == ["a\nb", "e"]
    assert [reject["line"] for reject in saved(tally)] == [4, 5, 7, 8]


def test_the_rejects_file_is_always_made(entry, posts, tmp_path):
    tally = Tally(tmp_path / "rejects.jsonl")
    posts(entry("a.jsonl", GOOD), tally)
    assert saved(tally) == []


def test_past_the_share_the_reading_fails(entry, posts):
    with pytest.raises(InputError, match=r"a.jsonl, line 99: .* 2 of 100 .*`max_malformed`"):
        posts(entry("a.jsonl", GOOD * 98 + b"?\n?\n"))


def test_a_hopeless_file_fails_early(entry, posts):
    tally = Tally()
    with pytest.raises(InputError, match="line 1: "):
        posts(entry("a.jsonl", b"?\n" * 50_000), tally)
    assert tally.counts["read"] == 1000


@pytest.mark.parametrize(
    ("name", "start", "filler"),
    [
        ("a.jsonl", b'{"text": "', b"a"),
        ("a.json", b'[{"text": "', b"a"),
        ("a.txt", b"", b"a"),
        ("a.csv", b'id,text\n1,"', b"a" * 1023 + b"\n"),
        ("a.xml", b"<sentence><text>", b"a"),
    ],
    ids=range(5),
)
def test_an_endless_record_is_refused(entry, posts, name, start, filler):
    megabyte = gzip.compress(filler * ((1 << 20) // len(filler)), 1)
    content = gzip.compress(start) + megabyte * 100 * (MAX_RECORD_BYTES >> 20)
    with pytest.raises(InputError, match=r"line \d.* limit of 16 MB"):
        posts(entry(f"{name}.gz", content))


@pytest.mark.parametrize(
    ("name", "content"), [("a.json", '[{"a":' * 50_000), ("a.xml", "<a>" * 50_000)], ids=range(2)
)
def test_endless_nesting_is_refused(entry, posts, name, content):
    with pytest.raises(InputError, match="nested deeper than the limit of 200"):
        posts(entry(name, content))


def test_a_long_post_is_read_whole(entry, posts):
    text = "long, " * 100_000
    assert posts(entry("a.csv", f'id,text\n1,"{text}"\n')) == [text]
    assert posts(entry("a.json", json.dumps([{"text": text}]))) == [text]


@pytest.mark.parametrize("window_log", [27, 31])
def test_a_long_zstd_window_is_not_called_damage(entry, posts, window_log):
    last_raw_block = (len(GOOD) << 3 | 1).to_bytes(3, "little") + GOOD
    frame = b"\x28\xb5\x2f\xfd\0" + bytes([window_log - 10 << 3]) + last_raw_block
    if window_log == 27:
        assert posts(entry("RC_2020-01.zst", frame)) == ["ok"]
    else:
        with pytest.raises(InputError, match=r"long window.*`zstd -d --long=31`"):
            posts(entry("RC_2020-01.zst", frame))
