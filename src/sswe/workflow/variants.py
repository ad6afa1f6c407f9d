"""The SSWE variants that the settings ask for, each with just what its training depends on."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sswe.errors import InputError
from sswe.workflow.home import HOME
from sswe.workflow.receipts import sha256
from sswe.workflow.schema import OwnArchitecture, Sswe


@dataclass(frozen=True)
class Variant:
    architecture: dict[str, Any]
    emojis: bool
    preprocessing_b: bool = False
    builder_hash: str | None = None

    @property
    def start(self) -> str:
        """The vectors that it starts from."""
        return "word2vec_b" if self.preprocessing_b else "word2vec"

    @property
    def arguments(self) -> dict[str, Any]:
        tracked = {"_builder": self.builder_hash}
        return {"architecture": self.architecture, "emojis": self.emojis} | tracked


def find_variants(sswe: Sswe) -> dict[str, Variant]:
    variants = {}
    for name in sswe.variants:
        plain = name.removesuffix("_no_emoji")
        variants[name] = Variant(paper_architecture(plain, sswe), emojis=name == plain)
    for own in sswe.architectures:
        variant = _own_variant(own, sswe)
        variants |= {own.name: variant, f"{own.name}_no_emoji": replace(variant, emojis=False)}
    if sswe.preprocessing_b:
        variants |= {f"{name}_b": replace(v, preprocessing_b=True) for name, v in variants.items()}
    return variants


def paper_architecture(name: str, sizes: Any) -> dict[str, Any]:
    """`name` is cnn or rnn_{pooling}, and `sizes` a section with `cnn`, `rnn` and `dropout`."""
    builder, _, pooling = name.partition("_")
    if builder == "cnn":
        options, dense = sizes.cnn.pick("filters", "widths"), [sizes.cnn.dense]
    else:
        options, dense = sizes.rnn.model_dump() | {"pooling": pooling}, []
    return {"builder": builder, "options": options, "dense": dense, "dropout": sizes.dropout}


def _own_variant(own: OwnArchitecture, sswe: Sswe) -> Variant:
    """Its file is here, or among the shipped examples."""
    path, _, function = own.builder.rpartition(":")
    if not (file := next(filter(Path.is_file, [Path(path), HOME / path]), None)):
        raise InputError(f"Setting sswe.architectures: there is no file {path}.")
    architecture = {
        "builder": f"{file}:{function}",
        "options": {name: _typed(value) for name, value in own.options.items()},
        "dense": own.dense,
        "dropout": sswe.dropout,
    }
    return Variant(architecture, True, builder_hash=sha256(file))


def _typed(option: Any) -> Any:
    """--config passes nested values as text, and a builder's options have no declared type."""
    if isinstance(option, list):
        return list(map(_typed, option))
    with suppress(TypeError, ValueError):
        return json.loads(option)
    return option
