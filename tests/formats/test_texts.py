import io
import json
import os
import subprocess
import sys
from datetime import date

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sswe.errors import InputError
from sswe.formats.records import read_texts
from sswe.formats.source import Source
from sswe.formats.streams import BLOCK_ROWS
from sswe.formats.writers import write_answers


def texts_of(source):
    return [text for batch in read_texts(source) for text in batch.texts]


def answer(source, path=None, form=None):
    def added(texts):
        return {"label": ["x"] * len(texts), "score": [-len(text) / 2 for text in texts]}

    write_answers(((found, added(found.texts)) for found in read_texts(source)), path, form)


def test_every_record_has_one_text(entry):
    assert texts_of(entry("a.txt", "\na\n\n \nb\n")) == ["", "a", "", " ", "b"]
    assert texts_of(entry("a.csv", "id,text\n1,\n2,a\n")) == ["", "a"]
    assert texts_of(entry("a.jsonl", '{"delete": {}}\n{"text": "a"}\n')) == ["", "a"]
    with pytest.raises(InputError, match="line 2"):
        texts_of(entry("a.jsonl", '{"text": "a"}\n{"te\n'))


@pytest.mark.parametrize(
    ("content", "form", "expected"),
    [
        (b"{sigh}\nid,text\n", None, ["{sigh}", "id,text"]),
        (b'{"text": "a"}\n', None, ["a"]),
        (b'{"text": "a"}\n', "text", ['{"text": "a"}']),
        (b"id,text\n1,a\n", "csv", ["a"]),
        (b"", None, []),
    ],
)
def test_standard_input(monkeypatch, content, form, expected):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert texts_of(Source(path="-", format=form)) == expected


@pytest.mark.parametrize("line", [b"a\n", b'{"text": "a"}\n'])
def test_a_pipe_is_answered_line_by_line(monkeypatch, line):
    outlet, inlet = os.pipe()
    # Reading ahead then looks like the end of the input, and fails the test without hanging it.
    os.set_blocking(outlet, False)
    with os.fdopen(outlet) as stdin, os.fdopen(inlet, "wb", buffering=0) as pipe:
        monkeypatch.setattr(sys, "stdin", stdin)
        batches = read_texts(Source(path="-"))
        for _ in range(3):
            pipe.write(line)
            assert next(batches).texts == ["a"]


def test_json_lines_keep_the_other_columns(entry, capsysbinary):
    record = {"id": 2**70, "text": "é", "label": 1, "input_label": 2, "user": {"a": [None]}}
    answer(entry("a.jsonl", json.dumps(record)))
    assert json.loads(capsysbinary.readouterr().out) == (
        record | {"input_input_label": 1, "label": "x", "score": -0.5}
    )


