"""`sswe predict` never writes over what it reads, and keeps a replaced file's permissions."""

import os
import shutil
import signal
import stat
import subprocess
import sys
import time
from pathlib import Path

import pytest
from typer.testing import CliRunner

from sswe.cli import app
from sswe.errors import InputError
from sswe.formats.atomic import replacing
from sswe.formats.writers import WRITTEN

MODEL = Path(__file__).parents[1] / "model" / "format-1"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(MODEL, "model")
    Path("data").mkdir()
    Path("data/in.csv").write_text("id;text\n1;=) good\n")
    Path("soft.csv").symlink_to("data/in.csv")
    Path("hard.csv").hardlink_to("data/in.csv")
    old = os.umask(0o022)
    yield
    os.umask(old)


def predict(arguments):
    command = f'"$0" -c "from sswe.cli import main; main()" predict model {arguments}'
    return subprocess.run(["sh", "-c", command, sys.executable], capture_output=True, text=True)


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize(
    "arguments",
    [
        "data/in.csv -o data/in.csv",
        "data/in.csv -o soft.csv",
        "soft.csv -o data/in.csv",
        "data/in.csv -o hard.csv",
        "data/in.csv -o missing/../data/in.csv",
        "data -o data/in.csv",
        "'data/*.csv' -o data/in.csv",
        "data/in.csv -o model/model.json",
    ],
)
def test_an_output_that_is_read_is_refused_before_anything_is_written(arguments):
    before = contents()
    error = CliRunner().invoke(app, f"predict model {arguments}").exception
    assert contents() == before
    assert isinstance(error, InputError) and "is the same file as" in str(error)


@pytest.mark.parametrize(
    "arguments", ["-o data/in.csv < data/in.csv", "data/in.csv 1<> data/in.csv"]
)
def test_so_is_one_that_the_shell_redirects(arguments):
    before = contents()
    done = predict(arguments)
    assert contents() == before
    assert done.returncode == 1
    assert "is the same file as" in done.stderr


def test_a_device_may_be_both_input_and_output():
    assert predict("-o /dev/null < /dev/null").stderr == ""


def test_a_copy_of_the_input_is_replaced_and_stays_private():
    copy = Path(shutil.copy("data/in.csv", "data/copy.csv"))
    copy.chmod(0o600)
    CliRunner().invoke(app, "predict model data/in.csv -o data/copy.csv")
    assert "score" in copy.read_text()
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600


@pytest.mark.parametrize("mode", [0o600, 0o400, 0o664], ids=oct)
def test_the_draft_is_never_more_open_than_the_file_it_replaces(mode, monkeypatch):
    Path("out").touch()
    Path("out").chmod(mode)
    chmod, before_chmod = Path.chmod, []
    monkeypatch.setattr(
        Path, "chmod", lambda path, to: (before_chmod.append(path.stat().st_mode), chmod(path, to))
    )
    with replacing(Path("out")) as file:
        assert stat.S_IMODE(os.fstat(file.fileno()).st_mode) == mode
    assert not any(stat.S_IMODE(earlier) & ~mode for earlier in before_chmod)
    assert stat.S_IMODE(Path("out").stat().st_mode) == mode


@pytest.mark.skipif(os.getuid() != 0, reason="Only root can give a file away.")
def test_the_owner_and_the_group_are_kept():
    os.chown("data/in.csv", 123, 456)
    with replacing(Path("data/in.csv")):
        pass
    status = Path("data/in.csv").stat()
    assert (status.st_uid, status.st_gid) == (123, 456)


@pytest.mark.parametrize(("prefix", "status"), [([], 129), (["nohup"], 0)])
def test_a_closed_terminal_leaves_no_draft_and_spares_nohup(prefix, status):
    command = [sys.executable, "-c", "from sswe.cli import main; main()", "predict", "model"]
    with subprocess.Popen([*prefix, *command, "-o", "o.jsonl"], stdin=subprocess.PIPE) as process:
        process.stdin.write(b"good\n")
        process.stdin.flush()
        while not list(Path().glob(".partial*")):
            assert process.poll() is None
            time.sleep(0.02)
        process.send_signal(signal.SIGHUP)
    assert process.returncode == status
    assert [path.name for path in Path().glob("*o.jsonl")] == ([] if status else ["o.jsonl"])


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="Needs a device that is always full.")
@pytest.mark.parametrize("form", WRITTEN)
def test_a_full_disk_is_one_line(form):
    done = predict(f"data/in.csv --format {form} -o /dev/full")
    assert done.returncode == 1
    assert "No space left" in done.stderr
    assert done.stderr.count("\n") == 1
