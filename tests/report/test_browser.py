"""The page in Chromium. SSWE_DEMO_REPORT may name the demo's report, to check that as well."""

import json
import os
import shutil
from pathlib import Path

import pytest

from sswe.commands.trend import follow
from sswe.formats.source import Source
from sswe.workflow.settings import load_settings

playwright = pytest.importorskip("playwright.sync_api")

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
DEMO = os.environ.get("SSWE_DEMO_REPORT")

# Where the demo's report is named, a missing browser must fail and not pass unnoticed.
pytestmark = pytest.mark.skipif(not (CHROMIUM or DEMO), reason="No chromium on PATH.")


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="module")
def hostile_report(make_page, from_posts, from_gold):
    return make_page(**from_posts, **from_gold(["1", "3", "recommended"]))


@pytest.fixture
def visit(browser):
    """Opens a page and all its details, and checks what must hold of any report."""
    page = browser.new_page()

    def open_report(path):
        faults, requests = [], []
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda fault: faults.append(fault))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.resolve().as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        assert not faults
        assert requests == [page.url]
        assert page.locator("script, img, iframe, object, [src], [onerror]").count() == 0
        for width in (1280, 360):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") <= width
        return page

    yield open_report
    page.close()


@pytest.mark.skipif(not DEMO, reason="SSWE_DEMO_REPORT is not set.")
def test_the_demo_has_every_part(visit):
    page = visit(Path(DEMO))
    assert "made up" in page.inner_text("header")
    assert "Left out:" not in page.inner_text("main")
    assert page.locator(".verdict").count() == 4


def test_markup_in_words_texts_and_file_names_stays_text(visit, hostile_report, hostile):
    page = visit(hostile_report)
    for part in ("changed", "lexicon", "mistakes", "run"):
        assert hostile.markup in page.inner_text(f"#{part}")
    for part in ("answer", "corpus", "results", "changed", "run"):
        assert hostile.file_name in page.inner_text(f"#{part}")


def test_right_to_left_text_runs_right_to_left(visit, hostile_report, hostile):
    page = visit(hostile_report)
    for selector in ("blockquote", "#lexicon bdi"):
        element = page.locator(selector, has_text=hostile.arabic)
        assert element.evaluate("e => getComputedStyle(e).direction") == "rtl"
    assert page.locator(".map text", has_text=hostile.arabic).count()


@pytest.mark.parametrize("width", [1280, 360])
def test_the_figures_of_a_verdict_stand_apart(visit, hostile_report, width):
    page = visit(hostile_report)
    page.set_viewport_size({"width": width, "height": 800})
    gaps = page.locator(".conclusions td + td").evaluate_all("""cells => cells.map(cell => {
        if (!cell.nextElementSibling) cell.textContent = "p <0.001";  // The widest there is.
        const [before, own] = [cell.previousElementSibling, cell].map(element => {
            const text = document.createRange();
            text.selectNodeContents(element);
            return text.getBoundingClientRect();
        });
        return own.left - before.right;
    })""")
    assert min(gaps) >= 10


@pytest.mark.skipif(not DEMO, reason="SSWE_DEMO_REPORT is not set.")
def test_the_demos_trends_find_its_bad_month(visit):
    page = visit(Path(DEMO).with_name("trends.html"))
    assert "made up" in page.inner_text("header")
    assert "tram" in page.locator(".change", has_text="in 2019-04").inner_text()


def test_markup_in_trends_stays_text(visit, hostile, tmp_path):
    shards = []
    for name, emoji in ("before", "😊"), (hostile.file_name, "😢"):
        posts = [{"text": f"{hostile.markup} {i} {emoji}", "by": hostile.markup} for i in range(40)]
        (tmp_path / f"{name}.json").write_text(json.dumps(posts))
        shards.append(Source(path=tmp_path / f"{name}.json", group="by"))
    model, path = Path(__file__).parents[1] / "model" / "format-1", tmp_path / "trends.html"
    list(follow(model, shards, load_settings().trends, [path], threads=1))
    page = visit(path)
    for part in ("#groups h3", "blockquote", "#figures"):
        assert hostile.markup in page.inner_text(part)
    assert hostile.file_name in page.inner_text(".lead")
