"""A few Hausa labels: the texts that `sswe sample` chooses against random ones, beside TF-IDF.

    python benchmarks/few_labels.py DATA WORK [--test]

The texts come from Train, and their labels are revealed once they are chosen. The scores are
weighted F1 on 3,000 other texts of Train, which leave the posts and lose their emojis, or with
--test on the test set. TF-IDF is tried with and without emojis, and given the better score.
"""

import argparse
import subprocess
import sys
from itertools import product
from pathlib import Path

import emoji
import numpy as np
import pandas as pd
import yaml
from languages import METRICS, read, tfidf
from sklearn.metrics import f1_score

import sswe
from sswe.labels.choice import choose, draw
from sswe.model.model import Model
from sswe.text.keys import duplicate_keys
from sswe.text.tokenizer import Tokenizer
from sswe.workflow.home import HOME

HELD_OUT = 3000
ZERO_SHOT = "results/work/model/recommended_zero_shot"
WAYS = {"Random": draw, "`sswe sample`": choose}


def bare(text: str) -> str:
    return emoji.replace_emoji(text, " ")


def keyed(texts: pd.DataFrame) -> pd.DataFrame:
    return texts.assign(key=duplicate_keys(Tokenizer()(list(texts.text))))


def build(project: Path, target: str, train: str | None, cores: int) -> Model:
    settings = {"posts": "posts.jsonl", "gold": {"train": train}, "resources": {"threads": 1}}
    (project / "config.yaml").write_text(yaml.safe_dump(settings))
    command = [sys.executable, "-m", "snakemake", target, "-s", HOME / "Snakefile", f"-c{cores}"]
    with (project / "log").open("w") as log:
        subprocess.run(command, cwd=project, stderr=log, check=True)
    return sswe.load(project / target)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--test", action="store_true")
    parser.add_argument("--sizes", nargs="+", type=int, default=[200, 500])
    parser.add_argument("--seeds", type=int, default=2)
    parser.add_argument("--cores", type=int, default=2)
    args = parser.parse_args()
    folder, project = args.data / "ha", args.work / ("test" if args.test else "held-out")
    project.mkdir(parents=True, exist_ok=True)
    pool = keyed(read(folder / "gold/afrisenti_train.csv")).drop_duplicates("key")
    posts = keyed(pd.read_json(folder / "posts/part-0.jsonl.gz", lines=True))
    if args.test:
        held = read(folder / "gold/afrisenti_test.csv")
    else:
        held = pool.sample(HELD_OUT, random_state=0)
        held = held.assign(text=held.text.map(bare))
        pool, posts = pool.drop(held.index), posts[~posts.key.isin(held.key)]
    posts[["text"]].to_json(project / "posts.jsonl", orient="records", lines=True)

    def score(labels: np.ndarray) -> float:
        labels = [label or "unread" for label in labels]
        return 100 * f1_score(held.label, labels, **METRICS["weighted F1"])

    zero_shot = build(project, ZERO_SHOT, None, args.cores)
    print(f"With no labels: {score(zero_shot.predict(held.text)):.1f}\n")
    print("| Labels | Chosen by | sswe, by seed | TF-IDF, by seed |\n|---:|---|---|---|")
    for size, (name, way) in product(args.sizes, WAYS.items()):
        ours, theirs = [], []
        for seed in range(args.seeds):
            train = pool.set_index("text").loc[way(zero_shot, pool.text, size, seed)].reset_index()
            train[["text", "label"]].to_csv(project / "train.csv", index=False)
            model = build(project, "results/model", "train.csv", args.cores)
            ours.append(score(model.predict(held.text)))
            rivals = (str.lower, lambda text: bare(text.lower()))
            theirs.append(max(score(tfidf(train, held.text, prepare)) for prepare in rivals))
        cells = [", ".join(f"{each:.1f}" for each in scores) for scores in (ours, theirs)]
        print(f"| {size} | {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
