import numpy as np
import pytest
from scipy.special import logit

from sswe.corpus.encoded import read_words
from sswe.labels.distant import Distant
from sswe.labels.gold import Gold
from sswe.labels.targets import Targets


def distant(posts, ratings=None):
    vocabulary = posts / "vocabulary.parquet"
    ratings = ratings / "encoded.parquet" if ratings else posts / "ratings.parquet"
    return Distant(posts / "encoded.parquet", ratings, vocabulary, read_words(vocabulary), 0)


def test_the_two_questions_add_up_to_the_cross_entropy_of_three_classes():
    truth, guess = np.array([[0.2, 0.5, 0.3]]), np.array([0.1, 0.3, 0.6])
    logits = logit([[0.6 / 0.7, 0.3]])
    assert Targets.of(truth).loss(logits) == pytest.approx(-truth[0] @ np.log(guess))


def test_a_source_is_not_blamed_for_what_it_is_silent_about():
    losses = {Targets.polar([1]).loss(np.array([[2, neutral]])) for neutral in (-9, 9)}
    assert len(losses) == 1


@pytest.mark.parametrize(
    ("count", "wanted", "weight"), [(10, True, 1), (9, True, 0), (10, False, 0)]
)
def test_a_gold_set_speaks_of_neutral_if_it_has_enough(make_gold, count, wanted, weight):
    gold = Gold.load(make_gold([("a", 0), ("b", 1), *[("c", -1)] * count]))
    assert gold.targets(wanted).weights[:3].tolist() == [[1, weight], [1, weight], [0, weight]]


def test_a_cap_on_texts_spares_the_rarer_class_and_weights_even_the_classes(make_corpus, sentences):
    texts = [f"{text} {'😊' if i % 10 else '😢'}" for i, (text, _) in enumerate(sentences(2000))]
    targets = distant(make_corpus(texts)).polar(limit=600)["posts"].training.targets
    assert np.bincount(targets.positive.astype(int)).tolist() == [200, pytest.approx(400, abs=50)]
    assert targets.weights[:, 0] @ targets.positive == pytest.approx(targets.weights.sum() / 2)


def test_a_source_of_one_class_is_left_out(make_corpus, emoji_corpus, sentences):
    happy = make_corpus([f"{text} 😊" for text, _ in sentences(50)] + ["a b c d e f"])
    assert list(distant(happy, emoji_corpus).polar(limit=9999)) == ["ratings"]


def test_only_a_post_with_no_emoji_at_all_is_plain(make_corpus, sentences):
    endings = [" 😊", "", " 🍕", " 😊😢"]
    corpus = make_corpus([text + endings[i % 4] for i, (text, _) in enumerate(sentences(80))])
    targets = distant(corpus).plain(limit=9999)["posts"].training.targets
    assert np.bincount(targets.answers[:, 1].astype(int)).tolist() == [20, 20]
    assert not targets.weights[:, 0].any()
