"""The model that needs no gold set: the mean of the pretrained networks, and the emojis."""

import json
from pathlib import Path

import numpy as np

from sswe.model.embedding import Embedding
from sswe.model.folder import write_model
from sswe.model.graph import Graph
from sswe.model.manifest import Manifest
from sswe.model.model import Model
from sswe.recipe.neutral import band_logits


def assemble_zero_shot(
    *,
    embeddings: list[Path],
    graphs: list[Path],
    valences: Path,
    emoticons: list[str],
    emoji_weight: float,
    neutral_band: tuple[float, float] | None,
    model: Path,
) -> None:
    manifest = Manifest(
        emoticons=emoticons,
        network_weights=[1 / len(graphs)] * len(graphs),
        bias=0,
        emoji_weight=emoji_weight,
        emoji_valences=json.loads(valences.read_text()),
        neutral=band_logits(neutral_band),
    )
    networks = [
        (Embedding.from_arrays(np.load(embedding)), Graph(graph.read_bytes()))
        for embedding, graph in zip(embeddings, graphs, strict=True)
    ]
    write_model(model, Model(manifest, networks, None))
