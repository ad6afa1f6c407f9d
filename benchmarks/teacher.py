"""Texts labelled for each CPU-second, by sswe and by transformers' own pipeline, on one thread.

python benchmarks/teacher.py results/work/teacher/model HUB_NAME POSTS [COUNT]
"""

import sys
import time
from pathlib import Path

import numpy as np
import torch
from transformers import pipeline

from sswe.formats.source import Source
from sswe.teacher.answers import CPU_TOKENS, answer
from sswe.teacher.folder import GRAPH, Teacher, onnx_engine
from sswe.teacher.questions import sample_posts


def main(folder: str, name: str, posts: str, count: str = "300") -> None:
    torch.set_num_threads(1)
    teacher, texts = Teacher.load(Path(folder)), sample_posts([Source(path=posts)], int(count))
    engine = onnx_engine(teacher.folder / GRAPH, threads=1)
    peer = pipeline("text-classification", name, device="cpu", top_k=None, truncation=True)

    def ours(texts: list[str]) -> np.ndarray:
        batches = answer(teacher, engine, texts, CPU_TOKENS)
        logits = {row["text"]: row["logits"] for batch in batches for row in batch.to_pylist()}
        return np.array([logits[text] for text in texts])

    def theirs(texts: list[str]) -> np.ndarray:
        names = [name for _, name in sorted(peer.model.config.id2label.items())]
        rows = ({each["label"]: each["score"] for each in row} for row in peer(texts))
        return np.log([[row[name] for name in names] for row in rows])

    rates, odds, labels = [], [], []
    for title, label in (("sswe", ours), ("pipeline", theirs)):
        label(texts[:5])
        started = time.process_time()
        probabilities = teacher.probabilities(label(texts))
        rates.append(len(texts) / (time.process_time() - started))
        odds.append(np.log(probabilities[:, 2] / probabilities[:, 0]))
        labels.append(odds[-1] > 0)
        print(f"{title}: {rates[-1]:.1f} texts for each CPU-second")
    print(f"{rates[0] / rates[1]:.2f} times the rate.")
    print(f"Log-odds correlate at {np.corrcoef(odds)[0, 1]:.3f}", end=", ")
    print(f"and {np.mean(labels[0] == labels[1]):.1%} have the same sign.")


if __name__ == "__main__":
    main(*sys.argv[1:])
