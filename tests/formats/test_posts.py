import bz2
import gzip
import json
import lzma

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sswe.errors import InputError
from sswe.formats import streams
from sswe.formats.posts import read_posts
from sswe.formats.source import Source
from sswe.formats.tally import Tally

TEXTS = ["Été 😊", 'a, "b"; c', "NA", "null"]
RECORDS = [{"id": number, "text": text} for number, text in enumerate(TEXTS)]
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)
CSV = 'id,text\n0,Été 😊\n1,"a, ""b""; c"\n2,NA\n3,null\n'
TSV = "id\ttext\n" + "".join(f"{number}\t{text}\n" for number, text in enumerate(TEXTS))


def parquet(table):
    sink = pa.BufferOutputStream()
    pq.write_table(table, sink)
    return sink.getvalue().to_pybytes()


FILES = {
    "lines.jsonl": LINES,
    "lines.json": LINES,
    "lines.txt": LINES,
    "lines.2018-04": LINES,
    "blank-lines.ndjson": "\ufeff\n" + LINES.replace("\n", "\r\n\r\n"),
    "array.json": json.dumps(RECORDS, ensure_ascii=False),
    "indented.json": json.dumps(RECORDS, indent=2),
    "strings.json": json.dumps(TEXTS),
    "pages.jsonl": f"{json.dumps(RECORDS[:2])}\n{json.dumps(RECORDS[2:])}\n",
    "indented-objects.json": "".join(json.dumps(record, indent=1) for record in RECORDS),
    "wrapped.json": json.dumps({"posts": RECORDS}, indent=1),
    "commas.csv": CSV,
    "old-mac.csv": CSV.replace("\n", "\r"),
    "joined.csv": CSV.replace("2,NA", "\ufeffid,text\n2,NA"),
    "titled.csv": "Export, April\n\n" + CSV,
    "one-column.csv": 'Tweet\nÉté 😊\na, "b"; c\n"NA"\nnull',
    "tabs.tsv": TSV,
    "tabs.txt": TSV,
    "titled.txt": "Export, April\t\n\t\n" + TSV,
    "bars.txt": TSV.replace("\t", "|"),
    "plain.txt": "\ufeff" + "\r\n".join(TEXTS),
    "table.parquet": parquet(pa.Table.from_pylist(RECORDS)),
    "bytes.parquet": parquet(pa.table({"text": [text.encode() for text in TEXTS]})),
}
COMPRESSORS = {
    "gz": gzip.compress,
    "bz2": bz2.compress,
    "xz": lzma.compress,
    "zst": lambda data: pa.compress(data, "zstd", asbytes=True),
}


@pytest.mark.parametrize("chunk_bytes", [23, streams.CHUNK_BYTES])
@pytest.mark.parametrize("name", FILES)
def test_every_form_gives_the_same_posts(entry, posts, monkeypatch, name, chunk_bytes):
    monkeypatch.setattr(streams, "CHUNK_BYTES", chunk_bytes)
    tally = Tally()
    assert posts(entry(name, FILES[name]), tally) == TEXTS
    assert tally.counts == {"read": 4}


@pytest.mark.parametrize("suffix", COMPRESSORS)
@pytest.mark.parametrize("name", ["lines.jsonl", "array.json", "commas.csv", "table.parquet"])
def test_compressed(entry, posts, name, suffix):
    content = FILES[name] if isinstance(FILES[name], bytes) else FILES[name].encode()
    members = COMPRESSORS[suffix](content[:9]) + COMPRESSORS[suffix](content[9:])
    assert posts(entry(f"{name}.{suffix}", members)) == TEXTS


@pytest.mark.parametrize("suffix", COMPRESSORS)
def test_an_archive_cut_anywhere_fails(entry, posts, suffix):
    whole = COMPRESSORS[suffix](LINES.encode())
    for size in range(len(whole)):
        with pytest.raises(InputError, match=rf"cut\.jsonl\.{suffix}: the archive is truncated"):
            posts(entry(f"cut.jsonl.{suffix}", whole[:size]), Tally(max_malformed=1))


@pytest.mark.parametrize("name", ["array.json", "indented.json", "table.parquet"])
@pytest.mark.parametrize("lost", [1, 12])
def test_a_cut_document_fails(entry, posts, name, lost):
    with pytest.raises(InputError, match="truncated"):
        posts(entry(name, FILES[name][:-lost]), Tally(max_malformed=1))


def test_small_files_merge_into_bounded_batches(entry, tmp_path, monkeypatch):
    monkeypatch.setattr("sswe.formats.posts.BATCH_POSTS", 4)
    for number in range(5):
        entry(f"{number}.txt", f"{number}a\n{number}b\n")
    entry("_SUCCESS", "")
    found = [b.texts.to_pylist() for b in read_posts([Source(path=str(tmp_path))], Tally())]
    assert found == [["0a", "0b", "1a", "1b"], ["2a", "2b", "3a", "3b"], ["4a", "4b"]]


def test_empty_texts_are_kept(entry, posts):
    assert posts(entry("a.jsonl", '{"text": ""}\n{"text": null}\n{"text": 7}')) == ["", "", "7"]


