"""Writes vectors in the word2vec text format."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sswe.embeddings.vectors import Vectors
from sswe.text import columns

BATCH_WORDS = 10_000


def export_vectors(*, vectors: Path, text: Path) -> None:
    """Each number has the fewest digits that read back as the same 32-bit float."""
    loaded = Vectors.load(vectors)
    count, width = loaded.matrix.shape
    space = columns.from_strings([" "])[0]
    with text.open("w", encoding="utf-8", newline="\n") as file:
        file.write(f"{count} {width}\n")
        for start in range(0, count, BATCH_WORDS):
            block = slice(start, start + BATCH_WORDS)
            numbers = columns.from_numpy(loaded.matrix[block].ravel()).cast(pa.string())
            offsets = columns.from_numpy(np.arange(0, len(numbers) + 1, width, dtype=np.int32))
            lines = pc.binary_join(pa.ListArray.from_arrays(offsets, numbers), space).to_pylist()
            file.writelines(map("{} {}\n".format, loaded.words[block], lines))
