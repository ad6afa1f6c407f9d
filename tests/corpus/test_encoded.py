import json
from itertools import pairwise

import numpy as np
import pyarrow.parquet as pq
import pytest

from sswe.corpus.counts import check_labelled
from sswe.corpus.encoded import Encoded, encode_corpus, read_words
from sswe.errors import InputError


def decoded(folder):
    words = read_words(folder / "vocabulary.parquet")
    [posts] = Encoded(folder / "encoded.parquet")
    ids = posts.sequences.ids
    return [" ".join(words[i] for i in ids[a:b]) for a, b in pairwise(posts.sequences.offsets)]


def test_the_vocabulary_is_ordered_by_count_and_rare_words_are_dropped(make_corpus):
    folder = make_corpus(["b a c", "a b 😊", "a d"], min_count=2)
    assert pq.read_table(folder / "vocabulary.parquet").to_pydict() == {
        "word": ["a", "b"],
        "count": [3, 2],
    }
    assert decoded(folder) == ["b a", "a b", "a"]


def test_preprocessing_b_merges_stretched_words_but_not_numbers(make_corpus):
    folder = make_corpus(["cooool 1000", "so cool", "too cooooool"], preprocessing_b=True)
    assert decoded(folder) == ["cool 1000", "so cool", "too cool"]
    assert read_words(folder / "vocabulary.parquet")[0] == "cool"


def test_labelled_only_counts_the_balanced_posts(make_corpus):
    folder = make_corpus(["yes 😊", "no 😢", "maybe"], labelled_only=True)
    assert set(read_words(folder / "vocabulary.parquet")) == {"yes", "no", "😊", "😢"}


def test_each_shard_can_be_read_alone(make_corpus, tmp_path):
    shards = [make_corpus(texts) / "corpus.parquet" for texts in (["a", "b"], ["c a", "d", "e"])]
    pq.write_table(pq.read_table(shards[0])[:0], tmp_path / "empty")
    outputs = {name: tmp_path / name for name in ("vocabulary", "posts", "ratings")}
    encode_corpus(
        post_shards=[shards[0], tmp_path / "empty", shards[1]],
        rating_shards=[],
        min_count=1,
        max_words=9,
        labelled_only=False,
        preprocessing_b=False,
        **outputs,
    )
    ids = [[i for p in s for i in p.sequences.ids] for s in Encoded(tmp_path / "posts").shards()]
    assert ids == [[0, 1], [], [2, 0, 3, 4]]


def test_too_few_words_is_explained(make_corpus):
    with pytest.raises(InputError, match=r"word2vec\.min_count"):
        make_corpus(["one post"], min_count=5)


def test_a_template_is_held_out_whole(make_corpus, sentences):
    texts = [f"{text} {end}" for text, _ in sentences(300) for end in ("this", "that")]
    [posts] = Encoded(make_corpus(texts) / "encoded.parquet")
    held = posts.held_out(0.2)
    assert 0.1 < held.mean() < 0.3
    assert not np.isin(posts.templates[held], posts.templates[~held]).any()


def test_too_few_labelled_posts_points_to_ratings(tmp_path):
    counts = tmp_path / "counts.json"
    counts.write_text(json.dumps({"a": {"positive": 900, "negative": 30, "balanced": 60}}))
    check_labelled(counts=[counts] * 2, min_labelled=60, checked=tmp_path / "checked")
    with pytest.raises(InputError, match=r"900 positive and 30 negative.*`ratings`"):
        check_labelled(counts=[counts], min_labelled=60, checked=tmp_path / "checked")


def test_classes_in_separate_shards_are_not_enough_for_the_variants(tmp_path):
    counts = [tmp_path / "happy", tmp_path / "sad"]
    for path, (positive, negative) in zip(counts, [(900, 2), (2, 900)], strict=True):
        shard = {"positive": positive, "negative": negative, "balanced": 4}
        path.write_text(json.dumps({"a": shard}))
    check_labelled(counts=counts, min_labelled=60, balanced=False, checked=tmp_path / "checked")
    with pytest.raises(InputError, match=r"leaves 4 posts.*one shard"):
        check_labelled(counts=counts, min_labelled=60, checked=tmp_path / "checked")
