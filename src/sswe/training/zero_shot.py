"""The model that needs no gold set: the pretrained networks, distant n-grams, and the emojis."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import Ridge

from sswe.corpus.encoded import read_words
from sswe.labels.distant import Distant
from sswe.labels.lessons import Lessons, read_lessons, write_lessons
from sswe.model.embedding import Embedding
from sswe.model.folder import write_model
from sswe.model.graph import Graph
from sswe.model.linear import LinearMember
from sswe.model.manifest import Manifest, Mix, Weights
from sswe.model.model import Model, weigh
from sswe.text.emojis import is_emoji
from sswe.text.marks import Negation
from sswe.text.ngrams import Unit
from sswe.text.tokens import Tokens
from sswe.training.mixing import EMOJI_ROOM, distant_neutrality, even_neutrality, refit
from sswe.training.negation import read_turns
from sswe.training.ngrams import Kind, Ngrams
from sswe.training.samples import TEXTS, TOKENS, Samples

POLAR_TEXTS, PLAIN_TEXTS = 200_000, 60_000
C = 4.0
KINDS: dict[Unit, Kind] = {"word": Kind(2, 200_000, strength=0.6), "spelling": Kind(4, 30_000)}
PLAIN_SIGNS = {"posts": "posts with no emoji", "ratings": "middling ratings"}
TAUGHT = "a teacher's labels"


def fit_distant_ngrams(
    *,
    posts: Path,
    ratings: Path,
    vocabulary: Path,
    lessons: Path,
    about: Path,
    held_out: float,
    seed: int,
    linear: Path,
    signs: Path,
    samples: Path,
) -> None:
    """Its second log-odds is a teacher's neutral, or else plainness. `signs` names the sources."""
    words = [word for word in read_words(vocabulary) if not is_emoji(word)]
    distant = Distant(posts, ratings, vocabulary, words, held_out)
    taught, unseen, clauses = (read_lessons(lessons, p) for p in ("taught", "held_out", "clauses"))
    polar = list(distant.polar(POLAR_TEXTS).values())
    plain = {} if taught.targets.knows_neutral else distant.plain(PLAIN_TEXTS)
    learnt = [*(Lessons.of(words, split.training) for split in polar), taught]
    typical, rng = Lessons.of(words, distant.typical(TEXTS)), np.random.default_rng(seed)
    # Only the first source is held out: reviews are too much like most gold sets.
    posts_unseen = [Lessons.of(words, split.held_out) for split in polar[:1]]
    write_lessons(
        samples,
        clauses=clauses.draw(TEXTS, rng),
        typical=typical.draw(TEXTS, rng, TOKENS),
        held_out=Lessons.concatenate([*posts_unseen, unseen]).draw(TEXTS, rng, TOKENS),
    )

    plainer = [Lessons.of(words, split.training) for split in plain.values()]
    whole = Lessons.concatenate([*learnt, clauses, *plainer])
    rows = np.arange(len(whole))
    texts = Negation(whole.take(rows, TOKENS).tokens, read_turns(about)["negators"]).fused()
    member, _ = Ngrams(texts, KINDS).fit(rows, whole.targets, C)
    with linear.open("wb") as file:
        np.savez(file, allow_pickle=False, **member.to_arrays())
    middling = None if any(distant.sources["posts"]) else np.mean(typical.targets.positive < 0)
    names = [*(PLAIN_SIGNS[name] for name in plain), "weak polarity"]
    is_taught = taught.targets.knows_neutral
    signs.write_text(json.dumps({"names": [TAUGHT] if is_taught else names, "share": middling}))


def assemble_zero_shot(
    *,
    embeddings: list[Path],
    graphs: list[Path],
    linear: Path,
    signs: Path,
    samples: Path,
    valences: Path,
    about: Path,
    emoticons: list[str],
    emoji_weight: float,
    neutral: bool,
    neutral_share: float,
    model: Path,
) -> None:
    """The networks count twice as much as the n-grams.

    Without posts, the share of neutral is that of middling ratings.
    """
    count, shares = len(graphs) + 1, [2 / 3 / len(graphs)] * len(graphs) + [1 / 3]
    polarity = Weights(members=shares, signs=[emoji_weight / EMOJI_ROOM], bias=0)
    manifest = Manifest(
        emoticons=emoticons,
        emoji_valences=json.loads(valences.read_bytes()),
        **read_turns(about),
        networks=len(graphs),
        linears=1,
        mix=Mix(polarity=polarity),
    )
    made = Model(
        manifest, read_networks(embeddings, graphs), [LinearMember.from_arrays(np.load(linear))]
    )
    plain, others = json.loads(signs.read_bytes()), Samples.load(samples)
    manifest = manifest.model_copy(update={"word_axis": word_axis(made, others.typical.tokens)})
    if neutral:
        texts = others.held_out if plain["names"] == [TAUGHT] else others.typical
        found = replace(made, manifest=manifest).evidence(texts.tokens)
        logits = weigh(manifest, found)[:, 0]
        if plain["names"] == [TAUGHT]:
            members, calm = found.members[..., 1], found.calm(logits)
            neutrality = refit(even_neutrality(count), members, calm, texts.targets, 1)
        else:
            share = neutral_share if plain["share"] is None else plain["share"]
            neutrality = distant_neutrality(found, len(graphs), logits, share)
        mix = Mix(polarity=polarity, neutrality=neutrality)
        manifest = manifest.model_copy(update={"mix": mix, "neutral_from": plain["names"]})
    write_model(model, replace(made, manifest=manifest))


def word_axis(model: Model, texts: Tokens) -> list[float]:
    """A linear stand-in for what the networks make of each word alone, less the median word's."""
    alone = texts.alone()
    polarity = model.evidence(alone).members[:, : len(model.networks), 0].mean(axis=1)
    _, (vectors, _) = model.networks[0][0].with_untuned(alone)
    fitted = Ridge().fit(vectors, polarity - np.median(polarity))
    return [*fitted.coef_.tolist(), float(fitted.intercept_)]


def read_networks(embeddings: list[Path], graphs: list[Path]) -> list[tuple[Embedding, Graph]]:
    return [
        (Embedding.from_arrays(np.load(embedding)), Graph(graph.read_bytes()))
        for embedding, graph in zip(embeddings, graphs, strict=True)
    ]
