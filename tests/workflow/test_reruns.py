"""Which jobs Snakemake plans after each kind of change to a finished run."""

import os
import shutil
from dataclasses import replace
from fnmatch import filter as matching
from functools import reduce
from operator import getitem

import pytest

from sswe.workflow import call
from sswe.workflow.home import DEFAULTS, HOME, PACKAGE
from sswe.workflow.settings import load_settings, read_config

BASE = {
    "posts": ["m1.txt", "m2.txt"],
    "ratings": ["stars.csv"],
    "gold": {"train": "train.csv", "tests": ["t1.csv", "t2.csv"]},
    "monitor": ["new1.txt"],
    "sswe": {"variants": ["cnn", "rnn_max_no_emoji"]},
    "lexicon": {"reference": "afinn.csv"},
    "model": {"networks": ["cnn", "rnn_max"]},
}
FILES = "m0.txt m1.txt m2.txt m3.txt stars.csv train.csv t1.csv t2.csv t3.csv afinn.csv other.csv"
FILES += " new1.txt new2.txt"


def rows(*ids):
    """The jobs that fit and score these rows of the table."""
    return [*(f"{verb}_*.{row}.0" for row in ids for verb in ("fit", "score")), *TABLE]


def variant(name, *ids):
    return [f"train_variant.{name}.0", f"export_vectors.{name}", "compare_neighbours", *rows(*ids)]


def network(name):
    return [f"pretrain.{name}", f"fine_tune.{name}", *ZERO_SHOT]


# Patterns of job names. Each list holds a stage and all that follows from it.
TABLE = ["assemble_table", "write_report"]
CLASSIFIERS = rows(1, 2, 3, 6, 9, 12, 15, 23)
NGRAMS = rows(1, 3, 12, 15, 23)
TRANSFER = rows(18, 21)
CNN, RNN = variant("cnn", 6, 12, 18), variant("rnn_max_no_emoji", 9, 15, 21)
SENTPROP = ["sentprop.0", "publish_lexicon", "score_lexicons", "score_vote.*", *rows(23)]
LEXICONS = [*SENTPROP, "recommend_lexicon"]
PUBLISH = ["publish_model", "score_shard.*", "write_trends"]
STACK = ["stack", "score_model.recommended", *PUBLISH, *TABLE]
TUNING = ["fine_tune.*", *STACK]
ZERO_SHOT = ["assemble_zero_shot", "score_model.recommended_zero_shot", *STACK]
MODEL = network("*")
DISTANT = ["fit_distant_ngrams", "fine_tune.*", *ZERO_SHOT]
LESSONS = ["prepare_lessons", "negate_from_train", *DISTANT, *MODEL]
WORD2VEC = ["word2vec.*", "export_vectors.word2vec", *rows(2, 3), *CNN, *RNN, *LEXICONS, *LESSONS]
ENCODED = ["rate_emojis", *LESSONS]
VOCABULARY = ["encode*", *ENCODED, *WORD2VEC]
CHECKS = ["check_labelled", "export_vectors.[cr]nn*", *TABLE]
POSTS = ["check_labelled*", *VOCABULARY]
RATINGS = ["*_ratings.*", "*.ratings", "*.rated*", "*_rated*", "find_overlap.*", *ENCODED]
DUPLICATES = ["find_duplicates.*", "deduplicate*", *POSTS]
SHARDS = ["find_duplicates.posts", "deduplicate.*", "find_overlap.*", *POSTS]
CLEANING = ["clean*", *DUPLICATES, "find_overlap.*"]
SCORING = ["score_classifier.*", "score_transfer.*", "score_vote.*", "score_model.*"]
SCORING += [*PUBLISH, *TABLE]

