"""From raw text to a score: a model folder beside 8-bit MiniLM, fastText and VADER.

    pip install ".[teacher]" vaderSentiment fasttext-wheel
    python benchmarks/prediction.py MODEL POSTS.jsonl.gz

Every side runs on one thread, and is timed in CPU time. `sswe predict` reads the whole file and
writes its answers, start-up included. The others are timed after a warm-up, on texts in memory.
MiniLM runs in ONNX Runtime in batches of like length, with no classifier on top. fastText has word
bigrams and character 3-5-grams, learnt from random labels, which cost the same.
"""

import gzip
import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import fasttext
from threadpoolctl import threadpool_limits
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import sswe
from sswe.teacher.answers import CPU_TOKENS, answer
from sswe.teacher.fetch import fetch_teacher
from sswe.teacher.folder import GRAPH, Teacher, onnx_engine

MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
TEXTS, SLOW_TEXTS = 40_000, 2000
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")


def rate(score: Callable[[list[str]], object], texts: list[str]) -> float:
    score(texts[-32:])
    started = time.process_time()
    score(texts)
    return len(texts) / (time.process_time() - started)


def command_seconds(model: str, file: Path) -> float:
    command = [Path(sys.executable).with_name("sswe"), "predict", model, file, "--threads", "1"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, stdout=subprocess.DEVNULL, env=os.environ | ONE_THREAD, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def minilm(work: Path) -> Callable[[list[str]], object]:
    fetch_teacher(model=MINILM, classes={}, for_gpu=False, teacher=work / "minilm")
    teacher, engine = Teacher.load(work / "minilm"), onnx_engine(work / "minilm" / GRAPH, 1)
    # `answer` reads its tokenizer at each call, which is no part of the work.
    tokenizer = teacher.tokenizer()
    object.__setattr__(teacher, "tokenizer", lambda: tokenizer)
    return lambda texts: list(answer(teacher, engine, texts, CPU_TOKENS))


def fast_text(work: Path, texts: list[str]) -> Callable[[list[str]], object]:
    lines = (f"__label__{i % 3} {' '.join(text.lower().split())}\n" for i, text in enumerate(texts))
    (work / "labelled").write_text("".join(lines))
    options = {"wordNgrams": 2, "minn": 3, "maxn": 5, "epoch": 1, "thread": 1, "verbose": 0}
    model = fasttext.train_supervised(str(work / "labelled"), **options)
    return lambda texts: model.predict([" ".join(text.lower().split()) for text in texts])


def main(folder: str, posts: str) -> None:
    with gzip.open(posts) as lines:
        texts = [json.loads(line)["text"] for line in lines]
    model, vader = sswe.load(folder), SentimentIntensityAnalyzer().polarity_scores
    many, few = texts[:TEXTS], texts[:SLOW_TEXTS]
    with TemporaryDirectory() as name, threadpool_limits(1):
        work = Path(name)
        rates = {
            "`sswe predict`": len(texts) / command_seconds(folder, Path(posts)),
            "`model.classify`": rate(model.classify, many),
            "`model.classify`, one text a call": rate(lambda t: [*map(model.classify, t)], few),
            "MiniLM in 8 bits": rate(minilm(work), few),
            "fastText": rate(fast_text(work, texts[-TEXTS:]), many),
            "VADER, one text a call": rate(lambda t: [*map(vader, t)], many),
        }
        (work / "one.txt").write_text("One text\n")
        first = min(command_seconds(folder, work / "one.txt") for _ in range(3))
    print("| | Texts a CPU-second | Times MiniLM |\n|---|---:|---:|")
    for side, value in rates.items():
        print(f"| {side} | {value:,.0f} | {value / rates['MiniLM in 8 bits']:.1f} |")
    size = sum(file.stat().st_size for file in Path(folder).iterdir()) / 1e6
    print(f"\nThe first answer takes {first:.2f} CPU-seconds, and the folder {size:.1f} MB.")


if __name__ == "__main__":
    main(*sys.argv[1:])