def test_csv_is_safe_in_a_spreadsheet_and_may_replace_its_input(entry, tmp_path):
    source = entry("a.csv", "text,label\n=),-1\n-1,@a\n")
    answer(source, tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text() == (
        "text,input_label,label,score\n'=),-1,x,-1.0\n'-1,'@a,x,-1.0\n"
    )
    assert texts_of(source) == ["=)", "-1"]


def test_a_late_json_field_gets_its_column(entry, tmp_path):
    entry("in/1.jsonl", '{"text": "a", "n": 1}')
    entry("in/2.jsonl", '{"text": "b", "n": 0.5, "user": {"id": 1}, "tags": ["t"]}')
    source = Source(path=str(tmp_path / "in"))
    answer(source, tmp_path / "a.tsv")
    answer(source, tmp_path / "a.parquet")
    assert (tmp_path / "a.tsv").read_text().splitlines()[:2] == [
        "text\tn\tuser\ttags\tlabel\tscore",
        "a\t1\t\t\tx\t-0.5",
    ]
    assert pq.ParquetFile(tmp_path / "a.parquet").read().to_pydict() == {
        "text": ["a", "b"],
        "n": [1, 0.5],
        "user": [None, '{"id":1}'],
        "tags": [None, ["t"]],
        "label": ["x", "x"],
        "score": [-0.5, -0.5],
    }


def test_a_later_table_may_not_bring_a_new_column(entry, tmp_path):
    entry("in/1.csv", "id,text\n1,a\n")
    entry("in/2.csv", "user,text\nme,b\n")
    with pytest.raises(InputError, match="lacks the columns 'user' of a later one"):
        answer(Source(path=str(tmp_path / "in")), tmp_path / "a.csv")


@pytest.mark.parametrize("texts", [[], ["a", "b"]])
def test_json_is_one_array_whatever_the_number_of_files(entry, tmp_path, texts):
    for text in ["", *texts]:
        entry(f"in/{text}1.txt", text)
    answer(Source(path=str(tmp_path / "in")), tmp_path / "a.json")
    assert [row["text"] for row in json.loads((tmp_path / "a.json").read_text())] == texts


def test_parquet_keeps_its_types(tmp_path, capsysbinary):
    label = pa.array([1], pa.int8())
    table = pa.table(
        {"text": ["a"], "day": [date(2018, 4, 1)], "user": [{"id": 1}], "label": label}
    )
    pq.write_table(table, tmp_path / "a.parquet")
    source = Source(path=str(tmp_path / "a.parquet"))
    answer(source, tmp_path / "b.parquet")
    written = pq.ParquetFile(tmp_path / "b.parquet").read()
    assert written.select(range(4)) == table.rename_columns({"label": "input_label"})
    answer(source)
    assert json.loads(capsysbinary.readouterr().out)["day"] == "2018-04-01"


@pytest.mark.parametrize("name", ["b.jsonl.gz", "b.csv.xz", "b.tsv.zst"])
def test_output_is_compressed_as_its_name_says(entry, tmp_path, name):
    answer(entry("a.txt", "a\nb\n"), tmp_path / name)
    assert texts_of(Source(path=str(tmp_path / name))) == ["a", "b"]


def test_a_failure_leaves_the_old_file(entry, tmp_path):
    entry("in/1.jsonl", '{"text": "a"}')
    entry("in/2.jsonl", "?")
    entry("out/a.jsonl", "old")
    with pytest.raises(InputError):
        answer(Source(path=str(tmp_path / "in")), tmp_path / "out/a.jsonl")
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == ["old"]


def test_heavy_libraries_stay_out(entry):
    script = """
import sys
from sswe.formats.source import Source
assert "pyarrow" not in sys.modules
from sswe.formats import records, writers
writers.write_answers((found, {}) for found in records.read_texts(Source(path=sys.argv[1])))
assert not {"pyarrow.compute", "pyarrow.parquet", "python_calamine", "xlsxwriter"} & {*sys.modules}
import sswe.formats.gold
assert not {"pandas", "tensorflow", "snakemake"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script, entry("a.txt", "a\n").path], check=True)


def test_short_lines_come_in_bounded_blocks_and_keep_their_numbers(entry):
    blocks = list(read_texts(entry("a.txt", "a\n" * (2 * BLOCK_ROWS))))
    assert max(len(found.texts) for found in blocks) == BLOCK_ROWS
    assert [n for found in blocks for n in found.numbers] == list(range(1, 2 * BLOCK_ROWS + 1))


@pytest.mark.parametrize(("length", "most"), [(1, BLOCK_ROWS), (10_000, 256)])
def test_a_parquet_block_is_bounded_though_its_values_repeat(tmp_path, length, most):
    count, path = 2 * most + 1, tmp_path / "a.parquet"
    pq.write_table(pa.table({"text": ["a" * length] * count}), path)
    blocks = list(read_texts(Source(path=str(path))))
    assert [len(found.texts) for found in blocks] == [most, most, 1]
    assert [n for found in blocks for n in found.numbers] == list(range(1, count + 1))
