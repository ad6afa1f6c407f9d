import gzip

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model

from sswe.embeddings.files import read_vectors
from sswe.embeddings.word2vec import read_pretrained
from sswe.errors import InputError


def test_words_are_respelled_and_the_first_form_wins(tmp_path):
    content = "4 2\nGood 1 0\ngood 0 1\nnew_york 1 1\nbad -1 0\n"
    (tmp_path / "v.vec.gz").write_bytes(gzip.compress(content.encode()))
    vectors = read_pretrained(tmp_path / "v.vec.gz", 10, dimensions=3)
    assert vectors.words == ["good", "bad"]
    assert vectors.matrix.tolist() == [[3, 0, 0], [-3, 0, 0]]


def test_longer_vectors_keep_their_main_directions(tmp_path):
    (tmp_path / "v.vec").write_text("4 3\na 9 0 0\nb -9 0 0\nc 0 1 0\nd 0 -1 0\n")
    matrix = read_pretrained(tmp_path / "v.vec", 10, dimensions=1).matrix
    assert np.abs(matrix).ravel() == pytest.approx([6, 6, 0, 0])


def test_a_fasttext_binary(tmp_path):
    model = FastText([["good", "bad"]], vector_size=4, min_count=1, bucket=50, workers=1)
    save_facebook_model(model, str(tmp_path / "v.bin"))
    vectors = read_pretrained(tmp_path / "v.bin", 10, dimensions=4)
    ratio = vectors.matrix / model.wv[vectors.words]
    assert ratio == pytest.approx(np.full((2, 4), ratio.mean()), rel=1e-3)


@pytest.mark.parametrize("name", ["v.bin", "v.vec.gz"])
@pytest.mark.parametrize("form", [{"binary": True}, {"binary": False}, {"write_header": False}])
def test_whatever_gensim_saves(tmp_path, name, form):
    keyed = KeyedVectors(3)
    keyed.add_vectors(["été", "b", "c"], np.random.default_rng(0).normal(size=(3, 3)))
    keyed.save_word2vec_format(str(tmp_path / name), **form)
    vectors = read_vectors(tmp_path / name, limit=2)
    assert vectors.words == ["été", "b"]
    assert vectors.matrix == pytest.approx(keyed.vectors[:2])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("a 1 2\nb 1\n", "line 2: .*a word and 2 numbers"),
        ("1 2\na 0.5 1 2\n", "line 2: "),
        ("1 2\na nan 2\n", "'a' is not finite"),
        ("2 1\na \0\0\0\0", "binary format, and is damaged"),
        ("3 2\na 1 2\n", "1 of its 3 words"),
        ("2 2\na 1 2 3\nb 1\n", "a word and 2 numbers"),
        ("2 2\na\nb 1 2\n", "a word and 2 numbers"),
        ("2 2\na 1\nb 1\n", "a word and 2 numbers"),
        ("1 2\na 1 2\nb 3 4\n", "more than the 1 words"),
        ("1 2\n  1 2\n", "holds no word"),
        ("1 2\na 1 x\n", "a word and 2 numbers"),
    ],
)
def test_a_broken_file_is_explained(tmp_path, content, message):
    (tmp_path / "v.vec").write_text(content)
    with pytest.raises(InputError, match=message):
        read_vectors(tmp_path / "v.vec")


def test_a_word_may_be_any_text_without_a_plain_space(tmp_path):
    words = ["#", '"', "\N{NO-BREAK SPACE}", "nan"]
    (tmp_path / "v.vec").write_text("5 1\n" + "".join(f"{word} 1 \n" for word in words), "utf-8")
    vectors = read_vectors(tmp_path / "v.vec", limit=4)
    assert (vectors.words, vectors.matrix.shape) == (words, (4, 1))


def test_a_repeated_word_keeps_its_first_vector_and_a_space_has_none(tmp_path):
    (tmp_path / "v.vec").write_text("4 2\na 1 2\n  0.5 0.5\nb 3 4\na 5 6\n")
    vectors = read_vectors(tmp_path / "v.vec")
    assert (vectors.words, vectors.matrix.tolist()) == (["a", "b"], [[1, 2], [3, 4]])


def test_gensims_own_format_is_named(tmp_path):
    KeyedVectors(3).save(str(tmp_path / "v.kv"))
    with pytest.raises(InputError, match="save_word2vec_format"):
        read_vectors(tmp_path / "v.kv")
