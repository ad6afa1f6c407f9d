"""The gate, which says how far a text is of Train's kind."""

import numpy as np

from sswe.labels.leaning import presence
from sswe.labels.lessons import joined
from sswe.labels.targets import Targets
from sswe.model.linear import LinearMember, sigmoid
from sswe.model.model import Model
from sswe.text.marks import Negation
from sswe.text.ngrams import Unit
from sswe.text.tokens import Tokens
from sswe.training.mixing import fit_weights
from sswe.training.ngrams import Kind, Ngrams
from sswe.training.start import MIN_TEXTS

C = 4
KINDS: dict[Unit, Kind] = {"word": Kind(1, 30_000)}
# Before a text is read, the odds that it is of Train's kind: one for so many texts, within limits.
TEXTS_PER_ODDS, LEAST_ODDS, MOST_ODDS = 1200, 1, 20
SAMPLE_ODDS = 4  # The least for a Train that cannot be told from the posts, as a sample of them.
UNLIKE_POSTS = 0.35  # Posts that are less like Train than this, on average, are of another kind.
SMALL_TRAIN, SMALL_ODDS = 2000, 0.15  # Such a Train sways only texts that are clearly of its kind.


def fit_gate(
    base: Model, train: Tokens, posts: Tokens, folds: np.ndarray
) -> tuple[LinearMember, np.ndarray]:
    """The log-odds that a text is of Train's kind, and that chance for Train's own, held out.

    It reads words, and the mean of the vectors of `base`, which tell the topic of words that
    neither side holds. Where the posts cannot be told from Train, every text gets the same odds.
    """
    embedding, texts = base.networks[0][0], train.sequences
    # The posts have lost their rare words, which must not give Train away.
    common = presence(texts, len(train.words)).sum(axis=0) >= MIN_TEXTS
    train = train.over(texts.keep((common | embedding.lists(train.words))[texts.ids]))
    sizes = np.array([len(train), len(posts)])
    targets = Targets.polar(np.repeat([1, 0], sizes), np.repeat(sizes.sum() / (2 * sizes), sizes))
    folds = np.append(folds, np.arange(len(posts)) % (folds.max() + 1))
    negation = Negation(joined([train, posts]), base.manifest.negators)
    table, texts = embedding(negation.marked())
    ngrams, by_fold = Ngrams(negation.fused(), KINDS), [targets] * (folds.max() + 2)
    gate, scores = ngrams.cross_validate(folds, by_fold, C, texts.means(table))
    features = np.column_stack([scores[:, 0], np.ones(len(scores))])
    slope, bias = fit_weights(features, targets, 0, prior=np.array([1, 0]))
    own, other = np.split(slope * scores[:, 0] + bias, [len(train)])
    alike = sigmoid(other).mean() / sigmoid(own).mean()
    odds = np.clip(max(len(train) / TEXTS_PER_ODDS, SAMPLE_ODDS * alike), LEAST_ODDS, MOST_ODDS)
    if len(train) < SMALL_TRAIN and unlike_posts(sigmoid(other + np.log(odds))):
        odds *= SMALL_ODDS
    bias = gate.bias[:1] * slope + bias + np.log(odds)
    return LinearMember(gate.ngrams, gate.weights[:, :1] * slope, bias), sigmoid(own + np.log(odds))


def unlike_posts(like_train: np.ndarray) -> bool:
    """Whether Train is of another kind than the posts, which are this much like it."""
    return bool(like_train.sum() < UNLIKE_POSTS * len(like_train))
