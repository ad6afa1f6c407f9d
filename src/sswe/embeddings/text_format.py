"""Reads the word2vec text format, which fastText's .vec files share, without gensim's import."""

from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sswe.embeddings.vectors import Vectors
from sswe.errors import InputError
from sswe.formats.streams import line_blocks, utf8_chunks
from sswe.text import columns


def read_text_vectors(path: Path, limit: int | None = None) -> Vectors:
    """The first `limit` words, or all. The file may be compressed."""
    blocks = line_blocks(utf8_chunks(path, None), str(path))
    lines = (line.rstrip() for _, block in blocks for line in block if line.strip())
    header = next(lines, b"").split()
    if len(header) != 2 or not all(part.isdigit() and int(part) for part in header):
        raise InputError(
            f"{path} is not in the word2vec text format, whose first line gives the number of "
            "words and of dimensions."
        )
    count, width = map(int, header)
    count = min(count, limit or count)
    words: list[str] = []
    parts = []
    while block := list(islice(lines, min(10_000, count - len(words)))):
        try:
            pairs = pc.split_pattern(
                columns.from_strings(map(bytes.decode, block)), " ", max_splits=1
            )
            numbers = pc.ascii_split_whitespace(pairs.values[1::2])
            if len(pairs.values) != 2 * len(block) or np.ptp(
                np.diff(columns.to_numpy(numbers.offsets))
            ):
                raise ValueError("the lines differ in length")
            parts.append(
                columns.to_numpy(numbers.values.cast(pa.float32())).reshape(len(block), width)
            )
        except ValueError as error:
            raise InputError(
                f"{path}: each line should hold a word and {width} numbers ({error})."
            ) from None
        words += pairs.values[::2].to_pylist()
    if len(words) < count:
        raise InputError(f"{path} is cut short: it holds {len(words):,} of its {count:,} words.")
    return Vectors(words, np.concatenate(parts))
