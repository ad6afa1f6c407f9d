"""The model that needs no gold set: the pretrained networks, distant n-grams, and the emojis."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import Ridge

from sswe.corpus.encoded import read_words
from sswe.labels.distant import Distant
from sswe.labels.targets import Examples, word_table
from sswe.model.embedding import Embedding
from sswe.model.folder import write_model
from sswe.model.graph import Graph
from sswe.model.linear import LinearMember
from sswe.model.manifest import Manifest, Mix, Weights
from sswe.model.model import Model, weigh
from sswe.text.tokens import Tokens
from sswe.training.mixing import distant_neutrality
from sswe.training.ngrams import Ngrams
from sswe.training.samples import TEXTS, Samples, write_samples

POLAR_TEXTS, PLAIN_TEXTS, MAX_TOKENS = 200_000, 60_000, 128
C = 4.0
PLAIN_SIGNS = {"posts": "posts with no emoji", "ratings": "middling ratings"}


def fit_distant_ngrams(
    *,
    posts: Path,
    ratings: Path,
    vocabulary: Path,
    held_out: float,
    seed: int,
    linear: Path,
    signs: Path,
    samples: Path,
) -> None:
    """Its second log-odds is of plainness, a sign of neutral whose sources `signs` names."""
    words = read_words(vocabulary)
    distant = Distant(posts, ratings, word_table(words, emojis=False), held_out)
    polar, plain = list(distant.polar(POLAR_TEXTS).values()), distant.plain(PLAIN_TEXTS)
    typical = distant.typical(TEXTS)
    write_samples(samples, words, polar, typical, seed)

    examples = Examples.concatenate([split.training for split in [*polar, *plain.values()]])
    rows = np.arange(len(examples))
    ngrams = Ngrams(Tokens(words, examples.sequences.take(rows, MAX_TOKENS)), {"word": 2})
    member, _ = ngrams.fit(rows, examples.targets, C)
    with linear.open("wb") as file:
        np.savez(file, allow_pickle=False, **member.to_arrays())
    middling = None if any(distant.sources["posts"]) else np.mean(typical.targets.positive < 0)
    signs.write_text(
        json.dumps({"names": [PLAIN_SIGNS[name] for name in plain], "share": middling})
    )


def assemble_zero_shot(
    *,
    embeddings: list[Path],
    graphs: list[Path],
    linear: Path,
    signs: Path,
    samples: Path,
    valences: Path,
    emoticons: list[str],
    emoji_weight: float,
    neutral_share: float | None,
    model: Path,
) -> None:
    """The members count alike. Without posts, the share of neutral is that of middling ratings."""
    count = len(graphs) + 1
    polarity = Weights(members=[1 / count] * count, signs=[emoji_weight], bias=0)
    manifest = Manifest(
        emoticons=emoticons,
        emoji_valences=json.loads(valences.read_bytes()),
        networks=len(graphs),
        linears=1,
        mix=Mix(polarity=polarity),
    )
    made = Model(
        manifest, read_networks(embeddings, graphs), [LinearMember.from_arrays(np.load(linear))]
    )
    if neutral_share is not None:
        plain = json.loads(signs.read_bytes())
        share = neutral_share if plain["share"] is None else plain["share"]
        texts = Samples.load(samples).typical
        manifest = manifest.model_copy(update={"word_axis": _word_axis(made, texts)})
        typical = replace(made, manifest=manifest).evidence(texts)
        logits = weigh(manifest, typical)[:, 0]
        neutrality = distant_neutrality(typical, len(graphs), logits, share)
        changes = {
            "mix": Mix(polarity=polarity, neutrality=neutrality),
            "neutral_from": [*plain["names"], "weak polarity"],
        }
        made = replace(made, manifest=manifest.model_copy(update=changes))
    write_model(model, made)


def _word_axis(model: Model, texts: Tokens) -> list[float]:
    """A linear stand-in for what the networks make of each word alone, less the median word's."""
    alone = texts.alone()
    polarity = model.evidence(alone).members[:, : len(model.networks), 0].mean(axis=1)
    vectors = model.networks[0][0](alone)[0]
    fitted = Ridge().fit(vectors, polarity - np.median(polarity))
    return [*fitted.coef_.tolist(), float(fitted.intercept_)]


def read_networks(embeddings: list[Path], graphs: list[Path]) -> list[tuple[Embedding, Graph]]:
    return [
        (Embedding.from_arrays(np.load(embedding)), Graph(graph.read_bytes()))
        for embedding, graph in zip(embeddings, graphs, strict=True)
    ]