def test_only_the_line_end_ends_a_post(entry, posts):
    assert posts(entry("a.txt", "a\nb\rc\u2028d\x0be\n")) == ["a", "b\rc\u2028d\x0be"]


def test_half_an_emoji_is_replaced(entry, posts):
    line = r'{"text": "\ud83d\ude0a \\ud83d \ude0a \ud83d"}'
    expected = ["😊 \\ud83d \ufffd \ufffd"]
    assert posts(entry("a.jsonl", line)) == posts(entry("a.json", f"[{line}]")) == expected


def test_quotes_are_text_in_unquoted_tsv(entry, posts):
    texts = ['"Hi" he said', '"open', "between", 'shut"']
    content = "id\ttext\n" + "".join(f"1\t{text}\n" for text in texts) + '1\t"two\nlines"\n'
    assert posts(entry("a.tsv", content)) == [*texts, "two\nlines"]


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.csv", "content,body\na,b\n", {"text": "Body"}, "any of 'content', 'body'.*`text: "),
        ("a.jsonl", '{"text":"a","tweet":"b"}', {"text": "tweet"}, "line 1: .*any of"),
        ("a.csv", "id,avis\n1,b\n", {"text": "avis"}, "line 1: .*among 'id', 'avis'.*`text: "),
        ("a.csv", "kind,avis\ncomment,b\n", {"text": "avis"}, "line 1: .*among 'kind', 'avis'"),
        ("a.csv", "Message;\n\nid;text\n1;b\n", {"text": "text"}, "a title.*`text: text`"),
        ("a.txt", "id\ttexte\n1\tb\n", {"text": "texte"}, "among 'id', 'texte'.*`format: text`"),
        ("a.csv", "1,b\n", {"columns": ["id", "text"]}, "no header.*`columns: "),
        ("a.jsonl", '{"a":[{"x":"b"}]}', {"text": "a.0.x"}, "line 1: .*among 'a'.*`text: "),
        ("a.dat", "b\n", {"format": "text"}, "Set `format`"),
        ("a.txt", "b".encode("utf-16"), {"encoding": "utf-16"}, "line 1: .*`encoding"),
        ("a.csv", "text\nb".encode("utf-16-le"), {"encoding": "utf-16-le"}, "`encoding"),
        ("a.csv", "é,text\n1,b".encode("cp1252"), {"encoding": "cp1252"}, "line 1: .*`encoding"),
    ],
)
def test_what_is_not_plain_is_asked_for(entry, posts, name, content, options, message):
    with pytest.raises(InputError, match=f"(?s){name}.*{message}"):
        posts(entry(name, content))
    assert posts(entry(name, content, **options)) == ["b"]


def test_two_columns_of_one_name_are_refused(entry, posts):
    with pytest.raises(InputError, match="two columns are named 'text'"):
        posts(entry("a.csv", "text,text\na,b\n"))


def test_the_wrong_encoding_is_named(entry, posts):
    with pytest.raises(InputError, match="line 2: the text is not ascii"):
        posts(entry("a.txt", "a\né\n", encoding="ascii"))


def test_language_filter(entry, posts):
    content = "text,lang\na,pt\nb,en\nc,pt-BR\nd,\ne,ptx\n"
    tally = Tally()
    assert posts(entry("a.csv", content, language="PT"), tally) == ["a", "c"]
    assert tally.counts == {"read": 5, "other_language": 3}
    with pytest.raises(InputError, match=r"no record is marked as 'de'.*'en'"):
        posts(entry("a.csv", content, language="de"))
    with pytest.raises(InputError, match="remove `language`"):
        posts(entry("a.txt", "a\n", language="de"))


def test_a_table_may_list_several_languages(entry, posts):
    content = "text;langs\na;['en', 'fr']\nb;[\"fr\"]\nc;en, fr-CA\nd;['en']\ne;[]\n"
    assert posts(entry("a.csv", content, language="fr")) == ["a", "b", "c"]


@pytest.mark.parametrize(
    "details",
    [
        {"id_str": None, "id": 5, "created_at": "", "date": "2020"},
        {"id_str": "NA", "id": "5", "created_at": "NA", "date": "2020"},
        {"_id": {"$oid": "5"}, "created_at": {"$date": "2020"}},
    ],
)
def test_the_first_id_and_time_with_a_value_are_taken(tmp_path, details):
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": "a"} | details))
    [batch] = read_posts([Source(path=tmp_path / "a.jsonl")], Tally())
    assert batch.table.select(["id", "time"]).to_pylist() == [{"id": "5", "time": "2020"}]


def test_a_relative_path_never_gains_the_machines_folders(tmp_path, monkeypatch):
    for folder in ("me", "other"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / f"{folder}.txt").write_text("a")
    monkeypatch.chdir(tmp_path / "me")
    [batch] = read_posts([Source(path="me.txt"), Source(path=tmp_path / "other")], Tally())
    assert batch.table["file"].to_pylist() == ["me.txt", "other.txt"]
