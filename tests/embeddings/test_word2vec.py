import numpy as np
import pyarrow.parquet as pq
import pytest
from gensim.models import KeyedVectors, Word2Vec

from sswe.corpus.encoded import read_words
from sswe.embeddings import files
from sswe.embeddings.files import export_vectors
from sswe.embeddings.vectors import Vectors, unit_rows
from sswe.embeddings.word2vec import _read, train_word2vec
from sswe.formats.source import Source

SETTINGS = {
    "max_words": 1000,
    "dimensions": 12,
    "window": 5,
    "epochs": 10,
    "min_words_read": 0,
    "negative": 5,
    "sample": 0,
    "skip_gram": True,
    "labelled_only": False,
    "only_emojis": None,
    "seed": 0,
    "threads": 1,
}


def trained(corpus, path, **changes):
    shards, vocabulary = [corpus / "encoded.parquet"], corpus / "vocabulary.parquet"
    train_word2vec(encoded=shards, vocabulary=vocabulary, vectors=path, **SETTINGS | changes)
    return Vectors.load(path)


def test_rows_follow_the_vocabulary_and_learn_from_context(emoji_corpus, tmp_path):
    vectors = trained(emoji_corpus, tmp_path / "v")
    assert vectors.words == read_words(emoji_corpus / "vocabulary.parquet")
    unit = dict(zip(vectors.words, unit_rows(vectors.matrix), strict=True))
    assert unit["good"] @ unit["great"] > unit["good"] @ unit["bad"]


def test_one_thread_repeats_exactly_and_the_seed_matters(emoji_corpus, tmp_path):
    first, again, other = (trained(emoji_corpus, tmp_path / "v", seed=s) for s in (0, 0, 1))
    assert np.array_equal(first.matrix, again.matrix)
    assert not np.array_equal(first.matrix, other.matrix)


def test_epochs_that_are_set_are_never_raised(emoji_corpus, tmp_path):
    one, eager, chosen = (
        trained(emoji_corpus, tmp_path / "v", epochs=epochs, min_words_read=words).matrix
        for epochs, words in [(5, 0), (5, 50_000), (None, 50_000)]
    )
    assert np.array_equal(one, eager) and not np.array_equal(one, chosen)


def test_the_lexicons_vectors_know_no_emoji_but_the_seeds(emoji_corpus, tmp_path):
    words = trained(emoji_corpus, tmp_path / "v", only_emojis=["😊", "😢"]).words
    assert set(read_words(emoji_corpus / "vocabulary.parquet")) - set(words) == {"🍕", ":("}


@pytest.fixture
def start(emoji_corpus, tmp_path):
    trained(emoji_corpus, tmp_path / "first", contexts=tmp_path / "contexts")
    return tmp_path / "first", tmp_path / "contexts"


def test_a_continuation_keeps_what_was_learnt_and_drops_other_emojis(emoji_corpus, tmp_path, start):
    first = Vectors.load(start[0])
    seeds = {"only_emojis": ["😊", "😢"], "seed": 1}
    later = trained(emoji_corpus, tmp_path / "v", start=start, reread=0.1, **seeds)
    assert set(first.words) - set(later.words) == {"🍕", ":("}
    before = first.matrix[[first.words.index(word) for word in later.words]]
    assert 0.9 < (unit_rows(before) * unit_rows(later.matrix)).sum(axis=1).min() < 1


def test_a_continuation_learns_new_words_however_little_it_rereads(
    make_corpus, sentences, tmp_path, start
):
    texts = [text + [" 😢", " 😊"][label] for text, label in sentences(600)]
    corpus = make_corpus([text.replace("great", "grand").replace("poor", "dire") for text in texts])
    vectors = trained(corpus, tmp_path / "v", start=start, reread=1e-9)
    unit = dict(zip(vectors.words, unit_rows(vectors.matrix), strict=True))
    assert unit["grand"] @ unit["good"] > unit["grand"] @ unit["bad"]
    assert unit["dire"] @ unit["bad"] > unit["dire"] @ unit["good"]


def test_the_passes_share_out_the_posts_and_each_reads_all_ratings(emoji_corpus):
    path, new = emoji_corpus / "encoded.parquet", np.zeros(1000, bool)
    passes = [list(map(len, _read([path, path], False, 0.25, new, 0, turn))) for turn in range(4)]
    posts, ratings = zip(*passes, strict=True)
    assert set(ratings) == {sum(posts)} and max(posts) < sum(posts) / 3


def test_gensim_reads_the_export_bit_for_bit(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "BLOCK_WORDS", 3)
    words = ['"', "été", ":)", "👨‍👩‍👧"]
    matrix = np.random.default_rng(0).normal(size=(4, 3)).astype(np.float32)
    matrix[0] *= 1e-9
    Vectors(words, matrix).save(tmp_path / "v")
    export_vectors(vectors=tmp_path / "v", text=tmp_path / "v.vec")
    loaded = KeyedVectors.load_word2vec_format(tmp_path / "v.vec")
    assert loaded.index_to_key == words
    assert np.array_equal(loaded.vectors, matrix)


def test_pretrained_vectors_stay_and_bring_their_other_words(emoji_corpus, tmp_path):
    (tmp_path / "p.vec").write_text("3 2\nunseen 0 3\ngood 3 0\nbad -3 0\n")
    given = [Source(path=tmp_path / "p.vec")]
    vectors = trained(emoji_corpus, tmp_path / "v", pretrained=given, dimensions=2)
    assert vectors.words == [*read_words(emoji_corpus / "vocabulary.parquet"), "unseen"]
    rows = dict(zip(vectors.words, vectors.matrix.tolist(), strict=True))
    assert (rows["good"], rows["unseen"]) == ([3, 0], [0, 3])
    assert rows["great"][0] > rows["awful"][0]


def test_negatives_are_drawn_by_the_counts_of_the_words_that_stay(
    emoji_corpus, tmp_path, monkeypatch
):
    models = []
    monkeypatch.setattr(Word2Vec, "train", lambda model, *_, **__: models.append(model))
    vectors = trained(emoji_corpus, tmp_path / "v", only_emojis=[])
    table = pq.read_table(emoji_corpus / "vocabulary.parquet").to_pandas().set_index("word")
    expected = table["count"][vectors.words].to_numpy() ** 0.75
    shares = np.diff(models[0].cum_table, prepend=0) / models[0].cum_table[-1]
    assert shares == pytest.approx(expected / expected.sum(), rel=1e-4)
