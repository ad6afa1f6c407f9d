"""`sswe trend` with a stand-in model, which knows "good" and "bad"."""

import csv
import json

import numpy as np
import pytest
from typer.testing import CliRunner

from sswe.cli import app
from sswe.model.model import Model
from sswe.text.columns import from_strings
from sswe.text.marks import with_forms
from sswe.text.tokenizer import Tokenizer


class StandIn:
    map, _in_threads, _in_parts = Model.map, Model._in_threads, Model._in_parts
    _reads_all_letters, _weighs_forms, threads = False, True, 1

    def tokenizer(self, texts, forms=True):
        return with_forms(Tokenizer()(texts), from_strings(texts), from_strings(texts))

    def logits(self, tokens):
        texts = tokens.to_lists()
        signs = np.array([("good" in words) - ("bad" in words) for words in texts])
        return np.column_stack([3 * signs, 3 - 6 * abs(signs), list(map(bool, texts))])


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Writes (time, text) or (time, text, brand) rows in the working directory."""
    monkeypatch.chdir(tmp_path)

    def write(name, rows):
        records = (dict(zip(["created_at", "text", "brand"], row, strict=False)) for row in rows)
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("\n".join(map(json.dumps, records)))
        return name

    return write


@pytest.fixture
def trend(save, tmp_path, monkeypatch):
    """The rows that the command prints. What else it said is left in `trend.notes`."""
    monkeypatch.setattr("sswe.commands.trend.read_model", lambda *_: StandIn())
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "model.json").write_text("{}")

    def run(*arguments):
        result = CliRunner().invoke(app, ["trend", "model", *arguments], catch_exceptions=False)
        assert not result.exit_code, result.output
        run.notes = result.stderr
        return list(csv.DictReader(result.stdout.splitlines()))

    return run
