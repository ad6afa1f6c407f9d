"""A model on disk: a manifest, ONNX graphs and NumPy arrays. Nothing in it is a pickle."""

import hashlib
import json
import os
from collections.abc import Callable, Mapping
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import TypeVar

import numpy as np
from pydantic import ValidationError

from sswe.errors import InputError
from sswe.model.embedding import Embedding
from sswe.model.graph import Graph
from sswe.model.linear import LinearMember
from sswe.model.manifest import FORMAT_VERSION, STORED, Manifest
from sswe.model.model import Model
from sswe.model.packed import Packed

MANIFEST = "model.json"
CONFUSION = "confusion.json"  # Train's texts by true class and by label, for trends. Optional.

T = TypeVar("T")


def write_model(folder: Path, model: Model) -> None:
    contents = [
        *(_pack(embedding.to_arrays()) for embedding, _ in model.networks),
        *(graph.onnx for _, graph in model.networks),
        *(graph.onnx for graph in model.untuned),
        *(_pack(linear.to_arrays()) for linear in [*model.linears, model.gate] if linear),
    ]
    files = dict(zip(model.manifest.files, contents, strict=True))
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    checksums = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    manifest = model.manifest.model_copy(update={"checksums": checksums})
    (folder / MANIFEST).write_text(manifest.model_dump_json(indent=2) + "\n", "utf-8")


def read_model(path: str | os.PathLike[str], threads: int = 1) -> Model:
    if threads < 1:
        raise ValueError(f"threads must be 1 or more, not {threads}.")
    folder = Path(path).expanduser()
    manifest = _read_manifest(folder)

    def read(name: str, parse: Callable[[bytes], T]) -> T:
        if not (folder / name).is_file():
            raise _damaged(folder, f"{name} is missing")
        content = (folder / name).read_bytes()
        if hashlib.sha256(content).hexdigest() != manifest.checksums.get(name):
            raise _damaged(folder, f"{name} is not as it was written")
        try:
            return parse(content)
        except Exception as error:  # ONNX Runtime's errors share no other base.
            raise _damaged(folder, f"{name} cannot be used ({error})") from None

    networks = [
        (
            read(f"embedding-{i}.npz", _embedding),
            read(f"network-{i}.onnx", Graph),
        )
        for i in range(manifest.networks)
    ]
    first = networks[0][0]
    linear = partial(_linear, dimensions=first.matrix.shape[1])
    linears = [read(f"linear-{i}.npz", linear) for i in range(manifest.linears)]
    gate = read("gate.npz", linear) if manifest.unlike_train else None
    untuned = [read(f"untuned-{i}.onnx", Graph) for i in range(manifest.untuned)]
    model = Model(manifest, networks, linears, gate, untuned, threads)
    try:
        model.classify([" ".join(first.words[:20])])
    except Exception as error:
        raise _damaged(folder, f"its files do not fit together ({error})") from None
    return model


def fingerprint(path: str | os.PathLike[str]) -> str:
    """Tells one model from another, since the manifest holds the other files' checksums."""
    return hashlib.sha256((Path(path).expanduser() / MANIFEST).read_bytes()).hexdigest()[:12]


def _embedding(content: bytes) -> Embedding:
    embedding = Embedding.from_arrays(np.load(BytesIO(content)))
    width = embedding.matrix.shape[-1]
    _expect(embedding.matrix, (len(embedding.words), width))
    _expect(embedding.subwords.matrix, (len(embedding.subwords.keys), width))
    if embedding.before:
        _expect(embedding.before[1], (len(embedding.before[0]), width))
    return embedding


def _linear(content: bytes, dimensions: int) -> LinearMember:
    linear = LinearMember.from_arrays(np.load(BytesIO(content)))
    ngrams, outputs = sum(len(tfidf.keys) for tfidf in linear.ngrams), linear.bias.size
    _expect(linear.weights, (ngrams, outputs), (ngrams + dimensions, outputs))
    _expect(linear.bias, (), (outputs,))
    for tfidf in linear.ngrams:
        _expect(tfidf.idf, tfidf.keys.shape)
    return linear


def _expect(array: np.ndarray | Packed, *shapes: tuple[int, ...]) -> None:
    if array.shape not in shapes:
        raise ValueError(f"an array has the shape {array.shape}, and not {shapes[-1]}")


def _pack(arrays: Mapping[str, np.ndarray]) -> bytes:
    buffer = BytesIO()
    np.savez(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()


def _read_manifest(folder: Path) -> Manifest:
    if not (folder / MANIFEST).is_file():
        raise InputError(
            f"{folder} is not a model folder, as results/model is: it has no {MANIFEST}."
        )
    try:
        content = json.loads((folder / MANIFEST).read_bytes())
        if (version := content["format_version"]) <= FORMAT_VERSION:
            return Manifest.model_validate(content, context=STORED if version != 1 else None)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join([MANIFEST, *map(str, fault["loc"])]).replace("json.", "json, ")
        raise _damaged(folder, f"in {place}: {fault['msg']}") from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise _damaged(folder, f"{MANIFEST} cannot be read") from None
    raise InputError(
        f"The model in {folder} has format {version}, which is newer than this sswe reads "
        f"({FORMAT_VERSION}). Upgrade sswe."
    )


def _damaged(folder: Path, cause: str) -> InputError:
    return InputError(f"The model in {folder} is damaged: {cause}. Copy the folder again.")
