"""The classifier that `sswe.load` returns."""

from collections.abc import Callable

import numpy as np

from sswe.model.embedding import Embedding
from sswe.model.explain import explain
from sswe.model.graph import Graph
from sswe.model.linear import LinearMember, sigmoid
from sswe.model.manifest import Manifest
from sswe.model.texts import Texts, batches
from sswe.text.ngrams import mean_rows
from sswe.text.sequences import Sequences
from sswe.text.tokenizer import Tokenizer
from sswe.text.tokens import Tokens


class Model:
    """Takes a list, or a pandas or Arrow column, of texts. Safe to share between threads."""

    classes_ = np.array(["negative", "positive"])

    def __init__(
        self,
        manifest: Manifest,
        networks: list[tuple[Embedding, Graph]],
        linears: list[LinearMember],
    ) -> None:
        self.manifest, self.networks, self.linears = manifest, networks, linears
        self.tokenizer = Tokenizer(manifest.emoticons)

    def predict(self, texts: Texts) -> np.ndarray:
        """Each text's label: "positive", "negative" or "neutral"."""
        return self.labels(self.decision_function(texts))

    def predict_proba(self, texts: Texts) -> np.ndarray:
        """Shape (n, 2): the probability of negative, then of positive."""
        positive = sigmoid(self.decision_function(texts))
        return np.column_stack([1 - positive, positive])

    def decision_function(self, texts: Texts) -> np.ndarray:
        """The log-odds of positive."""
        return self._map(self.logits, texts)

    def embed(self, texts: Texts) -> np.ndarray:
        """Shape (n, dimensions): the mean of each text's sentiment-specific word vectors."""
        embedding = self.networks[0][0]
        return self._map(lambda tokens: mean_rows(*embedding(tokens.without_emojis())), texts)

    def explain(self, texts: Texts, top: int = 5) -> list[list[tuple[str, float]]]:
        """For each text, the words that moved its log-odds most, and by how much."""
        tokenized = map(self.tokenizer, batches(texts))
        return [words for tokens in tokenized for words in explain(self.logits, tokens, top)]

    def labels(self, logits: np.ndarray) -> np.ndarray:
        low, high = self.manifest.neutral
        sides = [(logits > high) & (logits != 0), (logits < low) & (logits != 0)]
        return np.select(sides, ["positive", "negative"], "neutral")

    def logits(self, tokens: Tokens) -> np.ndarray:
        """Exactly 0 for a text with nothing that the model can read."""
        words, manifest = tokens.without_emojis(), self.manifest
        embedded = [embedding(words) for embedding, _ in self.networks]
        means = mean_rows(*embedded[0])
        members = [
            graph(*inputs) for (_, graph), inputs in zip(self.networks, embedded, strict=True)
        ]
        members += [linear(words, means) for linear in self.linears]
        total = np.dot(manifest.network_weights + manifest.linear_weights, members) + manifest.bias
        return np.where(readable(words, embedded[0][1]), total, 0) + emoji_logits(manifest, tokens)

    def _map(self, function: Callable[[Tokens], np.ndarray], texts: Texts) -> np.ndarray:
        return np.concatenate([function(self.tokenizer(batch)) for batch in batches(texts)])


def readable(tokens: Tokens, known: Sequences) -> np.ndarray:
    """Whether each text has a known word. Punctuation alone is no ground for a label."""
    return known.sum(tokens.lexical) > 0


def emoji_logits(manifest: Manifest, tokens: Tokens) -> np.ndarray:
    """Added to what the words say, which no emoji can reach."""
    valences = np.zeros(len(tokens.words))
    for i in np.flatnonzero(tokens.emojis):
        valences[i] = manifest.emoji_valences.get(tokens.words[i], 0)
    return manifest.emoji_weight * np.tanh(tokens.sequences.sum(valences))