# Every leaf of config.yaml, with the jobs that it reruns.
RERUNS = {
    "posts": ["clean.m3", *SHARDS],
    "ratings": RATINGS,
    "gold.train": [
        "prepare_train",
        "find_overlap.*",
        *CLASSIFIERS,
        *TRANSFER,
        "split_train",
        "negate_from_train",
        *TUNING,
    ],
    "gold.tests": ["prepare_test.t3", "find_overlap.t3", *SCORING],
    "seed": [*DUPLICATES, *CLASSIFIERS, "split_train"],
    "seeds": ["word2vec.*.1", "train_variant.*.1", "sentprop.1", "fit_*.1", "score_*.1", *TABLE],
    "gpus": [],
    "monitor": ["score_shard.new2", "write_trends"],
    "trends.by trends.zone trends.once trends.correct trends.keywords": ["write_trends"],
    "emojis.positive emojis.add.positive emojis.add.negative emojis.drop": ["clean.*", *SHARDS],
    "emojis.negative": ["*"],  # Its new seed is an emoticon, which every text's tokens depend on.
    "stars.worst stars.negative stars.positive stars.best": RATINGS,
    "cleaning.min_words cleaning.template_words": CLEANING,
    "cleaning.max_posts cleaning.max_malformed": CLEANING,
    "cleaning.max_per_template": DUPLICATES,
    "word2vec.dimensions word2vec.window word2vec.epochs word2vec.min_words_read": WORD2VEC,
    "word2vec.negative word2vec.sample word2vec.skip_gram word2vec.pretrained": WORD2VEC,
    "word2vec.reread": ["word2vec.seeds_only.0", "*_rated.0", *LEXICONS, *LESSONS],
    "word2vec.min_count word2vec.max_words word2vec.labelled_only": VOCABULARY,
    "sswe.variants": variant("rnn_avg_no_emoji", 8, 14, 20),
    "sswe.architectures": variant("gru*", "gru*"),
    "sswe.preprocessing_b": ["*.b", "word2vec.word2vec_b.0", *variant("*_b", "*_b")],
    "sswe.epochs sswe.batch_size sswe.learning_rate": [*CNN, *RNN],
    "sswe.dropout sswe.max_tokens sswe.held_out": [*CNN, *RNN],
    "sswe.min_labelled": CHECKS,
    "sswe.cnn.filters sswe.cnn.widths sswe.cnn.dense": CNN,
    "sswe.rnn.units sswe.rnn.layers": RNN,
    "lexicon.words lexicon.bootstrap": LEXICONS,
    "lexicon.neighbors lexicon.damping lexicon.seed_share": SENTPROP,
    "lexicon.reference": ["score_lexicons", "write_report"],
    "evaluation.classifier evaluation.sweep.c evaluation.sweep.max_iter": CLASSIFIERS,
    "evaluation.folds": [*CLASSIFIERS, *TRANSFER, "split_train", *TUNING],
    "evaluation.bootstrap": TABLE,
    "evaluation.sweep.word_ngrams evaluation.sweep.char_ngrams evaluation.sweep.lowercase": NGRAMS,
    "evaluation.transfer.epochs evaluation.transfer.batch_size": TRANSFER,
    "evaluation.transfer.learning_rate": TRANSFER,
    "model.networks": network("rnn_avg"),
    "model.cnn.filters model.cnn.widths model.cnn.dense": network("cnn"),
    "model.rnn.units model.rnn.layers": network("rnn_max"),
    "model.dropout model.max_texts": MODEL,
    "model.held_out model.max_words model.neutral model.negators model.contrasts": LESSONS,
    "model.pretraining.epochs model.pretraining.batch_size model.pretraining.max_tokens": MODEL,
    "model.pretraining.learning_rate model.pretraining.embedding_rate": MODEL,
    "model.pretraining.word_dropout model.pretraining.noise": MODEL,
    "model.tuning.epochs model.tuning.batch_size model.tuning.learning_rate": TUNING,
    "model.tuning.word_dropout model.tuning.noise model.tuning.max_tokens": TUNING,
    "model.tuning.embedding_rate model.tuning.bolder": TUNING,
    "model.emoji_weight model.neutral_share": ZERO_SHOT,
    "model.balance": STACK,
    "resources.threads resources.memory_factor resources.runtime_factor": [],
}
EXPECTED = {leaf: jobs for names, jobs in RERUNS.items() for leaf in names.split()}

