"""The conda environments and requirements-predict.txt agree with the lock and pyproject.toml."""

import tomllib

import pytest
import yaml
from packaging.requirements import Requirement

from sswe.workflow.home import HOME

LOCK = set((HOME / "requirements.lock").read_text().splitlines())
DEPENDENCIES = tomllib.loads((HOME / "pyproject.toml").read_text())["project"]["dependencies"]


def pins(name):
    environment = yaml.safe_load((HOME / "envs" / f"{name}.yaml").read_text())
    assert environment["channels"] == ["conda-forge"]
    return set(environment["dependencies"][-1]["pip"])


def versions(lines):
    return {line.partition(" ;")[0] for line in lines}


def test_the_cpu_environment_is_pinned_as_the_lock_is():
    assert versions(pins("cpu")) <= versions(LOCK)


@pytest.mark.parametrize("requirement", [*map(Requirement, DEPENDENCIES)], ids=str)
def test_every_dependency_is_pinned_within_its_range(requirement):
    pinned = [pin.split("==") for pin in versions(pins("cpu"))]
    assert {v in requirement.specifier for name, v in pinned if name == requirement.name} == {True}


def test_the_gpu_environment_adds_only_cuda():
    assert pins("cpu") < pins("gpu")
    assert {pin.partition("-")[0] for pin in pins("gpu") - pins("cpu")} == {"nvidia"}


def test_prediction_asks_for_the_projects_own_ranges():
    lines = (HOME / "requirements-predict.txt").read_text().splitlines()
    assert {line for line in lines if not line.startswith("#")} < set(DEPENDENCIES)
