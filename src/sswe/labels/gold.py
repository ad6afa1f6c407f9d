"""A gold set, read once and saved tokenised."""

import json
import logging
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from sswe.formats.gold import NEUTRAL, read_parts
from sswe.formats.source import Source
from sswe.labels.targets import Targets
from sswe.text.keys import Keys, duplicate_keys
from sswe.text.tokenizer import Tokenizer
from sswe.text.tokens import Tokens, with_runs_cut

MIN_NEUTRAL = 10


@dataclass(frozen=True)
class Gold:
    """Labels are those of `formats.gold`. A group is a review, with any duplicates of its texts.

    A label is the likeliest class. Only `targets` tells of probabilities and weights.
    """

    name: str
    left_out: dict[str, int]
    table: pa.Table
    preprocessing_b: bool

    @classmethod
    def load(cls, path: Path, preprocessing_b: bool = False) -> Self:
        table = pq.ParquetFile(path).read()
        about = table.schema.metadata
        return cls(about[b"name"].decode(), json.loads(about[b"left_out"]), table, preprocessing_b)

    def __len__(self) -> int:
        return len(self.table)

    def polar(self) -> Self:
        return replace(self, table=self.table.filter(self.labels != NEUTRAL))

    def targets(self, neutral: bool) -> Targets:
        """Silent about neutral unless that class is wanted, and the set has enough of it."""
        targets = Targets.of(np.array(self.table["probabilities"].to_pylist()))
        if not (neutral and (self.labels == NEUTRAL).sum() >= MIN_NEUTRAL):
            targets = Targets.polar(targets.positive, targets.weights[:, 0])
        return targets.times(np.c_[self.table["weight"].to_numpy()])

    @cached_property
    def labels(self) -> np.ndarray:
        return self.table["label"].to_numpy()

    @cached_property
    def groups(self) -> np.ndarray:
        return self.table["group"].to_numpy()

    @cached_property
    def texts(self) -> list[str]:
        return self.table["text"].to_pylist()

    @cached_property
    def tokens(self) -> Tokens:
        return self._tokens("tokens")

    @cached_property
    def cased(self) -> Tokens:
        return self._tokens("cased")

    def _tokens(self, column: str) -> Tokens:
        tokens = Tokens.from_arrow(self.table[column])
        return with_runs_cut(tokens) if self.preprocessing_b else tokens


logger = logging.getLogger(__name__)


def prepare_gold(*, sources: list[Source], name: str, emoticons: list[str], gold: Path) -> None:
    sets = read_parts(sources)
    texts = [text for part in sets for text in part.texts]
    tokenizer = Tokenizer(emoticons)
    tokens = tokenizer(texts)
    # A named column, such as an author, means the same in every file. A review's number does not.
    scopes = ["" if source.group else i for i, source in enumerate(sources)]
    reviews = [f"{scopes[i]} {group}" for i, part in enumerate(sets) for group in part.groups]
    # Texts without a word would otherwise all be one duplicate.
    keys = Keys(tokens)
    twins = np.where(keys.lengths > 0, keys.whole(), np.arange(len(texts), dtype=np.uint64))
    table = pa.table(
        {
            "text": texts,
            "label": pa.array([label for part in sets for label in part.labels], pa.int8()),
            "probabilities": [shares for part in sets for shares in part.probabilities],
            "weight": pa.array([weight for part in sets for weight in part.weights], pa.float64()),
            "group": _linked(np.array(reviews), twins),
            "tokens": tokens.to_arrow(),
            "cased": tokenizer(texts, lowercase=False).to_arrow(),
        }
    )
    reasons = sorted({reason for part in sets for reason in part.left_out})
    left_out = {reason: sum(part.left_out.get(reason, 0) for part in sets) for reason in reasons}
    neutral = table["label"].to_numpy() == NEUTRAL
    logger.info(
        "%d polar texts, %d neutral; left out: %s", (~neutral).sum(), neutral.sum(), left_out
    )
    about = {"name": name, "left_out": json.dumps(left_out)}
    pq.write_table(table.replace_schema_metadata(about), gold)


def as_corpus(
    *, train: Path | None = None, teacher: Path | None = None, emoticons: list[str], corpus: Path
) -> None:
    """The texts as a shard with no labels, so that no fold is ever trained on before its time."""
    files = filter(None, [train, teacher])
    texts = [text for path in files for text in pq.ParquetFile(path).read()["text"].to_pylist()]
    tokens = Tokenizer(emoticons)(texts)
    columns = {
        "tokens": tokens.to_arrow(),
        "label": pa.nulls(len(texts), pa.int8()),
        "balanced": pa.repeat(True, len(texts)),
        "template": duplicate_keys(tokens),
    }
    pq.write_table(pa.table(columns), corpus)


def _linked(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Groups of the rows that share either key, directly or through other rows."""
    left, right = (np.unique(keys, return_inverse=True)[1] for keys in (first, second))
    size = len(left)
    links = sparse.coo_array((np.ones(size), (left, right + size)), (2 * size, 2 * size))
    return connected_components(links, directed=False)[1][left]
