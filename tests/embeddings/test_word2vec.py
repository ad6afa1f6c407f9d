import numpy as np
from gensim.models import KeyedVectors

from sswe.corpus.encoded import read_words
from sswe.embeddings.vectors import Vectors, unit_rows
from sswe.embeddings.word2vec import export_vectors, train_word2vec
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


def test_gensim_reads_the_export_bit_for_bit(tmp_path):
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
