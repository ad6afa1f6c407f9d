"""The speed and memory of trends: python benchmarks/trends.py speed|scale MODEL POSTS.jsonl.gz...

`speed` gives a million posts to `sswe trend`, and the first 300,000 to `sswe predict`. `scale`
gives `sswe trend` one million and then ten million short ones, each a word of the posts and an
emoji. The posts are one file, dated over two years. Every other month is happier, so that the page
has as many changes to explain as it will take.
"""

import gzip
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

MILLION, PREDICTED, MONTHS = 1_000_000, 300_000, 24
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")


def measure(title: str, *arguments: object) -> None:
    command = [Path(sys.executable).with_name("sswe"), *arguments, "--threads", "1"]
    process = subprocess.Popen(list(map(str, command)), env=os.environ | ONE_THREAD)
    _, status, usage = os.wait4(process.pid, 0)
    assert not status
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{title}: {usage.ru_utime + usage.ru_stime:.1f} CPU-seconds, {peak:.0f} MB", flush=True)


def whole(files: list[str]) -> Iterator[str]:
    for file in files:
        with gzip.open(file) as lines:
            yield from (json.loads(line)["text"] for line in lines)


def short(files: list[str]) -> Iterator[str]:
    rng, words = Random(0), sorted(set(" ".join(islice(whole(files), 20_000)).split()))
    words = [word for word in words if word.isalpha()]
    while True:
        yield f"{rng.choice(words)} {rng.choice('😍😢😢😢')}"


def save(path: Path, texts: Iterator[str], count: int) -> None:
    with path.open("w") as file:
        for i, text in enumerate(islice(texts, count)):
            month = i % MONTHS | ("❤" in text or "😍" in text)
            time = f"{2020 + month // 12}-{month % 12 + 1:02}-{i % 28 + 1:02}T12:{i % 60:02}Z"
            file.write(f'{{"id": "{i}", "created_at": "{time}", "text": {json.dumps(text)}}}\n')


def run(step: str, model: str, files: list[str], folder: Path) -> None:
    posts, outputs = folder / "posts.jsonl", ["-o", folder / "t.csv", "-o", folder / "t.html"]
    texts, counts = {"speed": (whole, [MILLION]), "scale": (short, [MILLION, 10 * MILLION])}[step]
    for count in counts:
        save(posts, texts(files), count)
        measure(f"trend, {count:,}", "trend", model, posts, *outputs)
    if step == "speed":
        save(posts, whole(files), PREDICTED)
        measure(f"predict, {PREDICTED:,}", "predict", model, posts, "-o", folder / "scored.jsonl")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        run(sys.argv[1], sys.argv[2], sys.argv[3:], Path(scratch))