# The new values that `changed` cannot make up.
VALUES = {
    "posts": [*BASE["posts"], "m3.txt"],
    "ratings": ["other.csv"],
    "monitor": ["new?.txt"],
    "trends.by": "week",
    "trends.zone": "Asia/Tokyo",
    "trends.keywords": ["tram", ["bus", 38]],
    "gold.train": "other.csv",
    "gold.tests": [*BASE["gold"]["tests"], "t3.csv"],
    "emojis.positive": [*read_config(DEFAULTS)["emojis"]["positive"], "🍕"],
    "emojis.negative": [*read_config(DEFAULTS)["emojis"]["negative"], "T.T.T"],
    "emojis.add.positive": ["🚀"],
    "emojis.add.negative": ["📉"],
    "emojis.drop": ["😐"],
    "cleaning.max_posts": 1000,
    "word2vec.pretrained": "other.csv",
    "sswe.variants": [*BASE["sswe"]["variants"], "rnn_avg_no_emoji"],
    "sswe.architectures": [{"name": "gru", "builder": "examples/gru.py:build"}],
    "lexicon.reference": "other.csv",
    "evaluation.classifier": "svm",
    "model.networks": ["cnn", "rnn_avg"],
    "model.pretraining.epochs": 1,
    "model.tuning.word_dropout": 0.1,
    "model.balance": 1,
    "model.negators": ["not"],
    "model.contrasts": ["but"],
    "word2vec.epochs": 1,
    "resources.threads": 7,
}


def leaves(section, prefix=""):
    for key, value in section.items():
        yield from leaves(value, f"{prefix}{key}.") if isinstance(value, dict) else [prefix + key]


def changed(leaf):
    if leaf in VALUES:
        return VALUES[leaf]
    match value := reduce(getitem, leaf.split("."), read_config(DEFAULTS)):
        case bool():
            return not value
        case list():
            return value[:-1] or value * 2
        case float() if value:
            return value * 0.9
        case _:
            return value + 1


@pytest.fixture(scope="module")
def make_finished(make_project):
    def make():
        project = make_project(BASE)
        for name in FILES.split():
            (project.folder / name).write_text("text")
        project.pretend_to_run()
        return project

    return make


@pytest.fixture(scope="module")
def finished(make_finished):
    return make_finished()


def assert_reruns(project, overrides, patterns, **resources):
    planned, jobs = project.plan(overrides, **resources)
    assert [pattern for pattern in patterns if not matching(jobs, pattern)] == []
    assert planned == {job for pattern in patterns for job in matching(jobs, pattern)}


def test_every_setting_is_covered():
    """test_teacher.py has the teacher's."""
    assert set(EXPECTED) == set(leaves(read_config(DEFAULTS) | {"teacher": {}}))


@pytest.mark.parametrize("leaf", EXPECTED)
def test_a_setting_reruns_its_jobs_and_no_others(finished, leaf):
    overrides = {leaf: changed(leaf)}
    assert load_settings(BASE, overrides) != load_settings(BASE)
    assert_reruns(finished, overrides, EXPECTED[leaf])


@pytest.mark.parametrize(
    ("overrides", "patterns"),
    [
        ({"posts": ["m2.txt", "m1.txt"]}, ["write_report"]),
        ({"posts": ["m1.txt"]}, SHARDS),
        ({"posts": ["m2.txt"]}, SHARDS),
        ({"posts": ["m[012].txt"]}, ["clean.m0", *SHARDS]),
        ({"gold.tests": ["t1.csv"]}, SCORING),
        ({"ratings": []}, ["find_overlap.*", *ENCODED]),
        ({"sswe.min_labelled": 5, "sswe.cnn.filters": 5}, [*CHECKS, *CNN]),
        ({"sswe.variants": ["cnn"]}, ["compare_neighbours", *TABLE]),
        ({"sswe.variants": ["rnn_max_no_emoji", "cnn"]}, ["compare_neighbours", "write_report"]),
    ],
)
def test_adding_and_removing(finished, overrides, patterns):
    assert_reruns(finished, overrides, patterns)


def test_more_cores_rerun_nothing(finished):
    assert_reruns(finished, {}, [], cores=64)


