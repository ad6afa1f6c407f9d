"""However a file is damaged, reading it gives rows or an InputError."""

import gzip
import json
import random

import numpy as np
import pytest

from sswe.embeddings.files import read_vectors
from sswe.errors import InputError
from sswe.formats.gold import read_gold
from sswe.formats.posts import read_posts
from sswe.formats.records import read_texts
from sswe.formats.tally import Tally
from sswe.formats.writers import write_answers
from sswe.lexicon.lexicon import read_reference

TRIES = 60
ROWS = [
    {"id": 1, "text": 'Été, "oui" 😊', "label": "pos", "rating": 5, "lang": "fr"},
    {"id": 2, "text": "non\nmerci", "label": "neg", "rating": 1.5, "lang": "fr"},
]
PAGE = {
    "data": [{**ROWS[0], "referenced_posts": [{"type": "retweeted", "id": 2}]}, ROWS[1]],
    "includes": {"posts": [{"id": 2, "note_post": {"text": "long"}}]},
}
PLATFORMS = [
    PAGE,
    {"messages": [{"type": "message", "text": ["a", {"type": "bold", "text": "b"}], "rating": 1}]},
    {"content": "<p>a</p>", "account": {}, "reblog": {"content": "b", "language": "fr"}},
    {"items": [{"etag": "", "snippet": {"textOriginal": "a"}, "replies": {"comments": ROWS}}]},
]
CSV = 'id,text,label,rating\n1,"Été, ""oui"" 😊",pos,5\n2,"non\nmerci",neg,"1,5"\n'
SENTENCE = '<sentence><text>Été &amp; {0}</text><Opinion polarity="{0}"/></sentence>'
XML = '<?xml version="1.0" encoding="utf-8"?><Review rid="1">{}</Review>'
FILES = {
    "a.jsonl": ("\n".join(map(json.dumps, ROWS)), {"language": "fr"}),
    "platforms.jsonl": ("\n".join(map(json.dumps, PLATFORMS)), {}),
    "a.json": (json.dumps(ROWS, indent=1), {}),
    "paths.json": (json.dumps({"all": ROWS}), {"text": "all.text", "label": "all.label"}),
    "a.js": (f"window.YTD.tweets.part0 = {json.dumps([{'tweet': row} for row in ROWS])}", {}),
    "a.csv": (f"Title\n\n{CSV}", {}),
    "a.csv.gz": (CSV, {}),
    "escaped.csv": (CSV.replace('""oui""', r"\"oui\""), {}),
    "utf-16.csv": (CSV, {"encoding": "utf-16"}),
    "a.tsv": ('pos\t"Oui" dit-il\t\nneg\tnon, merci\t\n', {"columns": ["label", "text"]}),
    "a.txt": ("Été 😊\r\n\r\nnon, merci\r\n", {}),
    "a.xml": (XML.format(SENTENCE.format("positive") + SENTENCE.format("negative")), {}),
}
NOISE = [bytes([byte]) for byte in b'"\\,;\t\n\r\0\xff\xc3{}[]<>&:. -0']
NOISE += [b"\xef\xbb\xbf", rb"\ud83d", b"1e999", b"9" * 5000, b"text", b"null"]
VALUES = [None, True, -1, 1e300, float("nan"), 10**30, "", "text", [], {}, [[]], [{}], [None], ROWS]


def damaged(content, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randint(0, len(content))
        end = start + rng.choice([0, 0, 1, 1, 5, 30, len(content)])
        piece = rng.choice([b"", rng.choice(NOISE), rng.choice(NOISE), content[start:end] * 2])
        content = content[:start] + piece + content[end:]
    return content


def with_other_values(value, rng):
    if rng.random() < 0.1:
        return rng.choice(VALUES)
    if isinstance(value, dict):
        return {name: with_other_values(item, rng) for name, item in value.items()}
    return [with_other_values(item, rng) for item in value] if isinstance(value, list) else value


def posts(source, worst=None):
    batches = read_posts([source], Tally(max_malformed=1), worst)
    return [text for batch in batches for text in batch.texts.to_pylist()]


def answered(source):
    batches = list(read_texts(source))
    write_answers(((found, {}) for found in batches), format="csv")
    return [text for found in batches for text in found.texts]


def referred(source):
    columns = {"text": source.text or "text", "rating": "label"}
    return [word for word, _ in read_reference(source.model_copy(update=columns))]


READERS = [
    posts,
    answered,
    lambda source: posts(source, worst=0.5),
    lambda source: read_gold(source).texts,
    referred,
]


def outcomes(source):
    for read in READERS:
        try:
            texts = read(source)
        except InputError as error:
            assert source.path in str(error)
            yield "refused"
        else:
            assert all(isinstance(text, str) for text in texts)
            yield "rows"


@pytest.mark.parametrize("name", FILES)
def test_damaged_bytes(entry, name, capsysbinary):
    (text, options), rng, seen = FILES[name], random.Random(name), set()
    content = text.encode(options.get("encoding", "utf-8"))
    content = gzip.compress(content, mtime=0) if name.endswith(".gz") else content
    assert len(posts(entry(name, content, **options))) >= 2
    for _ in range(TRIES):
        seen.update(outcomes(entry(name, damaged(content, rng), **options)))
    assert seen == {"rows", "refused"}


def test_json_with_values_of_other_types(entry, capsysbinary):
    rng, seen = random.Random(0), set()
    for record in PLATFORMS * (TRIES // 2):
        seen.update(outcomes(entry("a.jsonl", json.dumps(with_other_values(record, rng)))))
    assert seen == {"rows", "refused"}


@pytest.mark.filterwarnings("ignore:overflow")
@pytest.mark.parametrize("header", [b"", b"2 3\n"])
def test_damaged_vectors(tmp_path, header):
    rng, seen = random.Random(0), set()
    for _ in range(TRIES):
        (tmp_path / "v").write_bytes(damaged(header + b"bon 0.1 2 3\nnul -1 0.2 3e-2\n", rng))
        try:
            vectors = read_vectors(tmp_path / "v")
        except InputError:
            seen.add("refused")
        else:
            assert len(vectors.words) == len(vectors.matrix) > 0
            assert np.isfinite(vectors.matrix).all()
            seen.add("rows")
    assert seen == {"rows", "refused"}
