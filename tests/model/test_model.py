import copy
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from sswe import InputError, load
from sswe.evaluation.metrics import auc
from sswe.model.embedding import Embedding
from sswe.model.linear import Linears
from sswe.model.model import Model
from sswe.networks.network import Network
from sswe.sklearn import SentimentVectorizer

TEXTS = ["tala good mizo", "", "awful ropi ropi ropi kudu nefe 😢", "好", "lovelyy"]


@pytest.mark.parametrize("name", ["zero_shot", "tuned"])
def test_it_has_learnt_the_polar_words(name, work, sentences):
    texts, labels = zip(*sentences(100, seed=9), strict=True)
    assert auc(np.array(labels), load(work / name).decision_function(texts)) > 98


@pytest.mark.parametrize("name", ["zero_shot", "tuned"])
def test_the_label_is_the_likeliest_of_three_classes(name, work):
    texts = ["tala awful mizo", "tala ropi mizo kudu", "tala good mizo", "😊"]
    answer = pd.DataFrame(load(work / name).classify(texts))
    assert list(answer.label) == ["negative", "neutral", "positive", "positive"]
    shares = answer[["p_negative", "p_neutral", "p_positive"]]
    assert list(shares.idxmax(axis=1)) == [f"p_{label}" for label in answer.label]
    assert list(shares.sum(axis=1)) == pytest.approx([1] * 4)
    assert list(answer.score) == pytest.approx(list(answer.p_positive / (1 - answer.p_neutral)))


def test_train_teaches_words_that_the_posts_lack(model):
    tasty, soggy = model.decision_function(["tala tasty", "tala soggy"])
    assert tasty > soggy + 1


def test_the_folder_scores_as_keras_does(work):
    zero_shot = load(work / "zero_shot")
    tokens = zero_shot.tokenizer(
        ["tala good mizo", "awful ropi kudu nefe lovelyy"]
    ).without_emojis()
    expected = Linears(zero_shot.linears)(tokens, *zero_shot.networks[0][0](tokens))
    for name in ("cnn", "rnn"):
        table, texts = Embedding.from_arrays(np.load(work / f"{name}.embedding"))(tokens)
        expected.append(Network.load(work / f"{name}.network").with_vectors(table).logits(texts))
    assert zero_shot.logits(tokens)[:, 0] == pytest.approx(np.mean(expected, 0)[:, 0], abs=0.05)


def test_linear_members_score_together_as_they_do_apart(model):
    tokens = model.tokenizer(TEXTS).without_emojis()
    given, members = (tokens, *model.networks[0][0](tokens)), [*model.linears, model.gate]
    for member, scores in zip(members, Linears(members)(*given), strict=True):
        assert scores == pytest.approx(Linears([member])(*given)[0], abs=1e-5)


@pytest.mark.parametrize(
    ("saved", "clean"),
    [
        ("tala good &#x1f60a;", "tala good 😊"),
        ("tala good https://example.org/ABCD#top", "tala good https://t.co/a"),
        ("@NASA tala good", "@nasa tala good"),
        ("b'@ann Tala good'", "@ann Tala good"),
        ("&Eacute;t&eacute; good\\nhttp://a.org", "Été good http://a.org"),
        ("<p>tala good</p>", "tala good"),
    ],
)
def test_markup_gives_a_text_no_other_form(model, saved, clean):
    first, second = model.tokenizer([saved, clean]).to_lists()
    assert first == second


def test_a_score_does_not_depend_on_batch_mates_or_threads(model):
    together = model.decision_function(TEXTS)
    with ThreadPoolExecutor(4) as pool:
        alone = np.concatenate(list(pool.map(model.decision_function, TEXTS * 8)))
    assert alone == pytest.approx(np.tile(together, 8), abs=1e-5)
    shared = replace(model, threads=3).decision_function(TEXTS * 300)
    assert shared == pytest.approx(np.tile(together, 300), abs=1e-5)
    assert replace(model, threads=3).explain(TEXTS * 300) == model.explain(TEXTS) * 300


@pytest.mark.parametrize("threads", [0, -1])
def test_fewer_threads_than_one_are_refused(work, threads):
    with pytest.raises(ValueError, match="threads must be 1 or more"):
        load(work / "tuned", threads)


@pytest.mark.parametrize("method", ["decision_function", "explain"])
def test_texts_of_many_distinct_words_are_scored_in_parts(model, monkeypatch, method):
    texts = [f"good {'w' * 20}{i} {'v' * 20}{i}" for i in range(40)]
    whole, sizes, evidence = getattr(model, method)(texts), [], Model.evidence

    def measured(self, tokens):
        sizes.append(len(tokens.letters.ids))
        return evidence(self, tokens)

    monkeypatch.setattr(Model, "evidence", measured)
    monkeypatch.setattr("sswe.model.model.WORKLOAD", 500)
    parted = getattr(model, method)(texts)
    assert max(sizes) <= 500
    assert parted == (whole if method == "explain" else pytest.approx(whole, abs=1e-5))


