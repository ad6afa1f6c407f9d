"""The classifier that `sswe.load` returns."""

from collections.abc import Callable, Sequence
from concurrent import futures
from dataclasses import dataclass, fields
from functools import cached_property, partial
from math import log
from typing import ClassVar, NamedTuple, Self, TypeVar

import numpy as np

from sswe.model.embedding import Embedding
from sswe.model.explain import explain
from sswe.model.graph import Graph
from sswe.model.linear import LinearMember, Linears, sigmoid
from sswe.model.manifest import Manifest
from sswe.model.pull import REACH, negated_polarity, pulled
from sswe.model.texts import Texts, batches
from sswe.text.columns import as_strings
from sswe.text.marks import FORMS, Negation, with_forms, without_concessions
from sswe.text.markup import strip_markup
from sswe.text.ngrams import look_up, occurrences
from sswe.text.sequences import Sequences
from sswe.text.tokenizer import Tokenizer
from sswe.text.tokens import Tokens

CLASSES = ("negative", "neutral", "positive")
AFTER_CONTRAST = 0.6  # In "X but Y", the weight of Y alone beside the whole.
MIN_TEXTS_PER_THREAD = 512
WORKLOAD = 750_000  # Tokens and letters at once, in all threads. Each takes about 200 bytes.
LENGTHS = 4, 64  # In tokens. Beyond these, length says no more.
_PLAIN_COLUMNS = {form: column for column, form in enumerate(FORMS, 3)}

T = TypeVar("T")


