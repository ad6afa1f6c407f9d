import pytest

from sswe.formats.posts import read_posts
from sswe.formats.source import Source
from sswe.formats.tally import Tally


@pytest.fixture
def entry(tmp_path):
    """Writes a file, and gives its entry with the options."""

    def write(name, content, **options):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return Source(path=str(path), **options)

    return write


@pytest.fixture
def posts():
    """The texts of a source, read under a tally."""

    def read(source, tally=None):
        with tally or Tally() as tally:
            batches = read_posts([source], tally)
            return [text for batch in batches for text in batch.texts.to_pylist()]

    return read


@pytest.fixture
def workbook(tmp_path):
    """Writes a workbook with the given rows on each sheet, and gives its path."""
    from openpyxl import Workbook

    def write(**sheets):
        book = Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "book.xlsx")
        return str(tmp_path / "book.xlsx")

    return write
