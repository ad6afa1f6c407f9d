"""A tiny model, built by the same functions as the workflow's."""

import pytest

from sswe import load
from sswe.embeddings.word2vec import train_word2vec
from sswe.labels.leaning import rate_emojis
from sswe.networks.network import Architecture
from sswe.networks.trainer import Schedule
from sswe.training.distant_ngrams import fit_distant_ngrams
from sswe.training.fine_tune import fine_tune_network
from sswe.training.pretrain import pretrain_network
from sswe.training.stack import stack_model
from sswe.training.zero_shot import assemble_zero_shot

NETWORKS = {
    "cnn": Architecture("cnn", {"filters": 8, "widths": [1, 2]}, [8], 0.1),
    "rnn": Architecture("rnn", {"units": 6, "layers": 1, "pooling": "max"}, [], 0.1),
}


@pytest.fixture(scope="session")
def work(tmp_path_factory, make_corpus, make_gold, sentences):
    """`zero_shot` and `tuned` are model folders. Only Train teaches "tasty" and "soggy"."""
    work = tmp_path_factory.mktemp("model")
    # 🌧 and 🌞 lean. 🍕 does not, and 😂 only by its words, since both seeds stand beside it.
    endings = [[" ! 😢", " ! 😊"]] * 3 + [[" 😢🌧😂", " 😊🌞😂"], [" 🌧🍕😂", " 🌞🍕"]]
    corpus = make_corpus([t + endings[i % 5][y] for i, (t, y) in enumerate(sentences(1000))])
    posts, ratings, vocabulary = (
        corpus / f"{n}.parquet" for n in ("encoded", "ratings", "vocabulary")
    )
    train_word2vec(
        encoded=[posts],
        vocabulary=vocabulary,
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
    seeds = {"positive": ["😊", "⟨orz⟩"], "negative": ["😢"]}
    rate_emojis(posts=posts, vocabulary=vocabulary, valences=work / "valences", **seeds)
    fit_distant_ngrams(posts=posts, ratings=ratings, vocabulary=vocabulary, linear=work / "linear")
    filler = [text for text, _ in sentences(120, seed=2, polar=False)]
    rows = sentences(120, seed=1)
    rows += [(f"{text} {['soggy', 'tasty'][i % 2]}", i % 2) for i, text in enumerate(filler[:80])]
    train = make_gold(rows + [(text, -1) for text in filler[80:]], "cross-validation")
    for name, architecture in NETWORKS.items():
        parts = {part: work / f"{name}.{part}" for part in ("network", "embedding", "rehearsal")}
        pretrain_network(
            posts=posts,
            ratings=ratings,
            word2vec=work / "word2vec",
            architecture=architecture,
            schedule=Schedule(8, 16, 0.01, 64, decay=True),
            max_words=1000,
            max_texts=1000,
            held_out=0.1,
            seed=0,
            threads=1,
            gpu=False,
            graph=work / f"{name}.onnx",
            history=work / f"{name}.json",
            **parts,
        )
        fine_tune_network(
            train=train,
            schedule=Schedule(1, 32, 0.001, 64, embedding_rate=0),
            folds=2,
            seed=0,
            threads=1,
            graph=work / f"{name}.tuned",
            logits=work / f"{name}.logits",
            **parts,
        )

    def each(suffix):
        return [work / f"{name}.{suffix}" for name in NETWORKS]

    assemble_zero_shot(
        embeddings=each("embedding"),
        graphs=each("onnx"),
        linear=work / "linear",
        valences=work / "valences",
        emoticons=["orz"],
        emoji_weight=2,
        neutral_band=None,
        model=work / "zero_shot",
    )
    stack_model(
        zero_shot=work / "zero_shot",
        graphs=each("tuned"),
        logits=each("logits"),
        rehearsal=work / "cnn.rehearsal",
        train=train,
        neutral=True,
        folds=2,
        seed=0,
        model=work / "tuned",
        validation=work / "validation",
    )
    (work / "train").write_bytes(train.read_bytes())
    (work / "posts.json").write_bytes((corpus / "counts.json").read_bytes())
    return work


@pytest.fixture(scope="session")
def model(work):
    return load(work / "tuned")
