import json
from datetime import UTC, date, datetime

import openpyxl
import pytest

from sswe.errors import InputError
from sswe.formats import workbook
from sswe.formats.records import read_texts
from sswe.formats.source import Source
from sswe.formats.writers import write_answers

TEXTS = ["=1+1", "{=A1}", "-1", "007", "#N/A", "https://a.test", " été 😍\nx ", "<r>a & <b></r>"]


def save(entry, path, records):
    source = entry("a.jsonl", "\n".join(map(json.dumps, records)))
    write_answers(((f, {"score": [0.5] * len(f.texts)}) for f in read_texts(source)), path)
    return list(openpyxl.load_workbook(path).active)


def test_text_stays_text_and_is_read_back(entry, tmp_path):
    texts, path = [*TEXTS, "a\x01b", "_x0041_"], tmp_path / "a.xlsx"
    header, *rows = save(entry, path, [{"text": text, "=id": 2**60 + 1} for text in texts])
    assert [cell.value for cell in header] == ["text", "=id", "score"]
    assert [row[0].value for row in rows[: len(TEXTS)]] == TEXTS
    assert {(row[1].value, row[2].value) for row in rows} == {(str(2**60 + 1), 0.5)}
    assert {(row[0].data_type, row[0].hyperlink) for row in rows} == {("s", None)}
    assert [text for found in read_texts(Source(path=path)) for text in found.texts] == texts


def test_other_values_keep_their_kind_where_excel_has_it(tmp_path):
    kept = [12, True, datetime(2024, 1, 2, 3, 4)]
    others = [date(2024, 1, 2), datetime(2024, 1, 2, tzinfo=UTC), float("nan"), float("inf")]
    with (tmp_path / "a.xlsx").open("wb") as file:
        workbook.write_sheet([kept + others], file)
    assert list(openpyxl.load_workbook(tmp_path / "a.xlsx").active.values) == [
        (*kept, datetime(2024, 1, 2), "2024-01-02 00:00:00+00:00", None, "inf")
    ]


@pytest.mark.parametrize(
    ("records", "cause"),
    [
        ([{"text": "a"}] * 3, "3 rows in a sheet"),
        ([{"text": "a", "b": 1, "c": [2]}], "3 columns in a sheet"),
        ([{"text": "😍" * 16_384}], "32,767 characters in a cell, and row 2"),
    ],
)
def test_what_does_not_fit_is_refused_and_the_old_file_kept(
    entry, tmp_path, monkeypatch, records, cause
):
    monkeypatch.setattr(workbook, "MAX_ROWS", 3)
    monkeypatch.setattr(workbook, "MAX_COLUMNS", 3)
    path = tmp_path / "a.xlsx"
    assert len(save(entry, path, [{"text": "a", "b": {"c": 1}}] * 2)) == 3
    before = path.read_bytes()
    with pytest.raises(InputError, match=cause):
        save(entry, path, records)
    assert path.read_bytes() == before
