import subprocess
import sys

import pytest

from sswe.formats.atomic import draft_of, drafting, publish


def test_a_failure_leaves_the_old_file_and_no_draft(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(ZeroDivisionError), drafting(tmp_path / "a") as draft:
        draft.write_text("new")
        raise ZeroDivisionError
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "old"}


def test_a_folder_is_replaced_with_only_the_entries_to_keep(tmp_path):
    folder = tmp_path / "model"
    for path, names in [(folder, ["stale", "notes", "both"]), (draft_of(folder), ["both"])]:
        path.mkdir()
        for name in names:
            (path / name).write_text("old" if path == folder else "new")
    publish(draft_of(folder), folder, keep=lambda name: name != "stale")
    assert {p.name: p.read_text() for p in folder.iterdir()} == {"notes": "old", "both": "new"}
    assert list(tmp_path.iterdir()) == [folder]


def test_it_is_cheap_to_import():
    code = "import sys, sswe.formats.atomic; assert not {'pyarrow', 'pydantic'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
