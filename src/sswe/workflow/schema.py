"""The type and range of every setting. The defaults are in config.yaml, and only there."""

from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from sswe.formats.source import Source
from sswe.paper.experiments import PAPER_VARIANTS
from sswe.text.emojis import canonical
from sswe.trends.view import View

T = TypeVar("T")


def _listed(value: object) -> object:
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def _number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"should be a number, not {str(value).lower()}")
    return value


def _word(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f'put the word in quotes, as in "no". YAML read it as {value}')
    if isinstance(value, str) and len(value.split()) != 1:
        raise ValueError(f"should be one word, not {value!r}")
    return value


Word = Annotated[str, BeforeValidator(_word)]
Many = Annotated[list[T], BeforeValidator(_listed)]
Some = Annotated[list[T], Field(min_length=1), BeforeValidator(_listed)]
Natural = Annotated[int, Field(ge=0, lt=2**31), BeforeValidator(_number)]
Count = Annotated[Natural, Field(ge=1)]
Several = Annotated[Natural, Field(ge=2)]
Real = Annotated[float, Field(allow_inf_nan=False), BeforeValidator(_number)]
Positive = Annotated[Real, Field(gt=0)]
Share = Annotated[Real, Field(ge=0, lt=1)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    def pick(self, *names: str) -> dict[str, Any]:
        """The named settings as plain values: what one job depends on."""
        values = self.model_dump()
        return {name: values[name] for name in names}


class Gold(Section):
    train: Many[Source]
    tests: Many[Source]


class Teacher(Section):
    model: Annotated[str, Field(min_length=1)] | None
    classes: dict[str, Literal["negative", "neutral", "positive"]]
    posts: Count
    words: Natural
    files: Many[Source]


class AddedSeeds(Section):
    positive: Many[str]
    negative: Many[str]


class Emojis(Section):
    positive: Some[str]
    negative: Some[str]
    add: AddedSeeds
    drop: Many[str]

    @property
    def seeds(self) -> dict[str, list[str]]:
        """Each side's list after `drop` and then `add`. An added seed leaves the other side."""
        gone = set(map(canonical, self.drop + self.add.positive + self.add.negative))
        return {
            side: [entry for entry in getattr(self, side) if canonical(entry) not in gone] + added
            for side, added in self.add
        }

    @model_validator(mode="after")
    def _usable(self) -> Self:
        listed = self.positive + self.negative
        for entry in listed + self.add.positive + self.add.negative + self.drop:
            if entry.startswith(("“", "‘", "„", "«")) and entry.endswith(("”", "’", "“", "»")):
                raise ValueError(f'{entry} has curly quotes; write "{entry[1:-1]}"')
        known, seeds = set(map(canonical, listed)), self.seeds
        if unknown := [entry for entry in self.drop if canonical(entry) not in known]:
            raise ValueError(
                f"`drop` names {' '.join(unknown)}, which is in neither the positive nor the "
                "negative list; take it out of `drop`"
            )
        negative = set(map(canonical, seeds["negative"]))
        if both := [entry for entry in seeds["positive"] if canonical(entry) in negative]:
            raise ValueError(f"{' '.join(both)} is in both the positive and the negative list")
        if empty := [side for side in seeds if not seeds[side]]:
            raise ValueError(f"`add` and `drop` leave no {empty[0]} seed")
        return self


class Stars(Section):
    worst: Real
    negative: Real
    positive: Real
    best: Real

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if not self.negative < self.positive <= self.best:
            raise ValueError("should have negative below positive, and positive at most best")
        if self.worst > self.negative:
            raise ValueError("should have worst, the lowest rating on the scale, at most negative")
        return self


class Cleaning(Section):
    min_words: Count
    template_words: Count
    max_per_template: Count
    max_posts: Count | None
    max_malformed: Annotated[Real, Field(ge=0, le=1)]


class Word2Vec(Section):
    dimensions: Several
    window: Count
    epochs: Count | None
    min_words_read: Natural
    negative: Count
    sample: Share
    skip_gram: bool
    min_count: Count
    max_words: Several
    labelled_only: bool
    reread: Annotated[Real, Field(gt=0, le=1)] | None
    pretrained: str | None


class Cnn(Section):
    filters: Count
    widths: Some[Count]
    dense: Count


class Rnn(Section):
    units: Count
    layers: Count


class OwnArchitecture(Section):
    name: Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]
    builder: Annotated[str, Field(pattern=r"^.+\.py:\w+$")]
    options: dict[str, Any] = {}
    dense: Many[Count] = []


