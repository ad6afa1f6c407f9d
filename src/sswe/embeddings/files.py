"""Word vectors as users bring them, and take them away."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sswe.embeddings.vectors import Vectors
from sswe.errors import InputError
from sswe.formats.streams import byte_chunks, line_blocks, utf8_chunks

FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
HEADER = re.compile(rb"\s*([1-9]\d{0,17})[ \t]+([1-9]\d{0,5})\s*$")
DECIMAL = re.compile(rb" -?\d+\.\d+(?:e[+-]?\d+)?$")
BLOCK_WORDS = 10_000


def export_vectors(*, vectors: Path, text: Path) -> None:
    """In the word2vec text format. Arrow spells each number in the fewest digits that keep it."""
    loaded = Vectors.load(vectors)
    count, width = loaded.matrix.shape
    with text.open("w", encoding="utf-8", newline="\n") as file:
        file.write(f"{count} {width}\n")
        for start in range(0, count, BLOCK_WORDS):
            block = slice(start, start + BLOCK_WORDS)
            numbers = pa.array(loaded.matrix[block].ravel()).cast(pa.string())
            rows = pc.binary_join(
                pa.ListArray.from_arrays(range(0, len(numbers) + 1, width), numbers), " "
            )
            file.writelines(map("{} {}\n".format, loaded.words[block], rows.to_pylist()))


def read_vectors(path: Path, limit: int | None = None) -> Vectors:
    """The first `limit` words, or all, of a word2vec, GloVe or fastText file, text or binary.

    The content tells which, since gensim writes either under any suffix.
    """
    start = next(byte_chunks(path), b"")
    first, _, rest = start.partition(b"\n")
    header = HEADER.match(first)
    numbers = rest.partition(b" ")[2][: 4 * int(header[2])] if header else b""
    if start.startswith((b"\x80", b"\x93NUMPY")):
        raise InputError(
            f"{path} is a pickle or an array, as gensim's `save` writes. Write the vectors with "
            "its `save_word2vec_format`."
        )
    is_fasttext = start.startswith(FASTTEXT_MAGIC)
    # The last character of a text may be cut.
    is_binary = is_fasttext or re.search("[\0-\b]|\ufffd.", numbers.decode(errors="replace"))
    vectors = _read_binary(path, limit, is_fasttext) if is_binary else _read_text(path, limit)
    if len(bad := np.flatnonzero(~np.isfinite(vectors.matrix).all(axis=1))):
        raise InputError(f"{path}: the vector of {vectors.words[bad[0]]!r} is not finite.")
    return vectors


def _read_binary(path: Path, limit: int | None, is_fasttext: bool) -> Vectors:
    try:
        from gensim.models.fasttext import load_facebook_vectors
        from gensim.models.keyedvectors import load_word2vec_format

        if is_fasttext:
            keyed = load_facebook_vectors(str(path))
        else:
            options = {"binary": True, "limit": limit, "unicode_errors": "replace"}
            keyed = load_word2vec_format(str(path), **options)
    except ImportError as error:
        raise InputError(f"{path} is in a binary format, which needs gensim ({error}).") from None
    except Exception as error:  # gensim checks a file with assertions, where it does at all.
        raise InputError(f"{path} is in a binary format, and is damaged ({error}).") from None
    words = list(keyed.key_to_index)[:limit]
    return Vectors(words, keyed.vectors[: len(words)])


def _read_text(path: Path, limit: int | None) -> Vectors:
    """gensim refuses a word with a space, and takes a line with one number for a whole vector."""
    blocks = line_blocks(utf8_chunks(path, None), str(path))
    numbered = chain.from_iterable(enumerate(block, first) for first, block in blocks)
    lines: Iterator[tuple[int, bytes]] = (each for each in numbered if each[1].strip())
    number, line = next(lines, (1, b""))
    if not line:
        raise InputError(f"{path} is empty.")
    if header := HEADER.match(line):
        count, width = int(header[1]), int(header[2])
    else:  # GloVe has no such line.
        count, width, lines = 0, max(len(line.split()) - 1, 1), chain([(number, line)], lines)
    rows: dict[str, np.ndarray] = {}
    read = 0
    for number, line in islice(lines, limit):
        read += 1
        try:
            word, *numbers = line.rsplit(None, width)
            if len(numbers) == width - 1 and line[:1].isspace():
                continue  # Some tokenizers make a word of a space.
            if len(numbers) < width or DECIMAL.search(word):
                raise ValueError("it has fewer or more")
            rows.setdefault(word.decode(), np.array(numbers, np.float32))
        except ValueError as error:
            raise InputError(
                f"{path}, line {number}: should hold a word and {width} numbers, in UTF-8, as "
                f"in the word2vec and GloVe formats ({error})."
            ) from None
    if read < min(count, limit or count):
        raise InputError(f"{path} is cut short: it holds {read:,} of its {count:,} words.")
    if read > count > 0:
        raise InputError(f"{path} holds more than the {count:,} words that its first line gives.")
    if not rows:
        raise InputError(f"{path} holds no word.")
    return Vectors(list(rows), np.stack(list(rows.values())))
