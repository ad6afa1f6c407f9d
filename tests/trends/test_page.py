import json
import re
from hashlib import sha256
from pathlib import Path

import pytest


def month(name, outages=0):
    texts = [f"the {['good', 'bad', 'plain'][i % 3]} day {i}" for i in range(300)]
    return [
        (f"{name}-01", text)
        for text in texts
        + [f"the bad outage #now 🔌 {i}, ask jo@example.org" for i in range(outages)]
    ]


@pytest.fixture
def page(trend, save):
    def write(rows, *options):
        trend(save("a.jsonl", rows), "-o", "t.html", *options)
        return Path("t.html").read_text("utf-8")

    return write


@pytest.mark.parametrize("options", [[], ["--once"]])
def test_a_change_has_its_words_and_posts(page, options, monkeypatch):
    monkeypatch.setattr("sswe.trends.changes.SAMPLED_POSTS", 400)
    monkeypatch.setattr("sswe.trends.changes.AT_ONCE", 1)
    rows = month("2024-01") + month("2024-02", 3) + month("2024-03", 300) + month("2024-05")
    html = page(rows, *options)
    rise, fall = re.findall(r"<article.*?</article>", html, re.DOTALL)
    assert "+50.0" in rise
    assert "−49.0" in fall
    for change, title in (rise, "Used less"), (fall, "Used more"):
        words = re.findall(r"<span><bdi>(.*?)</bdi>", change.partition(title)[2])
        assert {"bad", "outage", "🔌"} <= set(words)
        assert not {"the", "hashtag"} & set(words)
        assert re.search(r"the bad outage.*\s+<small><bdi class=\"file\">2024-03", change)
    assert "jo@" not in html
    assert html.count('class="band"') == 2
    assert sha256(b"{}").hexdigest()[:12] in html


def test_chance_is_no_change(page):
    html = page(month("2024-01") + month("2024-04", 10), "--keyword", "absent")
    assert "within chance of <bdi>2024-01</bdi>" in html
    assert "No change from one month to the next exceeds chance." in html
    assert "No posts." in html


def test_more_months_change_no_earlier_verdict_or_word(trend, save, monkeypatch):
    """The fall is three standard errors, and the added shard is read first."""
    monkeypatch.setattr("sswe.trends.changes.SAMPLED_POSTS", 300)
    files = [save("b.jsonl", month("2024-01") + month("2024-02", 70))]
    later = [post for i in range(24) for post in month(f"{2025 + i // 12}-{i % 12 + 1:02}", 70)]
    stories = []
    for added in [], [save("a.jsonl", later)]:
        trend(*added, *files, "-o", "t.html")
        stories.append(
            re.findall(r"<article.*?</article>", Path("t.html").read_text("utf-8"), re.S)
        )
    assert stories[0] == stories[1]
    assert "outage" in stories[0][0]


def test_complaints_that_grow_among_plain_praise_are_a_change(page):
    errs = {"negative": {"negative": 700, "positive": 300}}
    errs["positive"] = {"negative": 300, "positive": 700}
    Path("model/confusion.json").write_text(json.dumps(errs))
    rows = [
        (name, f"{'bad' if i < bad else 'good'} {i}")
        for name, bad in [("2024-01", 10), ("2024-02", 60)]
        for i in range(500)
    ]
    assert re.search(r"a change of <span[^>]*>. −4\.1<", page(rows))


def test_the_latest_change_and_those_of_all_posts_are_explained_first(page, monkeypatch):
    monkeypatch.setattr("sswe.report.trends.SHOWN_CHANGES", 2)
    rows = month("2024-01") + month("2024-02", 900) + month("2024-03") + month("2024-04", 150)
    titles = re.findall(r"<h3>\s+<span.*", page(rows, "--keyword", "the"))
    assert [re.findall('"file">(.*?)<', title) for title in titles] == [
        ["2024-04", "2024-03"],
        ["2024-04", "the", "2024-03"],
    ]
