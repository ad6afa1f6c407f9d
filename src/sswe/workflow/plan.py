"""What a run consists of, worked out from its settings before any job starts."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from sswe.paper.experiments import MODEL_ROWS, PAPER_VARIANTS, TEACHER_ROW, Experiment, experiments
from sswe.text.emojis import canonical, emoticons_in
from sswe.workflow.inputs import Inputs, find_inputs
from sswe.workflow.receipts import Results
from sswe.workflow.schema import Settings
from sswe.workflow.settings import settings_for_run
from sswe.workflow.variants import Variant, find_variants


@dataclass(frozen=True)
class Plan:
    settings: Settings
    demo: bool
    inputs: Inputs
    variants: dict[str, Variant]
    results: Results

    @classmethod
    def of(
        cls, overrides: Mapping[str, Any], results: Results | None = None, module: bool = False
    ) -> Self:
        """As a `module` of another workflow, ./config.yaml is that workflow's, and is not read."""
        results = results or Results()
        settings, demo = settings_for_run(overrides, read_local=not module)
        inputs = find_inputs(settings, results.root / "work" / "downloads", awaited=module)
        variants = find_variants(settings.sswe) if inputs.shards else {}
        return cls(settings, demo, inputs, variants, results)

    @property
    def vectors(self) -> list[str]:
        """The names under results/embeddings/."""
        plain = ["word2vec", "word2vec_b"] if self.settings.sswe.preprocessing_b else ["word2vec"]
        return [*plain, *self.variants] if self.inputs.shards else []

    @cached_property
    def rows(self) -> dict[str, Experiment]:
        """The experiments that the inputs allow."""
        inputs, sswe = self.inputs, self.settings.sswe
        own = [
            n for n, v in self.variants.items() if not (n in PAPER_VARIANTS or v.preprocessing_b)
        ]
        return {
            row.id: row
            for row in experiments(self.variants, own, sswe.preprocessing_b)
            if (inputs.shards or not (row.vectors or row.lexicon))
            and (inputs.train or (inputs.tests and row.method == "vote"))
        }

    @property
    def table_rows(self) -> list[Experiment]:
        """The experiments, then the recommended model with and without Train, and its teacher."""
        teacher = [TEACHER_ROW] if self.settings.teacher.model and self.inputs.tests else []
        if self.inputs.train:
            distant = self.inputs.shards or self.inputs.ratings or self.inputs.teacher_files
            return [*self.rows.values(), *MODEL_ROWS[: 2 if distant else 1], *teacher]
        return [*self.rows.values(), MODEL_ROWS[1], *teacher] if self.inputs.tests else []

    def predictions(self, row: Experiment, run: int) -> str:
        """A row's scores on the test sets or, with none, on Train. The model has only one run."""
        fitted = row.method in ("classifier", "transfer") or row.id == "recommended"
        kind = "validation" if fitted and not self.inputs.tests else "predictions"
        folder = row.method if row.method in ("model", "teacher") else f"run{run}"
        return f"results/work/{folder}/{kind}/{row.id}.npz"

    def rows_of(self, method: str) -> list[str]:
        return [row.id for row in self.rows.values() if row.method == method]

    def describe(self, row: Experiment) -> dict[str, str]:
        method = self.settings.evaluation.classifier if row.method == "classifier" else row.method
        return {"id": row.id, "features": row.features, "classifier": method}

    def preprocessing(self, vectors: str | None) -> dict[str, bool]:
        """Whether texts keep their emojis, and have their runs cut, when they meet `vectors`."""
        if variant := self.variants.get(vectors or ""):
            return {"emojis": variant.emojis, "preprocessing_b": variant.preprocessing_b}
        return {"emojis": True, "preprocessing_b": vectors == "word2vec_b"}

    def spelling(self, vectors: str | None) -> str:
        """Which vocabulary, and which encoding of the posts, `vectors` belong to."""
        if vectors == "word2vec_rated":
            return "rated"
        return "b" if self.preprocessing(vectors)["preprocessing_b"] else "plain"

    def sweep(self, row: Experiment) -> dict[str, list[Any]]:
        """The part of the sweep that bears on a row."""
        evaluation = self.settings.evaluation
        ngrams = ["lowercase", "word_ngrams", "char_ngrams"] if row.ngrams else []
        solver = [] if evaluation.classifier == "random_forest" else ["c", "max_iter"]
        return evaluation.sweep.pick(*ngrams, *solver)

    @cached_property
    def seed_entries(self) -> dict[str, list[str]]:
        """The emoji lists as the tokenizer's callers take them. Their order means nothing."""
        return {side: sorted(set(seeds)) for side, seeds in self.settings.emojis.seeds.items()}

    @cached_property
    def seed_tokens(self) -> dict[str, list[str]]:
        entries = self.seed_entries
        return {side: sorted(set(map(canonical, entries[side]))) for side in entries}

    @property
    def all_seeds(self) -> list[str]:
        return self.seed_tokens["positive"] + self.seed_tokens["negative"]

    @property
    def emoticons(self) -> list[str]:
        return sorted(emoticons_in(self.seed_entries["positive"] + self.seed_entries["negative"]))
