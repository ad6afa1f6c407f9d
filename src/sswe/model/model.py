"""The classifier that `sswe.load` returns."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import ClassVar, NamedTuple, Self

import numpy as np

from sswe.model.embedding import Embedding
from sswe.model.explain import explain
from sswe.model.graph import Graph
from sswe.model.linear import LinearMember, sigmoid
from sswe.model.manifest import Manifest
from sswe.model.texts import Texts, batches
from sswe.text.columns import from_strings
from sswe.text.marks import FORMS, fused, in_scope, marked, with_forms, without_concessions
from sswe.text.ngrams import mean_rows
from sswe.text.tokenizer import Tokenizer
from sswe.text.tokens import Tokens

CLASSES = ("negative", "neutral", "positive")
AFTER_CONTRAST = 0.6  # In "X but Y", the weight of Y alone beside the whole.
NEGATION = 3  # The most log-odds by which a negated word pulls its text to the other side.
MILD_WORD, SHORT_TEXT = 0.3, 10  # In log-odds, and in tokens.
MIN_TEXTS_PER_THREAD = 512
LENGTHS = 4, 64  # In tokens. Beyond these, length says no more of neutral.


class Evidence(NamedTuple):
    """What a model finds in each text, before it is weighed."""

    members: np.ndarray  # (texts, members, 2): log-odds of positive against negative; of neutral.
    emojis: np.ndarray  # One column, from -1 to 1.
    plain: np.ndarray  # The lack of a strong word; then length, any emoji, and each of `FORMS`.
    like_train: np.ndarray  # From 0 to 1.
    has_words: np.ndarray
    negated: np.ndarray  # From -1 to 1: the polarity of what is negated, as far as it is the point.

    def calm(self, polarity: np.ndarray) -> np.ndarray:
        """The signs of neutral, of which the first is weak polarity as a whole."""
        return np.column_stack([weakness(polarity), self.plain])

    def without_forms(self) -> Self:
        return self._replace(plain=self.plain * (np.arange(self.plain.shape[1]) == 0))


@dataclass(frozen=True)
class Model:
    """Takes a list, or a pandas or Arrow column, of texts. Safe to share between threads."""

    classes_: ClassVar = np.array(["negative", "positive"])

    manifest: Manifest
    networks: list[tuple[Embedding, Graph]]
    linears: list[LinearMember]
    gate: LinearMember | None = None
    threads: int = 1

    def __repr__(self) -> str:
        return f"<sswe model of format {self.manifest.format_version}>"

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        return Tokenizer(self.manifest.emoticons)

    def tokenizer(self, texts: Sequence[str]) -> Tokens:
        column = from_strings(texts)
        return with_forms(self.networks[0][0].in_units(self._tokenizer(column)), column)

    def classify(self, texts: Texts) -> dict[str, np.ndarray]:
        """The columns `label`, `score`, `p_negative`, `p_neutral` and `p_positive`."""
        return as_columns(self.map(self.logits, texts))

    def predict(self, texts: Texts) -> np.ndarray:
        """Each text's likeliest class, or None if it has nothing that the model can read."""
        return self.classify(texts)["label"]

    def predict_proba(self, texts: Texts) -> np.ndarray:
        """Shape (n, 2): the probability of negative, then of positive, if it is either."""
        positive = sigmoid(self.decision_function(texts))
        return np.column_stack([1 - positive, positive])

    def decision_function(self, texts: Texts) -> np.ndarray:
        """The log-odds of positive against negative."""
        return self.map(self._polarity, texts)

    def embed(self, texts: Texts) -> np.ndarray:
        """Shape (n, dimensions): the mean of each text's sentiment-specific word vectors."""
        return self.map(self.mean_vectors, texts)

    def explain(self, texts: Texts, top: int = 5) -> list[list[tuple[str, float]]]:
        """For each text, the words or negated phrases that moved its log-odds most, and how far."""
        tokenized = map(self.tokenizer, batches(texts))
        negators = self.manifest.negators
        return [why for batch in tokenized for why in explain(self._polarity, batch, negators, top)]

    def mean_vectors(self, tokens: Tokens) -> np.ndarray:
        return mean_rows(*self.networks[0][0](tokens.without_emojis()))

    def logits(self, tokens: Tokens) -> np.ndarray:
        found = self.evidence(tokens)
        rows, turned = without_concessions(tokens, self.manifest.contrasts)
        if len(rows):
            change = self.evidence(turned.compact()).members - found.members[rows]
            found.members[rows, :, 0] += AFTER_CONTRAST * change[..., 0]
        return weigh(self.manifest, found)

    def evidence(self, tokens: Tokens) -> Evidence:
        """No emoji reaches a member. Punctuation alone is no ground for a label."""
        words, negators = tokens.without_emojis(), self.manifest.negators
        read, grams = marked(words, negators), fused(words, negators)
        embedded = [embedding(read) for embedding, _ in self.networks]
        first = self.networks[0][0]
        table, texts = first.untuned(read) if first.before else embedded[0]
        means = mean_rows(table, texts)
        outputs = [graph(*own) for (_, graph), own in zip(self.networks, embedded, strict=True)]
        outputs += [linear(grams, means) for linear in self.linears]
        valence = self.manifest.emoji_valences.get
        valences = np.fromiter(map(valence, tokens.words, repeat(0)), float)
        polarity, strongest = np.zeros(len(table)), np.zeros(len(tokens))
        if self.manifest.word_axis:
            *axis, centre = self.manifest.word_axis
            polarity += (table @ np.array(axis, np.float32) + centre) * table.any(axis=1)
            np.maximum.at(strongest, texts.rows, np.abs(polarity)[texts.ids])
        kinds = [tokens.emojis & ~tokens.among(FORMS), *(tokens.among([mark]) for mark in FORMS)]
        forms = np.zeros((len(tokens), len(kinds)))
        places, kind = np.nonzero(np.column_stack(kinds)[tokens.sequences.ids])
        forms[tokens.sequences.rows[places], kind] = 1
        length = np.log(words.sequences.lengths.clip(*LENGTHS))
        return Evidence(
            np.stack([two_columns(output) for output in outputs], axis=1),
            np.tanh(tokens.sequences.sum(valences))[:, None],
            np.column_stack([-strongest, length, forms]),
            sigmoid(self.gate(words, means)[:, 0]) if self.gate else np.ones(len(tokens)),
            self._has_words(words),
            _negated(words, polarity, self.manifest),
        )

    def _has_words(self, words: Tokens) -> np.ndarray:
        embedding, lexical = self.networks[0][0], words.lexical
        found = words.sequences.sum(embedding.lists(words.words) & lexical) > 0
        if len(others := np.flatnonzero(~found)):
            rest = Tokens(words.dictionary, words.sequences.take(others)).compact()
            known = embedding.knows(rest.words, self.manifest.min_spelled)
            if self.manifest.format_version > 1:
                # A rare word of Train has no vector, but is among the last member's n-grams.
                known |= np.diff(self.linears[-1].ngrams[0](rest.alone()).indptr) > 0
            found[others] = rest.sequences.sum(known & rest.lexical) > 0
        return found

    def _polarity(self, tokens: Tokens) -> np.ndarray:
        return self.logits(tokens)[:, 0]

    def map(self, function: Callable[[Tokens], np.ndarray], texts: Texts) -> np.ndarray:
        """Applies `function` to the tokens of one bounded batch at a time."""

        def apply(part: list[str]) -> np.ndarray:
            return function(self.tokenizer(part))

        done: list[np.ndarray] = []
        for batch in batches(texts):
            size = max(-(-len(batch) // self.threads), MIN_TEXTS_PER_THREAD)
            if len(batch) <= size:
                done.append(apply(batch))
                continue
            with ThreadPoolExecutor(self.threads) as pool:
                done += pool.map(apply, (batch[i : i + size] for i in range(0, len(batch), size)))
        return np.concatenate(done)


def _negated(words: Tokens, polarity: np.ndarray, manifest: Manifest) -> np.ndarray:
    """It fades with a text's length, and with the polar words that are not negated."""
    texts, scope = words.sequences, in_scope(words, manifest.negators)
    polarity = polarity[: len(words.words)] * (words.lexical & ~words.among(manifest.unturned))
    values = (polarity - polarity.clip(-MILD_WORD, MILD_WORD))[texts.ids]
    within, whole = (np.bincount(texts.rows, v, len(texts)) for v in (values * scope, abs(values)))
    brevity = (SHORT_TEXT / np.maximum(texts.lengths, SHORT_TEXT)) ** 2
    return within.clip(-1, 1) * abs(within) / (whole + 1e-6) * brevity


def two_columns(output: np.ndarray) -> np.ndarray:
    """A member that knows no neutral class says 0 of it."""
    return np.hstack([output, np.zeros((len(output), 2 - output.shape[1]), output.dtype)])


def weakness(polarity: np.ndarray) -> np.ndarray:
    """What a softmax adds to the log-odds of neutral as the other two classes draw apart."""
    return -np.logaddexp(polarity / 2, -polarity / 2)


def weigh(manifest: Manifest, evidence: Evidence) -> np.ndarray:
    """Three columns: the log-odds of positive and of neutral, and 1 if the text is readable."""
    members, emojis, _, like_train, has_words, negated = evidence
    mixes = [(like_train, manifest.mix), (1 - like_train, manifest.unlike_train or manifest.mix)]
    polarity = -NEGATION * negated * has_words
    for share, mix in mixes:
        alone = emojis @ mix.polarity.signs
        polarity += share * np.where(has_words, mix.polarity(members[..., 0], emojis), alone)
    readable, neutrality = has_words | (polarity != 0), np.full(len(emojis), -np.inf)
    if manifest.mix.neutrality:
        sums = sum(
            share * mix.neutrality(members[..., 1], evidence.calm(polarity))
            for share, mix in mixes
            if mix.neutrality
        )
        # With no words, the three classes start level, and only the emojis move them.
        neutrality = np.where(has_words, sums, weakness(polarity))
    elif manifest.neutral_band:
        low, high = manifest.neutral_band
        neutrality[(low <= polarity) & (polarity <= high) & readable] = np.inf
    return np.column_stack([polarity, neutrality, readable])


def as_columns(logits: np.ndarray) -> dict[str, np.ndarray]:
    """`Model.classify`'s answer, from that of `weigh`."""
    score, neutral = sigmoid(logits[:, 0]), sigmoid(logits[:, 1])
    probabilities = [(1 - neutral) * (1 - score), neutral, (1 - neutral) * score]
    labels = np.array(CLASSES, object)[np.argmax(probabilities, axis=0)]
    labels[logits[:, 2] == 0] = None
    shares = {f"p_{name}": p for name, p in zip(CLASSES, probabilities, strict=True)}
    return {"label": labels, "score": score, **shares}
