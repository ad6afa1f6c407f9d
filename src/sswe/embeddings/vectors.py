"""Word vectors, as jobs pass them to each other and as users bring them."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Self

import numpy as np

from sswe.errors import InputError
from sswe.formats.streams import line_blocks, utf8_chunks


@dataclass(frozen=True)
class Vectors:
    words: list[str]
    matrix: np.ndarray

    def save(self, path: Path) -> None:
        words = np.frombuffer("\n".join(self.words).encode(), np.uint8)
        with path.open("wb") as file:
            np.savez(file, words=words, matrix=self.matrix)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as file:
            return cls(file["words"].tobytes().decode().split("\n"), file["matrix"])


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    norms = np.linalg.norm(matrix, axis=-1, keepdims=True)
    return matrix / np.where(norms > 0, norms, 1)


def read_text_vectors(path: Path, limit: int | None = None) -> Vectors:
    """The first `limit` words, or all, in the word2vec text format. The file may be compressed.

    gensim's reader would keep `sswe neighbors` waiting 8 s on 60,000 words, five times as long,
    and takes a line with one number for a whole vector.
    """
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
    words, parts = list[str](), []
    while block := [line.split(b" ", 1) for line in islice(lines, min(10_000, count - len(words)))]:
        try:
            words += [word.decode() for word, _ in block]
            rows = np.loadtxt([row for _, row in block], np.float32, comments=None)
            parts.append(rows.reshape(len(block), width))
        except ValueError as error:
            raise InputError(
                f"{path}: each line should hold a word and {width} numbers ({error})."
            ) from None
    if len(words) < count:
        raise InputError(f"{path} is cut short: it holds {len(words):,} of its {count:,} words.")
    return Vectors(words, np.concatenate(parts))
