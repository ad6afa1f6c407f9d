"""The recommended model in every language, with the default settings, beside TF-IDF.

    python benchmarks/languages.py DATA WORK [NAME ...]

DATA has a folder for each language, as docs/results.md describes. The projects are made under WORK,
where a second call finds them done. The table is printed in Markdown. TF-IDF is tried with and
without emojis, and given the better test score.
"""

import argparse
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import emoji
import numpy as np
import pandas as pd
import yaml
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import GroupKFold
from sklearn.pipeline import make_pipeline, make_union

import sswe
from sswe.formats.gold import NAMES, read_gold
from sswe.formats.source import Source
from sswe.text.keys import duplicate_keys
from sswe.text.tokenizer import Tokenizer
from sswe.workflow.home import HOME

METRICS = {
    "macro-F1": {"average": "macro", "labels": ["negative", "neutral", "positive"]},
    "weighted F1": {"average": "weighted", "labels": ["negative", "neutral", "positive"]},
    "mean F1 of the polar classes": {"average": "macro", "labels": ["negative", "positive"]},
}
# The folder, its metric, Train, the test set, and the ratings. With no Train, the test is folded.
RUNS = {
    "Hausa": ("ha", "weighted F1", "afrisenti_train.csv", "afrisenti_test.csv", None),
    "Arabic": (
        "ar",
        "mean F1 of the polar classes",
        "arsarcasm2_train.csv",
        "arsarcasm2_test.csv",
        None,
    ),
    "Indonesian": ("id", "macro-F1", "smsa_train.csv", "smsa_test.csv", None),
    "Thai": ("th", "macro-F1", "wisesight_train.csv", "wisesight_test.csv", None),
    "French": ("fr", "macro-F1", "restaurants_train.xml", "deft2017.csv", "reviews.jsonl.gz"),
    "French-folds": ("fr", "macro-F1", None, "deft2017.csv", None),
    "English": ("en", "macro-F1", "restaurants_train.xml", "umsab.csv", None),
}
POSTS = {
    "English": "part-1.*"
}  # A third of them, which have more labels than any other language's.


def read(path: Path) -> pd.DataFrame:
    gold = read_gold(Source(path=str(path)))
    return pd.DataFrame({"text": gold.texts, "label": [NAMES[label] for label in gold.labels]})


def splits(train: Path | None, test: Path, project: Path) -> Iterator[tuple[Path, pd.DataFrame]]:
    texts = read(test)
    if train:
        yield train, texts
        return
    twins = duplicate_keys(Tokenizer()(list(texts.text)))
    for fit, held in GroupKFold(5, shuffle=True, random_state=0).split(texts, groups=twins):
        texts.iloc[fit].to_csv(project / "train.csv", index=False)
        yield project / "train.csv", texts.iloc[held]


def tfidf(train: pd.DataFrame, texts: pd.Series, prepare: Callable[[str], str]) -> np.ndarray:
    """Word 1-2-grams and character 2-5-grams, untuned, with classes of equal weight."""
    options = {"preprocessor": prepare, "sublinear_tf": True}
    words = TfidfVectorizer(ngram_range=(1, 2), **options)
    characters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), **options)
    regression = LogisticRegression(C=4, class_weight="balanced", max_iter=200)
    return (
        make_pipeline(make_union(words, characters), regression)
        .fit(train.text, train.label)
        .predict(texts)
    )


def calibration_error(answers: pd.DataFrame) -> float:
    """The mean gap between the label's probability and its being right, over ten bins."""
    sure = answers[["p_negative", "p_neutral", "p_positive"]].max(axis=1)
    gaps = ((answers.label == answers.truth) - sure).groupby((10 * sure).astype(int))
    return 100 * gaps.sum().abs().sum() / len(answers)


def measure(name: str, data: Path, work: Path, teacher: str | None, cores: int) -> str:
    language, metric, train, test, ratings = RUNS[name]
    folder, project = data.resolve() / language, work.resolve() / name
    project.mkdir(parents=True, exist_ok=True)
    parts = []
    for gold, held in splits(train and folder / "gold" / train, folder / "gold" / test, project):
        settings = {
            "posts": str(folder / "posts" / POSTS.get(name, "*")),
            "ratings": ratings and str(folder / ratings),
            "gold": {"train": str(gold)},
            "teacher": {"model": teacher},
            "resources": {"threads": 1},  # So that the figures repeat exactly.
        }
        (project / "config.yaml").write_text(yaml.safe_dump(settings))
        command = [sys.executable, "-m", "snakemake", "model", "-s", HOME / "Snakefile"]
        with (project / "log").open("w") as log:
            subprocess.run([*command, f"-c{cores}"], cwd=project, stderr=log, check=True)
        zero_shot = sswe.load(project / "results/work/model/recommended_zero_shot")
        answers = pd.DataFrame(sswe.load(project / "results/model").classify(held.text))
        answers = answers.assign(zero_shot=zero_shot.predict(held.text), truth=list(held.label))
        rivals = {"tfidf": str.lower, "bare": lambda text: emoji.replace_emoji(text.lower(), " ")}
        parts.append(
            answers.assign(**{k: tfidf(read(gold), held.text, f) for k, f in rivals.items()})
        )
    answers = pd.concat(parts, ignore_index=True).fillna("unread")
    ours, *rivals, zero_shot = [
        100 * f1_score(answers.truth, answers[column], **METRICS[metric])
        for column in ("label", "tfidf", "bare", "zero_shot")
    ]
    figures = " | ".join(
        f"{score:.1f}" for score in [ours, max(rivals), zero_shot, calibration_error(answers)]
    )
    return f"| {name} | {metric} | {len(answers):,} | {figures} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("names", nargs="*", default=list(RUNS), help=", ".join(RUNS))
    parser.add_argument("--cores", type=int, default=2)
    parser.add_argument("--teacher", help="A value for teacher.model.")
    args = parser.parse_args()
    print("| Run | Metric | Test texts | sswe | TF-IDF | Zero-shot | Calibration error |")
    print("|---|---|---:|---:|---:|---:|---:|")
    for name in args.names:
        print(measure(name, args.data, args.work, args.teacher, args.cores), flush=True)


if __name__ == "__main__":
    main()
