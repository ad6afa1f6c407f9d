"""Merges the defaults with a user's settings, and explains what is wrong with them."""

import difflib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, get_args

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from sswe.errors import InputError
from sswe.workflow.downloads import without_secrets
from sswe.workflow.home import DEFAULTS, DEMO
from sswe.workflow.schema import Settings

YAML_ADVICE = (
    "Indent with spaces and not tabs, leave a plain space after each colon, put emoticons in "
    'quotes as in [":)", "*_*"], and save the file as UTF-8.'
)


def load_settings(*overlays: Mapping[str, Any]) -> Settings:
    """The defaults, with each overlay laid over them in turn."""
    merged = read_config(DEFAULTS)
    if lost := [name for name in Settings.model_fields if name not in merged]:
        raise InputError(
            f"{DEFAULTS} holds the defaults, and has lost {', '.join(lost)}. Restore it, then edit "
            "its values, or keep yours in another file and name that with --configfile."
        )
    for overlay in overlays:
        merged = _merge(merged, overlay)
    try:
        return Settings.model_validate(merged)
    except ValidationError as error:
        raise InputError(without_secrets("\n".join(map(_explain, error.errors())))) from None


def settings_for_run(
    overrides: Mapping[str, Any], read_local: bool = True
) -> tuple[Settings, bool]:
    """Settings from ./config.yaml and then `overrides`, and whether they run the demo."""
    local = Path("config.yaml")
    overlays = [read_config(local), overrides] if read_local and local.exists() else [overrides]
    settings = load_settings(*overlays)
    if not settings.names_no_input:
        return settings, False
    demo = {
        "posts": [str(path) for path in sorted(DEMO.glob("demo-2018-*"))],
        "monitor": [str(path) for path in sorted(DEMO.glob("demo-2019-*"))],
        "ratings": [str(DEMO / "demo-ratings.jsonl.gz")],
        "gold": {
            "train": str(DEMO / "demo-train.xml"),
            "tests": [str(DEMO / "demo-restaurants.xml"), str(DEMO / "demo-tweets.csv")],
        },
    }
    if settings.evaluation == load_settings().evaluation:
        overlays.append(read_config(DEMO / "settings.yaml"))
    return load_settings(*overlays, demo), True


class _Loader(yaml.CSafeLoader):
    """Refuses a repeated key, where YAML's readers let a second `sswe:` erase the first."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        names = [key.value for key, _ in node.value]
        for index, (key, _) in enumerate(node.value):
            if key.value in names[:index]:
                place = f"{key.start_mark.name}, line {key.start_mark.line + 1}"
                raise InputError(f"{place}: {key.value} is set twice.")
        return super().construct_mapping(node, deep)


def read_config(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            config = yaml.load(file, _Loader) or {}
    except OSError as error:
        raise InputError(f"Cannot read the settings in {path}: {error.strerror}.") from None
    except yaml.YAMLError as error:
        raise InputError(f"Cannot read the settings in {path}: {error}\n{YAML_ADVICE}") from None
    if not isinstance(config, dict):
        raise InputError(f"{path} should hold lines of `setting: value`.")
    return config


def _merge(base: Any, overlay: Any) -> Any:
    if isinstance(base, Mapping) and overlay is None:
        return base  # A section whose lines are all commented out.
    if not isinstance(overlay, Mapping):
        return None if overlay == "null" else overlay  # --config passes nested values as text.
    merged = dict(base) if isinstance(base, Mapping) else {}
    for key, value in overlay.items():
        head, dot, rest = str(key).partition(".")
        if head not in merged:  # The user's own name, such as a teacher's class "1.0".
            head, dot = str(key), ""
        merged[head] = _merge(merged.get(head), {rest: value} if dot else value)
    return merged


def _explain(error: ErrorDetails) -> str:
    place = ".".join(map(str, error["loc"]))
    if error["type"] == "extra_forbidden":
        return f"Unknown setting {place}. Did you mean {_nearest(error['loc'])}?"
    if error["type"] == "value_error":
        return f"Setting {place}: {error['ctx']['error']}"
    if error["type"] == "missing":
        return f"Setting {place} is missing."
    if error["type"] == "model_type":
        return f"Setting {place}: expected lines of `name: value`, not {error['input']!r}."
    return f"Setting {place}: {error['msg'].removeprefix('Input ')}, not {error['input']!r}."


def _nearest(place: tuple[int | str, ...]) -> str:
    """A like name in the same section, else the same name in another, else the least unlike."""
    *section, name = (part for part in place if isinstance(part, str))
    paths = list(_paths(Settings))
    siblings = [path[-1] for path in paths if path[:-1] == section]
    moved = [path for path in paths if path[-1] == name]
    if moved and not difflib.get_close_matches(name, siblings, cutoff=0.8):
        return " or ".join(".".join(path) for path in moved)
    return ".".join([*section, *difflib.get_close_matches(name.lower(), siblings, 1, cutoff=0)])


def _paths(annotation: Any) -> Iterator[list[str]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            yield [name]
            yield from ([name, *path] for path in _paths(field.annotation))
    for argument in get_args(annotation):
        yield from _paths(argument)
