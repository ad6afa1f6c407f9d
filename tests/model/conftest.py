"""Tiny models, built by the same functions as the workflow's."""

from functools import partial

import pytest

from sswe import load
from sswe.embeddings.word2vec import train_word2vec
from sswe.evaluation.folds import split_train
from sswe.labels.leaning import rate_emojis
from sswe.networks.network import Architecture
from sswe.networks.trainer import Schedule
from sswe.training.fine_tune import fine_tune_network
from sswe.training.negate import negate_from_train
from sswe.training.prepare import prepare_lessons
from sswe.training.pretrain import pretrain_network
from sswe.training.stack import stack_model
from sswe.training.zero_shot import assemble_zero_shot, fit_distant_ngrams

GENTLE = Schedule(2, 32, 0.003, 64, embedding_rate=0)
NETWORKS = {
    "cnn": Architecture("cnn", {"filters": 8, "widths": [1, 2]}, [8], 0.1),
    "rnn": Architecture("rnn", {"units": 6, "layers": 1, "pooling": "max"}, [], 0.1),
}


@pytest.fixture(scope="session")
def work(pretrained, make_gold, sentences):
    """`zero_shot` and `tuned` are model folders. Only Train teaches "tasty" and "soggy"."""
    # 🌧 and 🌞 lean. 🍕 does not, and 😂 only by its words, since both seeds stand beside it.
    endings = [[" ! 😢", " ! 😊"]] * 3 + [[" 😢🌧😂", " 😊🌞😂"], [" 🌧🍕😂", " 🌞🍕"]]
    texts = [t + endings[i % 5][y] for i, (t, y) in enumerate(sentences(1000))]
    work = pretrained(texts + [text for text, _ in sentences(500, seed=3, polar=False)])
    filler = [text for text, _ in sentences(120, seed=2, polar=False)]
    rows = sentences(120, seed=1)
    rows += [(f"{text} {['soggy', 'tasty'][i % 2]}", i % 2) for i, text in enumerate(filler[:80])]
    tuned(work, work, make_gold(rows + [(text, -1) for text in filler[80:]], "cross-validation"))
    return work


@pytest.fixture(scope="session")
def pretrained(tmp_path_factory, make_corpus):
    """A folder with the models `zero_shot` and `two_classes`, and the files that made them."""

    def make(texts, vectors=None, epochs=8, **lessons):
        work, corpus = tmp_path_factory.mktemp("model"), make_corpus(texts)
        names = {"posts": "encoded", "ratings": "ratings", "vocabulary": "vocabulary"}
        encoded = {name: corpus / f"{file}.parquet" for name, file in names.items()}
        train_word2vec(
            encoded=[encoded["posts"]],
            vocabulary=encoded["vocabulary"],
            pretrained=vectors,
            max_words=1000,
            dimensions=12,
            window=5,
            epochs=5,
            min_words_read=0,
            negative=5,
            sample=0,
            skip_gram=True,
            labelled_only=False,
            only_emojis=None,
            seed=0,
            threads=1,
            vectors=work / "word2vec",
        )
        rate_emojis(
            posts=encoded["posts"],
            vocabulary=encoded["vocabulary"],
            positive=["😊", "⟨orz⟩"],
            negative=["😢"],
            valences=work / "valences",
        )
        shared = encoded | files(work, "lessons", "about") | {"held_out": 0.1, "seed": 0}
        prepare_lessons(
            **files(work, "word2vec", "vectors"),
            **{"negators": None, "contrasts": None, "neutral": True} | lessons,
            emoticons=["orz"],
            max_words=1000,
            **shared,
        )
        distant = files(work, "linear", "signs", "samples")
        fit_distant_ngrams(**shared, **distant)
        for name, architecture in NETWORKS.items():
            pretrain_network(
                vectors=work / "vectors",
                architecture=architecture,
                schedule={
                    "epochs": epochs,
                    "batch_size": 16,
                    "learning_rate": 0.01,
                    "max_tokens": 64,
                },
                max_texts=10_000,
                threads=1,
                gpu=False,
                graph=work / f"{name}.onnx",
                history=work / f"{name}.json",
                **{part: work / f"{name}.{part}" for part in ("network", "embedding")},
                **shared,
            )
        for name, neutral in {"zero_shot": True, "two_classes": False}.items():
            assemble_zero_shot(
                embeddings=each(work, "embedding"),
                graphs=each(work, "onnx"),
                **files(work, "valences", "about"),
                emoticons=["orz"],
                emoji_weight=3,
                neutral=neutral,
                neutral_share=0.33,
                model=work / name,
                **distant,
            )
        (work / "posts.json").write_bytes((corpus / "counts.json").read_bytes())
        return work

    return make


def files(folder, *names):
    return {name: folder / name for name in names}


def each(folder, suffix):
    return [folder / f"{name}.{suffix}" for name in NETWORKS]


def tuned(work, folder, train, schedules=(GENTLE,), neutral=True, fitted=None):
    shared = {"train": train, "folds": folder / "folds"}
    split_train(train=train, count=2, seed=0, folds=folder / "folds")
    shared["about"] = folder / "tuned_about"
    found = files(work, "about", "vectors")
    negate_from_train(**found, train=train, search=True, tuned_about=shared["about"])
    if fitted:
        shared["fitted"] = fitted(folder / "folds")
    for name in NETWORKS:
        fine_tune_network(
            schedules=list(schedules),
            emoticons=["orz"],
            neutral=neutral,
            seed=0,
            threads=1,
            **{part: work / f"{name}.{part}" for part in ("network", "embedding")},
            **{part: folder / f"{name}.{part}" for part in ("graph", "tuned_embedding", "logits")},
            **shared,
        )
    stack_model(
        zero_shot=work / ("zero_shot" if neutral else "two_classes"),
        samples=work / "samples",
        embeddings=each(folder, "tuned_embedding"),
        graphs=each(folder, "graph"),
        logits=each(folder, "logits"),
        balance=None,
        model=folder / "tuned",
        validation=folder / "validation",
        scores=folder / "tuned.json",
        **shared,
    )
    return load(folder / "tuned")


@pytest.fixture
def tune(work, tmp_path):
    """The model for another Train."""
    return partial(tuned, work, tmp_path)


@pytest.fixture
def tune_from(tmp_path):
    """The same, from another folder of `pretrained`."""
    return lambda work, *arguments: tuned(work, tmp_path, *arguments)


@pytest.fixture(scope="session")
def model(work):
    return load(work / "tuned")
