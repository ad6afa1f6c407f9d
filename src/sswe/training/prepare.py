"""What the members learn from beside emojis and stars: a teacher's lessons, and negation."""

import json
import logging
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq

from sswe.embeddings.vectors import Vectors
from sswe.errors import InputError
from sswe.labels.distant import Distant
from sswe.labels.lessons import Lessons, targets_in, write_lessons
from sswe.labels.targets import POLARITY, Examples, Targets
from sswe.text.keys import duplicate_keys
from sswe.text.tokenizer import Tokenizer
from sswe.text.units import Units
from sswe.training.contrast import find_contrast
from sswe.training.negation import find_negators, find_unturned, negates_blame, swapped_clauses
from sswe.training.start import starting_vectors

logger = logging.getLogger(__name__)

TEXTS, TOKENS = 300_000, 128  # Of each source, to find negators and clauses in.
HELD_OUT = 0.08  # Of a teacher's texts, to weigh the members on.
WEIGHTS = {"post": 2, "file": 5, "word": 1}  # Beside 1 for a post that emojis label.
MIN_NEUTRAL = 30  # With fewer neutral texts, a teacher counts as silent about that class.


def prepare_lessons(
    *,
    posts: Path,
    ratings: Path,
    vocabulary: Path,
    word2vec: Path,
    teacher: Path | None = None,
    teacher_words: Path | None = None,
    negators: list[str] | None,
    contrasts: list[str] | None,
    emoticons: list[str],
    neutral: bool,
    max_words: int,
    held_out: float,
    seed: int,
    vectors: Path,
    lessons: Path,
    about: Path,
) -> None:
    """`lessons` has the parts `taught`, `held_out` and `clauses`."""
    start, seen = Vectors.load(word2vec), pq.ParquetFile(vocabulary).read()
    tokenizer, units = Tokenizer(emoticons), Units(start.words)
    taught, is_text, names = _read_teacher(teacher, tokenizer, neutral)
    taught = taught.read_as(lambda tokens: units(tokens).without_emojis())
    # By the low half of the hash: a short post was sampled for its high half.
    held = is_text & (duplicate_keys(taught.tokens) % 2**32 < HELD_OUT * 2**32)
    # A pretrained word that the corpus lacks is as well known as any.
    counts = np.full(len(start.words), seen["count"][0].as_py())
    counts[: len(seen)] = seen["count"].to_numpy()
    theirs = Vectors.load(teacher_words) if teacher_words else None
    theirs = theirs if theirs and theirs.matrix.size else None
    # Negation needs words to be near by their use. A teacher's are near by their sentiment.
    start, merged = starting_vectors(start, counts, taught.tokens, theirs, max_words)
    merged.save(vectors)

    distant = Distant(posts, ratings, vocabulary, start.words, held_out)
    sources = [split.training for split in distant.polar(TEXTS).values()]
    texts = taught.take(np.flatnonzero(is_text & ~held)).in_words(start.words)
    if len(texts) > sum(map(len, sources)):  # To a teacher, many a mere topic is a polar word.
        sources.append(_decided(texts))
    sources = [source.take(np.arange(len(source)), TOKENS) for source in sources if len(source)]
    if negators is None:
        found = find_negators(start.words, start.matrix, sources)
    else:
        found = [{"word": word} for word in _spelled(negators, "negators", tokenizer, units)]
    negators = [each["word"] for each in found]
    if contrasts is None:
        contrasts = find_contrast(start.words, sources, negators)
    else:
        contrasts = _spelled(contrasts, "contrasts", tokenizer, units)
    logger.info("Negators: %s. Words of contrast: %s.", negators, contrasts)
    labelled, rng = Examples.concatenate(sources), np.random.default_rng(seed)
    unturned = find_unturned(start.words, labelled, negators)
    others = distant.typical(TEXTS).sequences
    clauses = swapped_clauses(start, labelled, others, negators, unturned, rng)
    # Teachers, too, take negated blame for blame about half the time.
    sound = ~(is_text & negates_blame(start.words, labelled, taught.tokens, negators))
    write_lessons(
        lessons,
        taught=taught.take(np.flatnonzero(sound & ~held)),
        held_out=taught.take(np.flatnonzero(held)),
        clauses=Lessons.of(start.words, clauses),
    )
    teachers = {"names": names, "texts": int(is_text.sum()), "words": int(np.sum(~is_text))}
    words = {"negators": found, "unturned": unturned, "contrasts": contrasts}
    about.write_text(json.dumps(words | {"teacher": teachers}))


def _read_teacher(
    path: Path | None, tokenizer: Tokenizer, neutral: bool
) -> tuple[Lessons, np.ndarray, list[str]]:
    """The lessons, which of them are texts rather than single words, and who gave them."""
    if not path:
        return Lessons(tokenizer([]), Targets.polar([])), np.zeros(0, bool), []
    table = pq.ParquetFile(path).read()
    kinds, targets = table["kind"].to_pylist(), targets_in(table)
    targets = targets.times(np.c_[[WEIGHTS[kind] for kind in kinds]])
    if not neutral or targets.answers[targets.weights[:, 1] > 0, 1].sum() < MIN_NEUTRAL:
        targets = targets.times(POLARITY)
    is_text = np.array([kind != "word" for kind in kinds], bool)
    names = json.loads(table.schema.metadata[b"names"])
    return Lessons(tokenizer(table["text"]), targets), is_text, names


def _decided(taught: Examples) -> Examples:
    """As sure as an emoji's label, or a teacher's strong words would all pass for mild ones."""
    sides = 2 * taught.targets.positive - 1
    weights = np.abs(sides) * taught.targets.weights[:, 0]
    return Examples(taught.sequences, Targets.polar(sides > 0, weights))


def _spelled(entries: list[str], setting: str, tokenizer: Tokenizer, units: Units) -> list[str]:
    """The last token of each. An elided word keeps its apostrophe only before another."""
    elided = [entry.endswith(("'", "’")) for entry in entries]
    tokens = units(tokenizer([e + "a" * cut for e, cut in zip(entries, elided, strict=True)]))
    lexical, spelled = dict(zip(tokens.words, tokens.lexical, strict=True)), []
    for entry, words, cut in zip(entries, tokens.to_lists(), elided, strict=True):
        if len(words) <= cut or not lexical[words[-1 - cut]]:
            raise InputError(f"Setting model.{setting}: {entry!r} is not a word.")
        spelled.append(words[-1 - cut])
    return list(dict.fromkeys(spelled))
