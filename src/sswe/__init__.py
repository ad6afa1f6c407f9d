"""Sentiment analysis for any language, from posts that emojis label."""

import os
from typing import TYPE_CHECKING

from sswe.errors import InputError

if TYPE_CHECKING:
    from sswe.model.model import Model

__all__ = ["InputError", "load"]

# ONNX Runtime and the hub's client report to their makers, unless told otherwise before they start.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


def load(path: str | os.PathLike[str], threads: int = 1) -> "Model":
    """Opens a model folder, such as results/model. Each call to it may use `threads` cores."""
    from sswe.model.folder import read_model

    return read_model(path, threads)