def test_a_file_replaced_by_an_older_one_of_its_size_is_read_again(make_finished, monkeypatch):
    monkeypatch.setattr("sswe.workflow.receipts.SETTLED_NS", 0)
    project = make_finished()
    assert_reruns(project, {}, [])
    before = (project.folder / "t1.csv").stat()
    (project.folder / "t1.csv").write_text("TEXT")
    os.utime(project.folder / "t1.csv", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert_reruns(project, {}, ["prepare_test.t1", "find_overlap.t1", *SCORING])


def test_a_copy_with_new_dates_and_no_memory_reruns_just_what_changed(finished, tmp_path):
    copy = replace(finished, folder=tmp_path / "copy")
    shutil.copytree(finished.folder, copy.folder, ignore=shutil.ignore_patterns(".snakemake"))
    for name in FILES.split():
        (copy.folder / name).touch()
    assert_reruns(copy, {}, [])
    assert_reruns(copy, {"word2vec.dimensions": 200}, WORD2VEC)


def test_intermediate_files_may_be_deleted_but_a_result_that_was_altered_is_redone(make_finished):
    project = make_finished()
    shutil.rmtree(project.folder / "results/work/posts/cleaned")
    assert_reruns(project, {}, [])
    (project.folder / "results/embeddings/cnn.vec").write_text("cut sh")
    assert_reruns(project, {}, ["export_vectors.cnn"])


@pytest.mark.parametrize(
    ("library", "patterns"),
    [
        ("emoji", ["*"]),
        ("gensim", WORD2VEC),
        ("tensorflow", [*CNN, *RNN, *MODEL]),
        ("scikit-learn", [*CLASSIFIERS, *CNN, *RNN, *ENCODED[1:], "split_train"]),
        ("jinja2", [*PUBLISH, "write_report"]),
        ("typer", []),
    ],
)
def test_an_upgraded_library_reruns_the_jobs_that_use_it(finished, monkeypatch, library, patterns):
    real = call._version
    monkeypatch.setattr(call, "_version", lambda n, env: "99" if n == library else real(n, env))
    assert_reruns(finished, {}, patterns)


@pytest.fixture
def library(tmp_path, monkeypatch):
    """A copy of the library, with new time stamps, whose code the rules then track."""
    copy = tmp_path / "src" / "sswe"
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(PACKAGE, copy, copy_function=shutil.copy, ignore=ignore)
    monkeypatch.setattr(call, "PACKAGE", copy)
    caches = [value for value in vars(call).values() if hasattr(value, "cache_clear")]
    for cached in caches:
        cached.cache_clear()
    yield copy
    for cached in caches:
        cached.cache_clear()


@pytest.mark.parametrize(
    ("file", "old", "new", "patterns"),
    [
        ("cli.py", "help=", "epilog=", []),
        ("formats/files.py", "\nimport ", "\n# A comment.\n\nimport ", []),
        ("formats/files.py", '"""\n', ' More."""\n', []),
        ("formats/files.py", "\n\n\ndef ", "\n\nUNUSED = 1\n\n\ndef ", []),
        ("embeddings/word2vec.py", "= 5, 50", "= 5, 51", WORD2VEC),
        ("paper/layout.py", "booktabs", "tabs", TABLE),
        ("lexicon/sentprop.py", "\ndef ", "\nnp.seterr()\ndef ", SENTPROP),
        ("networks/fast/lstm.py", "np.", "numpy.", [*CNN, *RNN, *MODEL]),
    ],
)
def test_changed_code_reruns_its_stages(finished, library, file, old, new, patterns):
    source = (library / file).read_text()
    assert old in source
    (library / file).write_text(source.replace(old, new))
    assert_reruns(finished, {}, patterns)


@pytest.mark.parametrize(
    "stage",
    [
        "from sswe.package import thing\ndef job(): thing()",
        "from sswe.package.deep import thing as other\ndef job(): other()",
        "from sswe.package import deep\ndef job(): deep.thing()",
        "import sswe.package.deep\ndef job(): sswe.package.deep.thing()",
        "def job():\n    from sswe.package import (\n thing,  # (a)\n)\n    thing()",
        "from sswe.package import thing\nA = {}\nA[1] = thing\ndef job(): A",
        "from sswe.package import thing\nclass A:\n    def f(self): thing()\ndef job(): A",
    ],
)
def test_every_form_of_import_is_followed(library, stage):
    (library / "package").mkdir()
    (library / "package" / "__init__.py").write_text("from sswe.package.deep import thing")
    deep = "import gensim.models\nfrom sklearn import svm\ndef thing(): gensim, svm"
    (library / "package" / "deep.py").write_text(deep)
    (library / "stage.py").write_text(stage)
    assert {"gensim", "scikit-learn"} <= set(call.code_of("sswe.stage:job")[1])


def test_installing_again_elsewhere_reruns_nothing(finished, library, tmp_path):
    for name in ("Snakefile", "config.yaml"):
        shutil.copy(HOME / name, tmp_path)
    for name in ("workflow", "envs"):
        shutil.copytree(HOME / name, tmp_path / name, copy_function=shutil.copy)
    assert finished.jobs_run("--dry-run", home=tmp_path) == set()
    assert "sentprop.0" in finished.jobs_run(
        "-n", "--config", "lexicon={damping: 0.5}", home=tmp_path
    )
