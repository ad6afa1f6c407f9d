"""Which test texts also occur in what the models learnt from, alone or inside a longer text."""

from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from scipy import sparse

from sswe.labels.gold import Gold
from sswe.text.keys import Keys
from sswe.text.ngrams import look_up
from sswe.text.tokens import Tokens

SHINGLE_WORDS = 5  # Shorter texts coincide by chance.
MIN_SHARED = 4  # Eight words in a row. Fewer may be a stock phrase, unless they are the whole text.
MIN_SHARE = 0.6  # Of a test text's shingles, so that a cut or a changed word does not hide it.
BATCH_TEXTS = 20_000
FILTER_BITS = 22


def find_overlap(
    *, test: Path, cleaned: list[Path], train: Path | None = None, overlap: Path
) -> None:
    """Writes a flag for each polar text of the test set."""
    tokens = Gold.load(test).polar().tokens
    index, seen = _Index(Keys(tokens)), np.zeros(len(tokens), bool)
    if train:
        seen[index.found_in(Keys(Gold.load(train).tokens))] = True
    for shard in cleaned:
        for batch in pq.ParquetFile(shard).iter_batches(BATCH_TEXTS, columns=["tokens"]):
            seen[index.found_in(Keys(Tokens.from_arrow(batch["tokens"])))] = True
    with overlap.open("wb") as file:
        np.save(file, seen)


class _Index:
    """The shingles of the test texts."""

    def __init__(self, tests: Keys) -> None:
        rows, hashes = tests.shingles(SHINGLE_WORDS)
        self.hashes = np.unique(hashes)
        # Most shingles are in no test text, and a table turns them away faster than a search.
        self.possible = np.zeros(1 << FILTER_BITS, bool)
        self.possible[hashes >> (64 - FILTER_BITS)] = True
        self.holders = self._held(rows, hashes, len(tests.lengths)).T.tocsr()
        self.sizes = self.holders.sum(axis=0)

    def found_in(self, texts: Keys) -> np.ndarray:
        """The test texts that one of these texts holds. Phrases from several do not add up."""
        held = self._held(*texts.shingles(SHINGLE_WORDS), len(texts.lengths))
        pairs = (held @ self.holders).tocoo()
        shared, sizes = pairs.data, self.sizes[pairs.col]
        return pairs.col[shared >= np.clip(MIN_SHARE * sizes, MIN_SHARED, sizes)]

    def _held(self, rows: np.ndarray, hashes: np.ndarray, height: int) -> sparse.csr_array:
        """1 where a text holds a shingle of the test texts."""
        possible = self.possible[hashes >> (64 - FILTER_BITS)]
        columns, known = look_up(self.hashes, hashes[possible])
        places = rows[possible][known], columns[known]
        return sparse.csr_array((np.ones(known.sum()), places), (height, len(self.hashes))).sign()
