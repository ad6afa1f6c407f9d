import re
from datetime import date, datetime

import openpyxl
import pytest

from sswe.errors import InputError
from sswe.trends.times import parse_time


@pytest.mark.parametrize(
    "text",
    [
        "2024-01-05T23:30:00Z",
        "2024-01-06 01:30:00.000000000+02:00",
        "2024-01-05 23:30:00 UTC",
        "Fri Jan 05 23:30:00 +0000 2024",
        "Fri, 5 Jan 2024 18:30:00 -0500",
        "Sat Jan 06 2024 00:30:00 GMT+0100 (CET)",
        "2024-01-05 18:30:00 -0500 EST",
        "2024-01-06T00:30:00+01:00[Europe/Paris]",
        "1704497400",
        "1704497400.0",
        "1704497400000",
    ],
)
def test_an_instant(text):
    assert parse_time(text) == datetime.fromisoformat("2024-01-05T23:30Z")


@pytest.mark.parametrize(
    "text", ["2024-01-25", "20240125", "202401250000", "2024/1/25", "1/25/2024", "25 Jan 2024"]
)
def test_a_day(text):
    assert parse_time(text) == datetime(2024, 1, 25)


@pytest.mark.parametrize(
    "text", ["12:30", "Jan 5", "2024", "45292", "0001-01-01", "2024-13-01", "1970-01-01T00:00Z"]
)
def test_nothing_is_made_up(text):
    assert parse_time(text) is None


@pytest.mark.parametrize("text", ["1900-01-01", "1904-01-01", "1969-12-31T19:00-05:00"])
def test_a_zero_is_no_time(text):
    assert parse_time(text) is None


def test_a_format_needs_a_year():
    assert parse_time("25/01", "%d/%m") is None


@pytest.mark.parametrize("text", ["01/02/2024", "1.2.24 10:30", "01-Feb-24", "1/2/2024 3:04:05 PM"])
def test_a_date_with_two_readings_asks_for_a_format_and_offers_one_that_fits(text):
    with pytest.raises(InputError, match="two ways") as error:
        parse_time(text)
    form = re.search(r"time_format: '(.+)'", str(error.value))[1]
    assert parse_time(text, form).date() == date(2024, 2, 1)


def test_the_format_settles_it_and_a_wrong_one_is_noticed(trend, save):
    save("a.jsonl", [(day, "good") for day in ("01/02/2024", "02/02/2024", "25/02/2024")])
    with pytest.raises(InputError, match=r"a\.jsonl, line 1: the date '01/02/2024'"):
        trend("a.jsonl")
    assert [row["period"] for row in trend("a.jsonl", "--time-format", "%d/%m/%Y")] == ["2024-02"]
    with pytest.raises(InputError, match="line 3: the time '25/02/2024' cannot be read as %m"):
        trend("a.jsonl", "--time-format", "%m/%d/%Y")


def test_a_column_that_holds_no_times_is_an_error(trend, save):
    with pytest.raises(InputError, match="'12:30' cannot be read"):
        trend(save("a.jsonl", [("12:30", "good")]))


def test_a_workbooks_dates_in_a_named_column(trend):
    book = openpyxl.Workbook()
    for row in [("Quand", "text"), (date(2024, 1, 2), "good"), (datetime(2024, 2, 1, 9), "bad")]:
        book.active.append(row)
    book.save("a.xlsx")
    assert [row["period"] for row in trend("a.xlsx", "--time", "quand")] == ["2024-01", "2024-02"]