class Sswe(Section):
    variants: Many[Literal[PAPER_VARIANTS]]  # type: ignore[valid-type]
    architectures: Many[OwnArchitecture]
    preprocessing_b: bool
    epochs: Count
    batch_size: Count
    learning_rate: Positive
    dropout: Share
    max_tokens: Count
    held_out: Annotated[Real, Field(ge=0, le=0.5)]
    min_labelled: Count
    cnn: Cnn
    rnn: Rnn

    @model_validator(mode="after")
    def _distinct_names(self) -> Self:
        taken = {
            *PAPER_VARIANTS,
            "word2vec",
            "word2vec_rated",
            "seeds_only",
            "teacher",
            "recommended",
            "recommended_zero_shot",
        }
        for own in self.architectures:
            if own.name in taken or own.name.endswith(("_b", "_no_emoji", "_ngram", "_transfer")):
                raise ValueError(f"the architecture name {own.name} is taken; choose another")
            taken.add(own.name)
        return self


class Lexicon(Section):
    words: Several
    neighbors: Count
    damping: Annotated[Share, Field(gt=0)]
    bootstrap: Several
    seed_share: Annotated[Positive, Field(le=1)]
    reference: Source | None


class Sweep(Section):
    word_ngrams: Some[Count]
    char_ngrams: Some[Several]
    lowercase: Some[bool]
    c: Some[Positive]
    max_iter: Some[Count]


class Transfer(Section):
    epochs: Some[Count]
    batch_size: Some[Count]
    learning_rate: Positive


class Evaluation(Section):
    classifier: Literal["logistic_regression", "svm", "random_forest"]
    folds: Several
    bootstrap: Several
    sweep: Sweep
    transfer: Transfer


class Schedule(Section):
    batch_size: Count
    learning_rate: Positive
    embedding_rate: Annotated[Real, Field(ge=0)]
    word_dropout: Share
    noise: Annotated[Real, Field(ge=0)]
    max_tokens: Count


class Pretraining(Schedule):
    epochs: Count | None


class Bolder(Section):
    epochs: Count | None = None
    batch_size: Count | None = None
    learning_rate: Positive | None = None
    embedding_rate: Annotated[Real, Field(ge=0)] | None = None
    word_dropout: Share | None = None
    noise: Annotated[Real, Field(ge=0)] | None = None


class Tuning(Schedule):
    epochs: Count
    bolder: Many[Bolder]

    @property
    def schedules(self) -> list[dict[str, Any]]:
        """This one, and then each that `bolder` makes of it."""
        own = self.model_dump(exclude={"bolder"}) | {"decay": True}
        return [own, *(own | changes.model_dump(exclude_none=True) for changes in self.bolder)]


class Model(Section):
    networks: Some[Literal["cnn", "rnn_last", "rnn_avg", "rnn_max"]]
    cnn: Cnn
    rnn: Rnn
    dropout: Share
    max_words: Several
    max_texts: Annotated[Natural, Field(ge=100)]
    held_out: Annotated[Real, Field(ge=0, le=0.5)]
    pretraining: Pretraining
    tuning: Tuning
    emoji_weight: Annotated[Real, Field(ge=0)]
    neutral: bool
    neutral_share: Share
    balance: Annotated[Real, Field(ge=0, le=1)] | None
    negators: Many[Word] | None
    contrasts: Many[Word] | None


class Resources(Section):
    threads: Count | None
    memory_factor: Positive
    runtime_factor: Positive


class Settings(Section):
    posts: Many[Source]
    ratings: Many[Source]
    gold: Gold
    monitor: Many[Source]
    teacher: Teacher
    seed: Natural
    seeds: Count
    gpus: Natural
    emojis: Emojis
    stars: Stars
    cleaning: Cleaning
    word2vec: Word2Vec
    sswe: Sswe
    lexicon: Lexicon
    evaluation: Evaluation
    model: Model
    trends: View
    resources: Resources

    @property
    def names_no_input(self) -> bool:
        named = [self.posts, self.ratings, self.gold.train, self.gold.tests, self.teacher.files]
        return not any([*named, self.monitor])
