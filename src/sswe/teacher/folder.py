"""A fetched teacher's folder, and running it with ONNX Runtime alone."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Self

import numpy as np
import onnxruntime
from scipy.special import softmax

from sswe.errors import InputError
from sswe.teacher.classes import MIDDLING

ABOUT, GRAPH, TOKENIZER, WEIGHTS = "teacher.json", "teacher.onnx", "tokenizer.json", "weights"

# From padded token ids and their mask, to logits and pooled vectors.
Engine = Callable[[np.ndarray, np.ndarray], Sequence[np.ndarray]]


@dataclass(frozen=True)
class Teacher:
    """`key` is a hash of its weights. A plain encoder has no `classes`."""

    folder: Path
    name: str
    key: str
    classes: list[str]
    padding: int

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(folder, **json.loads((folder / ABOUT).read_bytes()))

    def tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        return Tokenizer.from_file(str(self.folder / TOKENIZER))

    def padded(self, texts: Sequence[list[int]]) -> tuple[np.ndarray, np.ndarray]:
        lengths = np.array([len(text) for text in texts])
        mask = np.arange(max(lengths.max(), 1)) < lengths[:, None]
        ids = np.full(mask.shape, self.padding, np.int64)
        ids[mask] = np.concatenate(texts)
        return ids, mask.astype(np.int64)

    def probabilities(self, logits: np.ndarray) -> np.ndarray:
        """Of negative, neutral (or middling) and positive."""
        column = {"negative": 0, "neutral": 1, MIDDLING: 1, "positive": 2}
        return softmax(logits.astype(float), axis=1) @ np.eye(3)[[column[c] for c in self.classes]]


def onnx_engine(graph: Path, threads: int) -> Engine:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = threads, 3
    session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
    return lambda ids, mask: session.run(None, {"ids": ids, "mask": mask})


def require_extra() -> None:
    if missing := [name for name in ("torch", "transformers") if not find_spec(name)]:
        raise InputError(
            f"teacher.model needs {' and '.join(missing)}. Install the `teacher` extra: "
            'pip install ".[teacher]" in sswe\'s folder.'
        )


def require_texts(classifies: bool, has_posts: bool, has_train: bool) -> None:
    if classifies and not has_posts:
        raise InputError("teacher.model has nothing to label. Name `posts` or `ratings`.")
    if not (classifies or has_train):
        raise InputError(
            "teacher.model is a plain encoder, with no classes of its own. "
            "Name a gold.train to fit it on, or choose a text classifier."
        )
