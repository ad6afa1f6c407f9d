"""Tiny BERTs with random weights, and a language in which one word decides the class."""

import csv
from itertools import product

import pytest

from sswe.teacher.fetch import fetch_teacher

FILLERS = ["".join(letters) for letters in product("bdk", "aio", "lmn", "aio")]
CLASSES = {"negative": "bad", "neutral": "plain", "positive": "good"}


@pytest.fixture(scope="session")
def save_bert(tmp_path_factory):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")

    def save(names=None, seed=0):
        folder = tmp_path_factory.mktemp("bert")
        words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", "##balo", "хорошо", "balabala"]
        words += [*CLASSES.values(), *FILLERS]
        config = transformers.BertConfig(
            vocab_size=len(words),
            hidden_size=32,
            num_hidden_layers=1,
            num_attention_heads=2,
            intermediate_size=32,
            max_position_embeddings=32,
            initializer_range=0.2,
            **({"id2label": dict(enumerate(names))} if names else {}),
        )
        torch.manual_seed(seed)
        kind = transformers.BertForSequenceClassification if names else transformers.BertForMaskedLM
        kind(config).save_pretrained(folder)
        transformers.BertTokenizer({w: i for i, w in enumerate(words)}).save_pretrained(folder)
        return folder

    return save


@pytest.fixture(scope="session")
def fetch(tmp_path_factory):
    def run(model, **changes):
        folder = tmp_path_factory.mktemp("teacher") / "model"
        options = {"classes": {}, "for_gpu": False} | changes
        fetch_teacher(model=str(model), teacher=folder, **options)
        return folder

    return run


@pytest.fixture(scope="session")
def star_bert(save_bert):
    return save_bert(["1 star", "2 stars", "3 stars", "4 stars", "5 stars"])


@pytest.fixture(scope="session")
def classifier(fetch, star_bert):
    return fetch(star_bert, for_gpu=True)


@pytest.fixture(scope="session")
def encoder(fetch, save_bert):
    return fetch(save_bert())


@pytest.fixture(scope="session")
def texts():
    """Each with its class."""
    pairs = product(FILLERS[:10], FILLERS[10:15], CLASSES)
    return {f"{first} {CLASSES[name]} {last}": name for first, last, name in pairs}


@pytest.fixture(scope="session")
def labelled(tmp_path_factory, texts):
    path = tmp_path_factory.mktemp("gold") / "labelled.csv"
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *texts.items()])
    return path