def test_a_model_in_use_can_be_pickled_and_copied(model):
    expected = model.decision_function(TEXTS).tolist()
    for twin in pickle.loads(pickle.dumps(model)), copy.deepcopy(model):
        assert twin.decision_function(TEXTS).tolist() == expected


@pytest.mark.parametrize(
    "text", ["", "  ", None, float("nan"), "@user https://example.test", "好", "好!", "xqzwvtalq"]
)
def test_a_text_with_nothing_to_read_has_no_label(model, text):
    assert model.predict([text]).tolist() == [None]
    assert model.classify([text])["p_neutral"] == pytest.approx([1 / 3])
    assert model.predict_proba([text]).tolist() == [[0.5, 0.5]]


@pytest.mark.parametrize("text", ["", "tala good", "tala bad"])
def test_emojis_move_a_score_the_right_way(model, text):
    sad, rain, plain, pizza, joy, sun, glad, own = model.decision_function(
        [f"{text} {emoji}" for emoji in ("😢", "🌧", "", "🍕", "😂", "🌞", "😊", "orz")]
    )
    assert sad <= rain < plain < sun <= glad
    assert (pizza, joy, own) == pytest.approx((plain, plain, glad), abs=1e-5)


def test_a_misspelling_is_read_by_its_letters(work):
    zero_shot = load(work / "zero_shot")
    assert "talaa" not in zero_shot.networks[0][0].words
    assert zero_shot.embed(["talaa"]).any()


def test_the_end_of_a_long_text_counts(model):
    start = "tala mizo ropi " * 400
    good, bad = model.decision_function([f"{start} great", f"{start} awful"])
    assert good > bad + 0.1


@pytest.mark.parametrize(
    "column",
    [
        tuple,
        iter,
        pd.Series,
        lambda texts: pd.Series(texts, index=[4, 3, 2, 1, 0], dtype="string"),
        lambda texts: pd.Series(texts, dtype="category"),
        pa.array,
        lambda texts: pd.DataFrame({"text": texts}),
        lambda texts: pa.table({"text": texts}),
        lambda texts: pa.chunked_array([texts[:2], texts[2:]], pa.large_string()),
        lambda texts: np.array(texts, object),
    ],
)
def test_any_column_gives_what_a_list_gives(model, column):
    texts = [text or None for text in TEXTS]
    assert np.array_equal(model.predict_proba(column(texts)), model.predict_proba(TEXTS))


def test_no_texts_give_empty_answers(model):
    assert model.predict([]).shape == (0,)
    assert model.predict_proba([]).shape == (0, 2)
    assert model.embed([]).shape == (0, 12)
    assert model.explain([]) == []
    assert not model.embed([""]).any()


@pytest.mark.parametrize(
    "texts",
    [pd.DataFrame({"id": [1], "text": ["a"]}), pa.table({"id": [1], "text": ["a"]}), [1], [b"a"]],
)
def test_what_is_not_a_column_of_texts_is_refused(model, texts):
    with pytest.raises(TypeError, match=r"one column|must be strings"):
        model.predict(texts)


def test_an_explanation_gives_what_leaving_a_word_out_would_change(model):
    short, empty, long = model.explain(
        ["tala awful mizo", "", " ".join(f"w{i} tala" for i in range(99)) + " 😊"]
    )
    whole, without = model.decision_function(["tala awful mizo", "tala mizo"])
    assert short[0] == ("awful", pytest.approx(whole - without, abs=1e-3))
    assert empty == []
    assert dict(long)["😊"] == pytest.approx(2 * np.tanh(1), abs=0.1)


def test_words_of_equal_effect_come_in_the_order_of_their_own_text(model):
    for why, first in zip(model.explain(["tala 😊 😢", "tala 😢 😊"], 3), "😊😢", strict=True):
        assert next(word for word, _ in why if word != "tala") == first


def test_a_saved_pipeline_refuses_a_folder_that_was_retrained(work, tmp_path):
    folder = shutil.copytree(work / "tuned", tmp_path / "model")
    saved = pickle.dumps(SentimentVectorizer(folder).fit(TEXTS))
    shutil.copytree(work / "zero_shot", folder, dirs_exist_ok=True)
    with pytest.raises(InputError, match="holds another model"):
        pickle.loads(saved).transform(TEXTS)
    refitted = pickle.loads(saved).fit_transform(TEXTS)
    assert refitted[:, -1] == pytest.approx(load(folder).decision_function(TEXTS))


def test_the_vectorizer_works_in_a_pipeline_that_can_be_pickled(work, sentences):
    texts, labels = map(list, zip(*sentences(40, seed=5), strict=True))
    pipeline = make_pipeline(SentimentVectorizer(work / "tuned"), LogisticRegression())
    assert cross_val_score(pipeline, texts, labels, cv=2).mean() > 0.9
    copy = pickle.loads(pickle.dumps(pipeline.fit(texts, labels)))
    assert np.array_equal(copy.predict_proba(texts), pipeline.predict_proba(texts))
    assert len(pipeline[0].get_feature_names_out()) == 13
