"""Jobs forked from one process. test_interruption.py stops them under Snakemake."""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from sswe.workflow.forks import Forks
from sswe.workflow.run import SCRIPT

JOBS = """
import json, os, pathlib, signal, tempfile, time

importer, calls = os.getpid(), []

def job(*, do: str, seen: pathlib.Path) -> None:
    calls.append(do)
    if do == "fail":
        raise ValueError("as asked")
    if do.startswith("kill"):
        os.kill(os.getpid() if do == "kill" else importer, signal.SIGKILL)
        signal.pause()
    if do == "interrupt":  # And be slow to end.
        os.kill(importer, signal.SIGTERM)
        (seen.parent / "sent").touch()
        while not (seen.parent / "go").exists():
            time.sleep(0.01)
    threads = os.environ["OMP_NUM_THREADS"]
    seen.write_text(json.dumps([importer, calls, threads, tempfile.gettempdir()]))
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    (tmp_path / "jobs.py").write_text(JOBS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("OMP_NUM_THREADS", "7")
    forks = Forks([sys.executable, *SCRIPT])

    def run(do, module="jobs"):
        """The job's status, and what it saw."""
        (folder := tmp_path / do).mkdir()
        outputs = {"seen": str(folder / "seen")}
        order = {"job": do, "root": str(folder), "log": str(folder / "log"), "demo": False}
        order |= {"call": {"function": f"{module}:job", "arguments": {"do": do}}, "gpu": False}
        order |= {"inputs": {}, "reads": {}, "outputs": outputs, "writes": outputs, "threads": 1}
        (folder / "order").write_text(json.dumps(order))
        status = forks.run(module, str(folder / "order"), str(folder))
        return status, json.loads((folder / "seen").read_text()) if status == 0 else None

    yield run
    forks.close()


pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks its jobs.")


def test_jobs_share_their_imports_and_nothing_else(run, tmp_path):
    (_, first), (_, second) = run("a"), run("b")
    assert second == [first[0], ["b"], "1", str(tmp_path / "b")]


def test_a_job_that_fails_or_is_killed_leaves_the_next_alone(run, tmp_path):
    importer = run("a")[1][0]
    assert [run("fail")[0], run("kill")[0], run("import", "absent")[0]] == [1, None, 1]
    assert "No module named 'absent'" in (tmp_path / "import/log").read_text()
    assert run("b")[1][0] == importer


def test_a_killed_parent_takes_its_job_along_and_is_replaced(run):
    importer = run("a")[1][0]
    assert run("kill the parent")[0] is None
    assert run("b")[1][0] != importer


def test_no_job_starts_after_an_interrupt(run, tmp_path):
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(run, "interrupt")
        while not (slow.done() or (tmp_path / "interrupt/sent").exists()):
            time.sleep(0.01)
        try:
            assert [run("a")[0], run("b")[0]] == [None, None]
        finally:
            (tmp_path / "interrupt/go").touch()
