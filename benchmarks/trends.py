"""The speed and memory of trends: python benchmarks/trends.py whole|summary MODEL POSTS.jsonl.gz...

`whole` dates a million of the posts over two years, and gives them to `sswe trend` as one file. It
then gives the first tenth to `sswe predict`. `summary` runs the summary's job alone, on one and on
ten million ready-made rows: 20,000 scored posts, repeated under new keys. In both, every other
month is happier, so that the page has as many changes to explain as it will take.
"""

import gzip
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

MILLION, SCORED, MONTHS = 1_000_000, 20_000, 24
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
SSWE = Path(sys.executable).with_name("sswe")


def measure(title: str, *command: object) -> None:
    process = subprocess.Popen(list(map(str, command)), env=os.environ | ONE_THREAD)
    _, status, usage = os.wait4(process.pid, 0)
    assert not status
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{title}: {usage.ru_utime + usage.ru_stime:.1f} CPU-seconds, {peak:.0f} MB", flush=True)


def dated(files: list[str]) -> Iterator[str]:
    for file in files:
        with gzip.open(file) as lines:
            for i, text in enumerate(json.loads(line)["text"] for line in lines):
                month = i % MONTHS | ("❤" in text or "😍" in text)
                time = f"{2020 + month // 12}-{month % 12 + 1:02}-{i % 28 + 1:02}T12:{i % 60:02}Z"
                yield json.dumps({"id": str(i), "created_at": time, "text": text}) + "\n"


def save(path: Path, files: list[str], count: int) -> Path:
    with path.open("w") as file:
        file.writelines(islice(dated(files), count))
    return path


def whole(model: str, files: list[str], folder: Path) -> None:
    posts, outputs = save(folder / "posts.jsonl", files, MILLION), ["-o", folder / "trends.csv"]
    measure("trend, 1,000,000", SSWE, "trend", model, posts, *outputs, "-o", folder / "t.html")
    save(posts, files, MILLION // 10)
    measure("predict, 100,000", SSWE, "predict", model, posts, "-o", folder / "scored.jsonl")


def summary(model: str, files: list[str], folder: Path) -> None:
    """Each step is a process, since a child's peak memory starts from its parent's."""
    save(folder / "posts.jsonl", files, SCORED)
    subprocess.run([sys.executable, __file__, "repeat", model, folder], check=True)
    for shards in 1, 10:
        command = [sys.executable, __file__, "summarise", model, folder, shards]
        measure(f"summary, {shards * MILLION:,}", *command)


def repeat(model: str, folder: str) -> None:
    import numpy as np
    import pyarrow.parquet as pq

    import sswe
    from sswe.formats.source import Source
    from sswe.formats.tally import Tally
    from sswe.trends.scoring import write_scored

    path, rng = Path(folder, "scored.parquet"), np.random.default_rng(0)
    write_scored(sswe.load(model), [Source(path=f"{folder}/posts.jsonl")], Tally(), path)
    table, about = pq.read_table(path), pq.read_metadata(path).metadata[b"sswe"]
    for shard in range(10):
        with pq.ParquetWriter(f"{folder}/{shard}.parquet", table.schema) as writer:
            for _ in range(MILLION // SCORED):
                keys = rng.integers(2**64, size=len(table), dtype=np.uint64)
                writer.write(table.drop_columns("key").append_column("key", [keys]))
            writer.add_key_value_metadata({"sswe": about})


def summarise(model: str, folder: str, shards: str) -> None:
    from sswe.report.trends import write_trends
    from sswe.workflow.settings import load_settings

    write_trends(
        scored=[Path(folder, f"{shard}.parquet") for shard in range(int(shards))],
        model=Path(model),
        view=load_settings().trends,
        demo=False,
        table=Path(folder, "trends.csv"),
        page=Path(folder, "trends.html"),
    )


if __name__ == "__main__":
    step, model, *rest = sys.argv[1:]
    if step in ("repeat", "summarise"):
        globals()[step](model, *rest)
    else:
        with TemporaryDirectory() as scratch:
            {"whole": whole, "summary": summary}[step](model, rest, Path(scratch))
