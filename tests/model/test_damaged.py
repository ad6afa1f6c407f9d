"""Folders whose files are whole, and do not make a model."""

import hashlib
import json
import shutil
from functools import reduce
from operator import getitem
from pathlib import Path

import numpy as np
import pytest

from sswe import InputError, load
from sswe.model.folder import write_model
from sswe.model.manifest import CALM_SIGNS, Mix, Weights

FORMAT_1 = Path(__file__).parent / "format-1"


@pytest.fixture(params=[1, 2])
def folder(request, tmp_path):
    folder = tmp_path / "model"
    if request.param == 1:
        return shutil.copytree(FORMAT_1, folder)
    model = load(FORMAT_1)
    neutrality = Weights(members=[1] * 4, signs=[1] * CALM_SIGNS, bias=0)
    changes = {
        "format_version": 2,
        "mix": Mix(
            polarity=Weights(members=[1] * 4, long=[2] * 4, signs=[1], bias=0),
            neutrality=neutrality,
        ),
        "word_axis": [1.0] * (model.networks[0][0].matrix.shape[1] + 1),
    }
    manifest = model.manifest.model_copy(update=changes)
    write_model(folder, type(model)(manifest, model.networks, model.linears))
    assert load(folder).predict(["good"]).tolist() != [None]
    return folder


def sign(folder, name):
    manifest = json.loads((folder / "model.json").read_bytes())
    manifest["checksums"][name] = hashlib.sha256((folder / name).read_bytes()).hexdigest()
    (folder / "model.json").write_text(json.dumps(manifest))


WEIGHTS = {
    1: [["network_weights", -1], ["linear_weights", -1], ["bias"], ["emoji_weight"]],
    2: [
        *(["mix", "polarity", *end] for end in (["members", -1], ["signs", -1], ["bias"])),
        *(["mix", "polarity", "long", *end] for end in ([-1], [])),
        *(["mix", "neutrality", *end] for end in (["members", -1], ["signs", -1], [])),
        *(["word_axis", -1], ["word_axis"], ["negators"], ["emoji_valences"]),
    ],
}


def test_a_missing_weight(folder):
    whole = (folder / "model.json").read_bytes()
    for *steps, last in WEIGHTS[json.loads(whole)["format_version"]]:
        manifest = json.loads(whole)
        del reduce(getitem, steps, manifest)[last]
        (folder / "model.json").write_text(json.dumps(manifest))
        with pytest.raises(InputError, match="damaged"):
            load(folder)


@pytest.mark.parametrize("name", ["network-1.onnx", "embedding-0.npz", "linear-1.npz"])
def test_a_file_of_another_kind(folder, name):
    (folder / name).write_bytes(b"something else")
    sign(folder, name)
    with pytest.raises(InputError, match=f"{name} cannot be used"):
        load(folder)


@pytest.mark.parametrize("name", ["embedding-1.npz", "linear-0.npz", "linear-1.npz"])
def test_an_array_of_another_shape(folder, name):
    arrays = dict(np.load(folder / name))
    for key in (key for key in arrays if arrays[key].size > 1 and key != "words"):
        for changed in (arrays[key][:-1], arrays[key][..., :-1], arrays[key][None]):
            np.savez(folder / name, **arrays | {key: changed})
            sign(folder, name)
            with pytest.raises(InputError, match="damaged"):
                load(folder)


def test_a_graph_for_vectors_of_another_width(folder):
    arrays = dict(np.load(folder / "embedding-1.npz"))
    narrow = {key: arrays[key][:, :-1] for key in ("vectors", "subword_vectors")}
    np.savez(folder / "embedding-1.npz", **arrays | narrow)
    sign(folder, "embedding-1.npz")
    with pytest.raises(InputError, match="do not fit together"):
        load(folder)