class Evidence(NamedTuple):
    """What a model finds in each text, before it is weighed."""

    members: np.ndarray  # (texts, members, 2): log-odds of positive against negative; of neutral.
    emojis: np.ndarray  # One column, from -1 to 1.
    plain: np.ndarray  # The lack of a strong word; then length, any emoji, and each of `FORMS`.
    like_train: np.ndarray  # From 0 to 1.
    length: np.ndarray  # From 0 to 1.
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
    untuned: Sequence[Graph] = ()  # The networks as they were before Train.
    threads: int = 1

    def __repr__(self) -> str:
        return f"<sswe model of format {self.manifest.format_version}>"

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """A copy works out for itself what is cached."""
        return type(self), tuple(getattr(self, field.name) for field in fields(self))

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        return Tokenizer(self.manifest.emoticons)

    @cached_property
    def _linears(self) -> Linears:
        return Linears([*self.linears, *filter(None, [self.gate])])

    @cached_property
    def _reads_all_letters(self) -> bool:
        return any(tfidf.unit == "char" for each in self.linears for tfidf in each.ngrams)

    @cached_property
    def _word_axis(self) -> np.ndarray:
        return np.array(self.manifest.word_axis, np.float32)

    @cached_property
    def _weighs_forms(self) -> bool:
        mixes = filter(None, [self.manifest.mix, self.manifest.unlike_train])
        return any(any(m.neutrality.signs[-len(FORMS) :]) for m in mixes if m.neutrality)

    def tokenizer(self, texts: Sequence[str], forms: bool = True) -> Tokens:
        bare = strip_markup(raw := as_strings(texts))
        tokens = self.networks[0][0].in_units(self._tokenizer.of_bare(bare))
        return with_forms(tokens, raw, bare) if forms else tokens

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
        score, negators = partial(self._in_parts, self._polarity), self.manifest.negators
        parts = self._in_threads(lambda tokens: explain(score, tokens, negators, top), texts)
        return [why for part in parts for why in part]

    def mean_vectors(self, tokens: Tokens) -> np.ndarray:
        table, texts = self.networks[0][0](tokens.without_emojis())
        return texts.means(table)

    def logits(self, tokens: Tokens) -> np.ndarray:
        rows, turned = without_concessions(tokens, self.manifest.contrasts)
        if not len(rows):
            return weigh(self.manifest, self.evidence(tokens))
        both = self.evidence(tokens.over(Sequences.concatenate([tokens.sequences, turned])))
        polarity = both.members[..., 0]
        polarity[rows] += AFTER_CONTRAST * (polarity[len(tokens) :] - polarity[rows])
        return weigh(self.manifest, both)[: len(tokens)]

    def evidence(self, tokens: Tokens) -> Evidence:
        """No emoji reaches a member. Punctuation alone is no ground for a label."""
        words, manifest = tokens.without_emojis(), self.manifest
        negation = Negation(words, manifest.negators)
        read, grams = negation.marked(), negation.fused()
        embedded, before = zip(*(each.with_untuned(read) for each, _ in self.networks), strict=True)
        table, texts = before[0]
        linears = self._linears(grams, table, texts)
        outputs = [graph(*own) for (_, graph), own in zip(self.networks, embedded, strict=True)]
        outputs += linears[: len(self.linears)]
        outputs += [graph(*own) for graph, own in zip(self.untuned, before, strict=False)]
        members = np.zeros((len(tokens), len(outputs), 2))
        for place, output in enumerate(outputs):
            members[:, place, : output.shape[1]] = output
        polarity, plain = np.zeros(len(table)), np.zeros((len(tokens), 3 + len(FORMS)))
        if manifest.word_axis:
            polarity += table @ self._word_axis[:-1]
            polarity[polarity != 0] += manifest.word_axis[-1]
            np.minimum.at(plain[:, 0], texts.rows, -np.abs(polarity)[texts.ids])
        plain[:, 1] = np.log(
            np.minimum(np.maximum(words.sequences.lengths, LENGTHS[0]), LENGTHS[1])
        )
        signs = tokens.sequences.keep(tokens.emojis[tokens.sequences.ids])
        named = [tokens.words[i] for i in signs.ids.tolist()]
        plain[signs.rows, [_PLAIN_COLUMNS.get(sign, 2) for sign in named]] = 1
        valences = [manifest.emoji_valences.get(sign, 0) for sign in named]
        return Evidence(
            members,
            np.tanh(np.bincount(signs.rows, valences, len(tokens)))[:, None],
            plain,
            sigmoid(linears[-1][:, 0]) if self.gate else np.ones(len(tokens)),
            (plain[:, 1] - log(LENGTHS[0])) / log(LENGTHS[1] / LENGTHS[0]),
            self._has_words(words),
            negated_polarity(words, negation.within(REACH), polarity, manifest.unturned),
        )

    def _has_words(self, words: Tokens) -> np.ndarray:
        embedding = self.networks[0][0]
        found = words.sequences.sum(embedding.lists(words.words) & words.lexical) > 0
        if len(others := (~found).nonzero()[0]):
            rest = words.over(words.sequences.take(others)).compact()
            known = embedding.spells(rest.words, self.manifest.min_spelled)
            if self.manifest.format_version > 1:
                # A rare word of Train has no vector, but is among the last member's n-grams.
                keys = occurrences(rest.alone(), "word", 1)[1]
                known |= look_up(self.linears[-1].ngrams[0].keys, keys)[1]
            found[others] = rest.sequences.sum(known & rest.lexical) > 0
        return found

    def _polarity(self, tokens: Tokens) -> np.ndarray:
        return self.logits(tokens)[:, 0]

    def map(self, function: Callable[[Tokens], np.ndarray], texts: Texts) -> np.ndarray:
        """Applies `function` to the tokens of one bounded batch at a time."""
        return np.concatenate(self._in_threads(partial(self._in_parts, function), texts))

    def _in_threads(self, function: Callable[[Tokens], T], texts: Texts) -> list[T]:
        def apply(part: list[str]) -> T:
            return function(self.tokenizer(part, self._weighs_forms))

        done: list[T] = []
        for batch in batches(texts):
            size = max(-(-len(batch) // self.threads), MIN_TEXTS_PER_THREAD)
            if len(batch) <= size:
                done.append(apply(batch))
                continue
            with futures.ThreadPoolExecutor(self.threads) as pool:
                done += pool.map(apply, (batch[i : i + size] for i in range(0, len(batch), size)))
        return done

    def _in_parts(self, function: Callable[[Tokens], np.ndarray], tokens: Tokens) -> np.ndarray:
        """Texts that repeat few of their words need five times the memory of as many posts."""
        texts = tokens.sequences
        if len(texts) > 1:
            lengths = np.fromiter(map(len, tokens.words), int, len(tokens.words)) + 2
            letters = (lengths[texts.ids] if self._reads_all_letters else lengths).sum()
            if (len(texts.ids) + letters) * self.threads > WORKLOAD:
                halves = map(texts.take, np.array_split(np.arange(len(texts)), 2))
                parts = (tokens.over(half).compact() for half in halves)
                return np.concatenate([self._in_parts(function, part) for part in parts])
        return function(tokens)


def weakness(polarity: np.ndarray) -> np.ndarray:
    """What a softmax adds to the log-odds of neutral as the other two classes draw apart."""
    return -np.logaddexp(polarity / 2, -polarity / 2)


def weigh(manifest: Manifest, evidence: Evidence) -> np.ndarray:
    """Three columns: the log-odds of positive and of neutral, and 1 if the text is readable."""
    members, emojis, _, like_train, length, has_words, negated = evidence
    mixes = manifest.mix, manifest.unlike_train or manifest.mix
    polarity, shares = np.zeros(len(emojis)), (like_train, 1 - like_train)
    for share, mix in zip(shares, mixes, strict=True):
        alone = emojis @ mix.polarity.signs
        polarity += share * np.where(
            has_words, mix.polarity(members[..., 0], emojis, length), alone
        )
    polarity = pulled(polarity, negated * has_words)
    readable, neutrality = has_words | (polarity != 0), np.full(len(emojis), -np.inf)
    if manifest.mix.neutrality:
        calm = evidence.calm(polarity)
        sums = sum(
            share * mix.neutrality(members[..., 1], calm)
            for share, mix in zip(shares, mixes, strict=True)
            if mix.neutrality
        )
        # With no words, the three classes start level, and only the emojis move them.
        neutrality = np.where(has_words, sums, calm[:, 0])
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
