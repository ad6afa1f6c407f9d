import pyarrow as pa

from sswe.text.sequences import Sequences
from sswe.text.tokens import Tokens

LISTS = [["a", "😊", "b"], [], [":)", "⟨orz⟩", "\ufe0f"], ["b", "!", "a"]]


def test_arrow_and_back():
    column = pa.array(LISTS)
    assert Tokens.from_arrow(column).to_arrow().equals(column)
    assert Tokens.from_arrow(column[2:]).to_lists() == LISTS[2:]
    assert Tokens.from_arrow(pa.chunked_array([column[:1], column[1:]])).to_lists() == LISTS
    assert Tokens.from_arrow(Tokens.from_arrow(column).to_arrow(encoded=True)).to_lists() == LISTS
    assert Tokens.from_arrow(pa.chunked_array([], column.type)).to_lists() == []


def test_from_a_list_of_words():
    tokens = Tokens(words=["a", "b"], sequences=Sequences.from_lists([[1, 0], []]))
    assert (tokens.words, tokens.to_lists()) == (["a", "b"], [["b", "a"], []])


def test_without_emojis():
    tokens = Tokens.from_arrow(pa.array(LISTS)).without_emojis()
    assert tokens.to_lists() == [["a", "b"], [], [], ["b", "!", "a"]]
    assert tokens.words == ["a", "b", "!"]
