import pytest
from pydantic import ValidationError

from sswe.errors import InputError
from sswe.formats.source import Source, stem


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("data/2018-04.jsonl.gz", "2018-04"),
        ("v1.2.CSV", "v1.2"),
        ("2018.04", "2018.04"),
        ("dump.zst", "dump"),
    ],
)
def test_stem(name, expected):
    assert stem(name) == expected


def test_folders_are_walked_in_order_without_hidden_files(entry, tmp_path):
    for name in ["b.txt", "a/z.txt", ".DS_Store", ".git/x.txt", "~$open.xlsx"]:
        entry(name, "")
    expected = [tmp_path / "a/z.txt", tmp_path / "b.txt"]
    for path in [tmp_path, tmp_path / "*", tmp_path / "**/*.txt"]:
        assert Source(path=str(path)).files() == expected


def test_a_path_that_exists_is_not_a_glob(entry):
    entry("posts1.txt", "")
    assert [path.name for path in entry("posts[1].txt", "").files()] == ["posts[1].txt"]


def test_no_match_is_an_error(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        Source(path=str(tmp_path / "*.csv")).files()
    with pytest.raises(InputError, match="holds no files"):
        Source(path=str(tmp_path)).files()


def test_entries_as_yaml_gives_them():
    assert Source.model_validate("a.csv") == Source(path="a.csv")
    source = Source.model_validate(
        {"path": "a", "name": 2018, "positive": 4, "negative": [0, False]}
    )
    assert (source.name, source.positive, source.negative) == ("2018", ["4"], ["0", "False"])


@pytest.mark.parametrize(
    "option", [{"txet": "a"}, {"format": "pdf"}, {"encoding": "ansii"}, {"delimiter": "tab"}]
)
def test_bad_options_are_refused(option):
    with pytest.raises(ValidationError):
        Source(path="a", **option)
