import json
from pathlib import Path

import openpyxl
import pytest

from sswe.errors import InputError

JANUARY = [("2024-01-09", text) for text in ("good a", "good b", "bad c", "so so")]


def pick(rows, *names):
    return [",".join(row[name] for name in names) for row in rows]


def test_shares_a_gap_and_what_is_left_out(trend, save):
    more = [("2024-03-01", "bad"), ("2024-03-02", ""), (None, "good"), ("soon", "good")]
    rows = trend(save("a.jsonl", JANUARY + more))
    assert pick(rows, "period", "n", "negative", "neutral", "positive", "net", "unread") == [
        "2024-01,4,25.0,25.0,50.0,25.0,0",
        "2024-02,0,,,,,0",
        "2024-03,1,100.0,0.0,0.0,-100.0,1",
    ]
    assert float(rows[0]["net_low"]) < 0 < 25 < float(rows[0]["net_high"])
    assert "Left out: 2 with no time, 1 with no readable text." in trend.notes
    assert "line 8: the time 'soon' cannot be read" in trend.notes


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--by", "day"], ["2024-12-29,1", "2024-12-30,1"]),
        (["--by", "week"], ["2024-W52,1", "2025-W01,1"]),
        (["--by", "day", "--zone", "America/Lima"], ["2024-12-29,1", "2024-12-30,1"]),
        (["--by", "day", "--zone", "Asia/Tokyo"], ["2024-12-30,2"]),
    ],
)
def test_a_zone_shifts_only_the_times_that_have_one(trend, save, options, expected):
    save("a.jsonl", [("2024-12-29T23:00Z", "good"), ("2024-12-30", "bad")])
    assert pick(trend("a.jsonl", *options), "period", "n") == expected


def test_a_shard_with_no_times_is_a_period(trend, save):
    files = [save(name, [(None, "good")]) for name in ("spring.jsonl", "a/x.jsonl", "b/x.jsonl")]
    rows = trend(*files, save("dated.jsonl", JANUARY), "./spring.jsonl", save("empty.jsonl", []))
    expected = ["2024-01,4", "spring,1", "a/x.jsonl,1", "b/x.jsonl,1", "empty,0"]
    assert pick(rows, "period", "n") == expected
    assert "name their column with" in trend.notes


def test_copies_meet_across_shards_and_within_a_period(trend, save, monkeypatch):
    monkeypatch.setattr("sswe.trends.cells.BATCH_POSTS", 3)
    monkeypatch.setattr("sswe.trends.scoring.ROW_GROUP_BYTES", 0)
    copies = [("2024-01-31", text) for text in ("RT @x: good a", "Good a! https://a.test/1")] * 2
    files = save("a.jsonl", JANUARY), save("b.jsonl", [*copies, ("2024-02-01", "good a")])
    assert pick(trend(*files), "n", "positive", "repeats") == ["8,75.0,50.0", "1,100.0,0.0"]
    once = trend(*files, "--once")
    assert pick(once, "n", "positive", "repeats") == ["4,50.0,50.0", "1,100.0,0.0"]


def test_copies_do_not_narrow_the_interval(trend, save):
    distinct = [(time, f"{text} {i}") for i in range(100) for time, text in JANUARY]
    lows = [trend(save("a.jsonl", rows))[0]["net_low"] for rows in (JANUARY * 100, distinct)]
    assert float(lows[0]) < 0 < 15 < float(lows[1])


def test_groups_from_a_column(trend, save):
    brands = ["=b", "=b", "(all)", None]
    rows = [(*post, brand) for post, brand in zip(JANUARY, brands, strict=True)]
    assert pick(trend(save("a.jsonl", rows), "--group", "brand"), "group", "n", "net") == [
        "(all),4,25.0",
        "'=b,2,100.0",
        "'(all)',1,-100.0",
        "(none),1,0.0",
    ]


@pytest.mark.parametrize(
    ("keyword", "n"),
    [("été", 2), ("tram,bus", 2), ("new  tram", 1), ("$c++", 1), ("电池", 1), ("❤️", 2), ("x", 0)],
)
def test_a_keyword_is_a_whole_word_in_any_case(trend, save, keyword, n):
    texts = ["ÉTÉ❤", "#été bus", "société ❤️", "New\ntram", "trams $C++", "这个电池很好"]
    save("a.jsonl", [("2024-01-01", text) for text in texts])
    assert pick(trend("a.jsonl", "--keyword", keyword), "n") == ["6", str(n)]


def test_a_keyword_meets_any_spelling_that_reads_the_same(trend, save):
    found = {"AT&T": "at&amp;t", "écran": "E\u0301cran", "don't": "don’t", "l’eau": "l'eau"}
    found |= {"izmir": "İzmir", "sale": "𝐒𝐀𝐋𝐄", "a b": "a\xa0b", "(all)": "(all)"}
    save("a.jsonl", [("2024-01-01", text) for text in found.values()])
    rows = trend("a.jsonl", *(f"--keyword={keyword}" for keyword in found))
    assert pick(rows, "n") == ["8", *"1" * 8]


def test_the_models_mistakes_are_corrected_unless_declined(trend, save):
    rows = {"negative": {"negative": 0, "positive": 100}, "positive": {"positive": 9, "unread": 1}}
    Path("model/confusion.json").write_text(json.dumps(rows))
    assert pick(trend(save("a.jsonl", JANUARY)), "negative", "positive") == ["33.33,41.67"]
    assert pick(trend("a.jsonl", "--no-correct"), "negative", "positive") == ["25.0,50.0"]
    Path("model/confusion.json").write_text("[]")
    with pytest.raises(InputError, match="is damaged"):
        trend("a.jsonl")


def test_several_outputs(trend, save):
    assert trend(save("a.jsonl", JANUARY), "-o", "t.xlsx", "-o", "t.tsv") == []
    assert list(openpyxl.load_workbook("t.xlsx").active.values)[1][:3] == ("2024-01", 4, 25)
    assert Path("t.tsv").read_text().startswith("period\tn\tnegative\tneutral\tpositive\tnet\t")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("a.csv -o a.csv", "same file as the input"),
        ("a.csv -o t.pdf", "must end in .html"),
        ("a.csv --by year", "by: .*'day', 'week' or 'month'"),
        ("a.csv --zone Paris", "'Paris' is not a time zone"),
        ("a.csv --time when", "no column 'when'"),
        ("a.csv --group text --keyword a", "not by both"),
        ("a.csv --keyword a,", "keywords: .*at least 1"),
        ("a.csv", "no post to follow. Left out: 1 with no readable text"),
    ],
)
def test_errors_name_their_cause_and_spare_the_input(trend, arguments, cause):
    Path("a.csv").write_text("date,text\n2024-01-01,\n")
    with pytest.raises(InputError, match=cause):
        trend(*arguments.split())
    assert Path("a.csv").read_text() == "date,text\n2024-01-01,\n"
