import subprocess
import sys

import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from sswe.embeddings.vectors import Vectors
from sswe.errors import InputError
from sswe.evaluation.folds import grouped_splits
from sswe.evaluation.metrics import auc
from sswe.evaluation.overlap import find_overlap
from sswe.evaluation.scored import read_predictions
from sswe.labels.gold import Gold
from sswe.lexicon.lexicon import Lexicon
from sswe.paper.classifier import DenseFeatures, score_classifier, score_vote
from sswe.paper.experiments import PAPER_VARIANTS, experiments
from sswe.paper.sweep import fit_classifier, merge_lone_columns
from sswe.text.tokenizer import Tokenizer

NGRAMS = {"lowercase": [True, False], "word_ngrams": [1], "char_ngrams": [3]}
SOLVER = {"c": [1, 10], "max_iter": [2, 100]}


@pytest.fixture
def vectors(tmp_path):
    matrix = np.array([[1, 0], [-1, 0], [0, 4]], np.float32)
    Vectors(["good", "bad", "😊"], matrix).save(tmp_path / "vectors")
    return tmp_path / "vectors"


@pytest.fixture
def lexicon(tmp_path):
    Lexicon(["good", "bad", "so"], np.array([1, 0.05, 0.5]), np.zeros(3)).save(tmp_path / "l.tsv")
    return tmp_path / "l.tsv"


def fit_and_score(folder, train, tests, grid, classifier="logistic_regression", **features):
    shared = {"emojis": False, "preprocessing_b": False, "fitted": folder / "fitted", **features}
    outputs = {"validation": folder / "validation"}
    fit_classifier(
        train=train, classifier=classifier, grid=grid, folds=3, seed=0, **shared, **outputs
    )
    score_classifier(tests=tests, predictions=folder / "predictions", **shared)
    return read_predictions(folder / "predictions")


def test_the_table_is_the_papers():
    rows = experiments(PAPER_VARIANTS, [], preprocessing_b=False)
    assert [row.id for row in rows] == [str(i) for i in range(1, 25)]
    assert rows[12].features == "ngram + cnn_no_emoji"
    assert (rows[16].method, rows[16].vectors) == ("transfer", "rnn_last_no_emoji")
    twins = experiments(PAPER_VARIANTS, [], preprocessing_b=True)[24:]
    assert [row.id for row in twins] == [f"{i}_b" for i in range(2, 22)]


@pytest.mark.parametrize(
    ("classifier", "solver"),
    [("logistic_regression", SOLVER), ("svm", SOLVER), ("random_forest", {})],
)
def test_each_classifier_learns_and_ignores_test_labels(
    classifier, solver, tmp_path, make_gold, sentences, vectors, lexicon
):
    rows = [*sentences(40, seed=1), ("😊😊", 1), ("zzz", 0)]
    labels = np.array([label for _, label in rows])
    shuffled = zip(
        [text for text, _ in rows], np.random.default_rng(0).permutation(labels), strict=True
    )
    tests = [make_gold(rows, "true"), make_gold(list(shuffled), "shuffled")]
    train = make_gold(sentences(90))
    scores = fit_and_score(
        tmp_path, train, tests, NGRAMS | solver, classifier, vectors=vectors, lexicon=lexicon
    )
    assert auc(labels, scores["true"]) > 97
    assert np.isfinite(scores["true"]).all()
    assert np.array_equal(scores["true"], scores["shuffled"])


def test_the_sweep_finds_what_only_case_and_bigrams_reveal(tmp_path, make_gold, sentences, caplog):
    caplog.set_level("INFO", "sswe")
    rows = [
        (f"{text} {['A a', 'a A'][i // 2 % 2]}", i // 2 % 2)
        for i, (text, _) in enumerate(sentences(80))
    ]
    train = make_gold(rows)
    fit_and_score(tmp_path, train, [train], NGRAMS | SOLVER | {"word_ngrams": [1, 2]})
    assert 'Chose {"lowercase": false, "word_ngrams": 2,' in caplog.text


def test_scoring_a_linear_row_does_without_scikit_learn(tmp_path, make_gold, sentences, vectors):
    train = make_gold(sentences(30))
    fit_and_score(tmp_path, train, [train], {"c": [1], "max_iter": [9]}, vectors=vectors)
    code = """
import pickle, sys, sswe.paper.classifier
pickle.load(open("fitted", "rb"))
assert "sklearn" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)


def test_dense_features_are_means_and_shares_over_known_words(vectors, lexicon):
    tokens = Tokenizer()(["good good bad so unknown 😊", "unknown"])
    mean, histogram = DenseFeatures(vectors, True, lexicon)(tokens)
    assert mean.tolist() == [[0.25, 1], [0, 0]]
    assert histogram.tolist() == [[0.25, 0, 0, 0, 0, 0.25, 0, 0, 0, 0.5], [0] * 10]
    [without_emojis] = DenseFeatures(vectors, False, None)(tokens)
    assert without_emojis[0] == pytest.approx([1 / 3, 0])


def test_the_vote(tmp_path, make_gold, lexicon):
    test = make_gold([("good good bad so unknown", 1), ("bad", 0), ("meh", -1), ("unknown", 0)])
    score_vote(lexicon=lexicon, tests=[test], predictions=tmp_path / "p")
    assert read_predictions(tmp_path / "p")["test"].tolist() == [0.25, -1, 0]


def test_folds_keep_duplicates_together(make_gold, sentences):
    rows = sentences(30)
    gold = Gold.load(make_gold(rows + [(f"{text.upper()} !", label) for text, label in rows]))
    splits = grouped_splits(gold, 5, 0)
    assert sorted(np.concatenate([held for _, held in splits])) == list(range(60))
    assert all(not set(fit % 30) & set(held % 30) for fit, held in splits)


def test_too_small_a_train_is_explained(make_gold, sentences):
    with pytest.raises(InputError, match=r"only 2 independent.*evaluation\.folds"):
        grouped_splits(Gold.load(make_gold(sentences(4))), 5, 0)


def test_overlap_needs_five_words_and_looks_in_posts_and_train(tmp_path, make_gold, make_corpus):
    posts = make_corpus(["one two three four five 😊", "too short"]) / "cleaned.parquet"
    train = make_gold([("six seven eight nine ten", 1), ("other", 0)])
    texts = ["One two three four five!", "too short", "six seven eight nine ten", "a b c d e"]
    test = make_gold([(text, i % 2) for i, text in enumerate(texts)])
    find_overlap(test=test, cleaned=[posts], train=train, overlap=tmp_path / "o")
    assert np.load(tmp_path / "o").tolist() == [True, False, True, False]


def test_merging_lone_columns_changes_no_score():
    matrix = sparse.random_array((60, 400), density=0.02, rng=0, format="csr")
    labels = np.arange(40) % 2
    merged = matrix @ merge_lone_columns(matrix[:40])
    assert merged.shape[1] < 350
    plain, fast = (
        LogisticRegression(tol=1e-9).fit(m[:40], labels).decision_function(m[40:])
        for m in (matrix, merged)
    )
    assert fast == pytest.approx(plain, abs=1e-5)
