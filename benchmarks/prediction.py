"""From raw text to a score: a model folder beside multilingual MiniLM with logistic regression.

    python benchmarks/prediction.py MODEL POSTS.jsonl.gz PYTHON_WITH_SENTENCE_TRANSFORMERS

Each side is a process on one thread, timed in CPU time after a warm-up. MiniLM gets the first
thousand of the posts. Its logistic regression has random weights, which cost the same.
"""

import gzip
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import numpy as np

MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
POSTS = {"sswe": 50_000, "peer": 1_000}
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"], "1")


def _scorer(side: str, model: str) -> Callable[[list[str]], object]:
    if side == "sswe":
        import sswe

        return sswe.load(model).predict_proba
    from sentence_transformers import SentenceTransformer

    encoder = SentenceTransformer(MINILM, device="cpu")
    weights = np.random.default_rng(0).normal(size=384)
    return lambda texts: 1 / (1 + np.exp(-encoder.encode(texts) @ weights))


def _rate(side: str, model: str, posts: str) -> float:
    with gzip.open(posts) as lines:
        texts = [json.loads(line)["text"] for line in islice(lines, POSTS[side])]
    score = _scorer(side, model)
    score(texts[:32])
    started = time.process_time()
    score(texts)
    return len(texts) / (time.process_time() - started)


def measure(model: Path, posts: Path, peer_python: Path) -> dict[str, float]:
    """Posts per CPU-second."""
    rates = {}
    for side, python in {"sswe": sys.executable, "peer": peer_python}.items():
        command = [python, __file__, "--only", side, model, posts]
        output = subprocess.check_output(command, env=os.environ | ONE_THREAD, text=True)
        rates[side] = float(output.split()[-1])
    return rates


if __name__ == "__main__":
    if sys.argv[1] == "--only":
        print(_rate(*sys.argv[2:]))
    else:
        ours, peer = measure(*map(Path, sys.argv[1:])).values()
        print(f"Posts per CPU-second: sswe {ours:,.0f}, MiniLM {peer:,.1f}: {ours / peer:.0f}x")
