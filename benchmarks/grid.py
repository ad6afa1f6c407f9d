"""Row 1's sweep beside GridSearchCV over a Pipeline: the same candidates on the same folds.

python benchmarks/grid.py TRAIN
"""

import sys
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import FeatureUnion, Pipeline
from threadpoolctl import threadpool_limits

from sswe.evaluation.folds import CrossValidation
from sswe.formats.source import Source
from sswe.labels.gold import Gold, prepare_gold
from sswe.paper.sweep import Sweep
from sswe.workflow.settings import load_settings

GRID = load_settings().evaluation.sweep.model_dump()


def _sswe(gold: Gold) -> float:
    validation = CrossValidation(gold, folds=5, seed=0)
    Sweep(gold, [], "logistic_regression", GRID, seed=0).search(validation)
    return max(validation.aucs().values())


def _peer(gold: Gold) -> float:
    words = TfidfVectorizer(token_pattern=r"\S+", sublinear_tf=True, dtype=np.float32)
    chars = TfidfVectorizer(analyzer="char_wb", sublinear_tf=True, dtype=np.float32)
    features = FeatureUnion([("words", words), ("chars", chars)])
    pipeline = Pipeline([("ngrams", features), ("classifier", LogisticRegression())])
    grid = [
        {
            "ngrams__words__lowercase": [lowercase],
            "ngrams__chars__lowercase": [lowercase],
            "ngrams__words__ngram_range": [(1, n) for n in GRID["word_ngrams"]],
            "ngrams__chars__ngram_range": [(2, n) for n in GRID["char_ngrams"]],
            "classifier__C": GRID["c"],
            "classifier__max_iter": GRID["max_iter"],
        }
        for lowercase in GRID["lowercase"]
    ]
    splits = CrossValidation(gold, folds=5, seed=0).splits
    search = GridSearchCV(pipeline, grid, scoring="roc_auc", cv=splits, refit=False)
    with warnings.catch_warnings(action="ignore"):
        search.fit([" ".join(text) for text in gold.cased.to_lists()], gold.labels)
    return 100 * search.best_score_


def measure(train: Path) -> dict[str, float]:
    """Sweeps per CPU-second, on one thread. Both must find about the same best AUC."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "train.parquet")
        prepare_gold(sources=[Source(path=str(train))], name="train", emoticons=[], gold=path)
        gold = Gold.load(path).polar()
    rates, best = {}, {}
    for name, sweep in {"sswe": _sswe, "peer": _peer}.items():
        with threadpool_limits(1):
            started = time.process_time()
            best[name] = sweep(gold)
            rates[name] = 1 / (time.process_time() - started)
    if abs(best["sswe"] - best["peer"]) > 0.2:
        sys.exit(f"The sweeps disagree on the best AUC: {best}")
    return rates


if __name__ == "__main__":
    ours, peer = measure(Path(sys.argv[1])).values()
    print(f"sswe {1 / ours:.1f} s, GridSearchCV {1 / peer:.1f} s: {ours / peer:.1f}x")
