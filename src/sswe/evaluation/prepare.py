"""Reads a gold set once, and saves it tokenised."""

import json
import logging
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from sswe.formats.gold import read_gold
from sswe.formats.source import Source
from sswe.text.keys import duplicate_keys, word_counts
from sswe.text.tokenizer import Tokenizer

logger = logging.getLogger(__name__)


def prepare_gold(*, sources: list[Source], name: str, emoticons: list[str], gold: Path) -> None:
    sets = [read_gold(source) for source in sources]
    texts = [text for part in sets for text in part.texts]
    tokenizer = Tokenizer(emoticons)
    tokens = tokenizer(texts)
    reviews = [f"{i} {group}" for i, part in enumerate(sets) for group in part.groups]
    # Texts without a word would otherwise all be one duplicate.
    twins = np.where(
        word_counts(tokens) > 0, duplicate_keys(tokens), np.arange(len(texts), dtype=np.uint64)
    )
    table = pa.table(
        {
            "text": texts,
            "label": pa.array([label for part in sets for label in part.labels], pa.int8()),
            "group": _linked(np.array(reviews), twins),
            "tokens": tokens.to_arrow(),
            "cased": tokenizer(texts, lowercase=False).to_arrow(),
        }
    )
    reasons = sorted({reason for part in sets for reason in part.left_out})
    left_out = {reason: sum(part.left_out.get(reason, 0) for part in sets) for reason in reasons}
    neutral = table["label"].to_numpy() < 0
    logger.info(
        "%d polar texts, %d neutral; left out: %s", (~neutral).sum(), neutral.sum(), left_out
    )
    about = {"name": name, "left_out": json.dumps(left_out)}
    pq.write_table(table.replace_schema_metadata(about), gold)


def _linked(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Groups of the rows that share either key, directly or through other rows."""
    left, right = (np.unique(keys, return_inverse=True)[1] for keys in (first, second))
    size = len(left)
    links = sparse.coo_array((np.ones(size), (left, right + size)), (2 * size, 2 * size))
    return connected_components(links, directed=False)[1][left]
