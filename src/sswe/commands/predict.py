"""`sswe predict`."""

import os
import stat
from pathlib import Path

from sswe.errors import InputError
from sswe.formats.records import read_texts
from sswe.formats.source import STANDARD_INPUT, Source
from sswe.formats.writers import Added, write_answers
from sswe.model.folder import read_model
from sswe.model.model import Model


def write_predictions(
    folder: Path,
    source: Source,
    output: Path | None,
    format: str | None,
    explain: bool,
    threads: int,
) -> None:
    model = read_model(folder, threads)
    refuse_to_overwrite(output, source, folder)
    answers = ((found, _answer(model, found.texts, explain)) for found in read_texts(source))
    write_answers(answers, output, format)


def _answer(model: Model, texts: list[str], explain: bool) -> Added:
    added = {name: values.tolist() for name, values in model.classify(texts).items()}
    if explain:
        added["explanation"] = [
            [f"{word} {effect:+.2f}" for word, effect in words] for words in model.explain(texts)
        ]
    return added


def refuse_to_overwrite(output: Path | None, source: Source, folder: Path) -> None:
    if output is None or str(output) == STANDARD_INPUT:
        name, written = "Standard output", os.fstat(1)
    # Resolved as the writer does, for which missing/../in.csv is in.csv.
    elif (target := output.resolve()).exists():
        name, written = str(output), target.stat()
    else:
        return
    if not stat.S_ISREG(written.st_mode):  # A terminal may well be both input and output.
        return
    read = {f"the model's file {file}": file for file in folder.expanduser().iterdir()}
    if source.path != STANDARD_INPUT:
        read |= {f"the input {file}": file for file in source.files()}
    found = {role: file.stat() for role, file in read.items() if file.exists()}
    if source.path == STANDARD_INPUT:
        found["standard input"] = os.fstat(0)
    for role, status in found.items():
        if os.path.samestat(written, status):
            raise InputError(f"{name} is the same file as {role}. Write to another file.")
