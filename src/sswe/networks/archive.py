"""A JSON header and a list of arrays in one .npz file, which appears whole or not at all."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from sswe.errors import InputError
from sswe.formats.atomic import drafting


def write(path: Path, header: dict[str, Any], arrays: Sequence[np.ndarray]) -> None:
    with drafting(path) as draft, draft.open("wb") as file:
        # Counted, because damage to a zip file's directory can hide members silently.
        np.savez(file, *arrays, count=len(arrays), header=json.dumps(header))
        file.flush()
        os.fsync(file.fileno())


def read(path: Path) -> tuple[dict[str, Any], list[np.ndarray]]:
    with path.open("rb") as file:
        try:
            with np.lib.npyio.NpzFile(file) as archive:
                arrays = [archive[f"arr_{i}"] for i in range(archive["count"])]
                return json.loads(archive["header"].item()), arrays
        # Which error a damaged byte raises depends on the field of the zip file that it hits.
        except (BadZipFile, EOFError, KeyError, OSError, RuntimeError, ValueError) as error:
            raise InputError(f"{path} is damaged ({error}). Delete it and run again.") from error
