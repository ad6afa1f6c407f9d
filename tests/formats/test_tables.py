import csv
import io

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from sswe.errors import InputError
from sswe.formats.source import Source
from sswe.formats.writers import delimited_lines, write_table
from sswe.lexicon.lexicon import Lexicon, read_reference


def test_text_stays_text_and_numbers_stay_numbers(tmp_path):
    words = ["=)", "-_-", "@x", "+1", "'=", "'tis"]
    write_table(tmp_path / "a.tsv", {"word": words, "score": np.array([-0.5, 1, np.nan] * 2)})
    assert (tmp_path / "a.tsv").read_bytes() == (
        b"word\tscore\n'=)\t-0.5\n'-_-\t1.0\n'@x\t\n'+1\t-0.5\n''=\t1.0\n'tis\t\n"
    )
    entries = read_reference(Source(path=tmp_path / "a.tsv"))
    assert entries == list(zip(words, ["-0.5", "1.0", ""] * 2, strict=True))


@pytest.mark.parametrize("name", ["a.csv", "a.tsv"])
@settings(deadline=None, max_examples=100)
@given(words=st.lists(st.text("'\"=-+@,;\t\r\n aé😊"), min_size=1, max_size=4))
def test_any_text_comes_back(tmp_path_factory, name, words):
    # In TSV, a quoted text with a tab and a line break can be two rows of an unquoted file too.
    assume(name == "a.csv" or not any("\t" in word and "\n" in word for word in words))
    path = tmp_path_factory.getbasetemp() / name
    write_table(path, {"word": words, "score": [1] * len(words)})
    assert [word for word, _ in read_reference(Source(path=path))] == words


def test_a_lexicon_comes_back(tmp_path):
    words = ["=)", "'=", '"', "a\tb\nc", "NA", "word"]
    Lexicon(words, -np.arange(6), np.arange(6)).save(tmp_path / "a.tsv")
    loaded = Lexicon.load(tmp_path / "a.tsv")
    assert loaded.words == words
    assert (-loaded.scores).tolist() == loaded.spreads.tolist() == list(range(6))


def test_a_users_lexicon(entry):
    source = entry("a.csv", "My lexicon; v2\n\n Word ;SCORE\nnull;-2\n")
    assert read_reference(source) == [("null", "-2")]
    with pytest.raises(
        InputError, match=r"line 1: no column 'word' among 'good', '3'.*word, score"
    ):
        read_reference(entry("b.tsv", "good\t3\n"))


def test_a_users_lexicon_may_name_its_columns(entry):
    content = "mot,note\nbon,2\n"
    with pytest.raises(InputError, match=r"no column 'score' .*`rating: NAME`"):
        read_reference(entry("a.csv", content, text="mot"))
    assert read_reference(entry("a.csv", content, text="mot", rating="note")) == [("bon", "2")]


def test_a_table_with_no_rows_keeps_its_columns(tmp_path):
    write_table(tmp_path / "a.csv", {"word": [], "score": []})
    assert (tmp_path / "a.csv").read_text() == "word,score\n"
    assert read_reference(Source(path=tmp_path / "a.csv")) == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"good": 1, "bad": -1}', "no column 'word'"),
        ('{"word": "good"}', "no column 'score'"),
        ("3", "not a JSON object"),
    ],
)
def test_json_without_the_columns_is_refused(entry, content, cause):
    with pytest.raises(InputError, match=f"line 1: {cause}"):
        read_reference(entry("a.json", content))


TEXTS, FLOATS = st.text('a ,;"\t\r\n'), st.floats()
KINDS = [TEXTS, FLOATS, TEXTS | FLOATS | st.none() | st.booleans() | st.integers()]


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.one_of(st.tuples(kind, kind) for kind in KINDS), min_size=1, max_size=3))
@pytest.mark.parametrize(("form", "mark"), [("csv", ","), ("tsv", "\t")])
def test_lines_are_those_of_the_csv_module(form, mark, columns):
    expected = ""
    for row in zip(*columns, strict=True):
        line = io.StringIO()
        csv.writer(line, delimiter=mark).writerow(None if v != v else v for v in row)
        expected += line.getvalue()[:-2] + "\n"
    assert delimited_lines(columns, form).decode() == expected
