"""The model that needs no gold set: the mean of the pretrained members, and the emojis."""

import json
from pathlib import Path

import numpy as np

from sswe.model.embedding import Embedding
from sswe.model.folder import write_model
from sswe.model.graph import Graph
from sswe.model.linear import LinearMember
from sswe.model.manifest import Manifest
from sswe.model.model import Model
from sswe.training.neutral import band_logits


def assemble_zero_shot(
    *,
    embeddings: list[Path],
    graphs: list[Path],
    linear: Path,
    valences: Path,
    emoticons: list[str],
    emoji_weight: float,
    neutral_band: tuple[float, float] | None,
    model: Path,
) -> None:
    share = 1 / (len(graphs) + 1)
    manifest = Manifest(
        emoticons=emoticons,
        network_weights=[share] * len(graphs),
        linear_weights=[share],
        bias=0,
        emoji_weight=emoji_weight,
        emoji_valences=json.loads(valences.read_text()),
        neutral=band_logits(neutral_band),
    )
    networks = [
        (Embedding.from_arrays(np.load(embedding)), Graph(graph.read_bytes()))
        for embedding, graph in zip(embeddings, graphs, strict=True)
    ]
    write_model(model, Model(manifest, networks, [LinearMember.from_arrays(np.load(linear))]))
