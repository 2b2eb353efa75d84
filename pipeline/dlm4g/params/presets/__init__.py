"""Presets, each a YAML file of differences from the defaults or from the one that it `extends`, and applying them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from dlm4g import params
from dlm4g.errors import Dlm4gError
from dlm4g.runtime.files import atomic

FOLDER = Path(__file__).parent


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.yaml"))


def read(name: str) -> dict[str, Any]:
    if name not in names():
        raise Dlm4gError(f"unknown preset {name}; choose from {', '.join(names())}")
    own = params.read_yaml(FOLDER / f"{name}.yaml")
    values = read(own.pop("extends")) if "extends" in own else {}
    _overlay(values, own)
    return values


def resolve(base: dict[str, Any], settings: Sequence[str] = (), name: object = "parameters") -> params.Params:
    """The defaults, overlaid with `base` and then with each KEY=VALUE."""
    defaults = params.Params().model_dump()
    known, mappings = params.flatten(defaults), {f"baselines.{kind}" for kind in defaults["baselines"]}
    values = params.Params().model_dump()
    _overlay(values, base)
    for setting in settings:
        key, equals, text = (part.strip() for part in setting.partition("="))
        if not equals:
            raise Dlm4gError(f"--set takes KEY=VALUE; found {setting}")
        section, _, field = key.rpartition(".")
        if section in mappings:  # one more entry, such as baselines.files.mine=outputs.txt
            values["baselines"][section.removeprefix("baselines.")][field] = text
        elif key in known or key in mappings:
            value = text if isinstance(known.get(key), str) else params.parse_yaml(text, f"--set {key}")
            (values[section] if section else values)[field] = value
        else:
            raise Dlm4gError(params.unknown(key))
    rounds = params.parse(values | {"rounds": {}}, name).train.rounds
    return params.parse(values | {"rounds": params.chain(rounds)}, name)


def use(path: Path, preset: str | None, settings: Sequence[str] = ()) -> params.Params:
    """Rewrite a params file, keeping its comments. Without a preset its own values stay, and missing ones are added."""
    yaml = YAML()
    yaml.width = 200
    document = params.read_yaml(path, yaml)
    if not isinstance(document, dict):
        raise Dlm4gError(f"{path}: expected sections of `key: value` lines")
    chosen = resolve(read(preset), settings, preset) if preset else resolve(params.read_yaml(path), settings, path)
    _overlay(document, chosen.model_dump(), prune=True)
    with atomic(path) as partial:
        yaml.dump(document, partial)
    return chosen


def _overlay(document: dict[str, Any], values: dict[str, Any], prune: bool = False) -> None:
    """Set values in place, so that the comments attached to `document` survive."""
    for key, value in values.items():
        if value and isinstance(value, dict) and isinstance(document.get(key), dict):
            _overlay(document[key], value, prune)
        elif key not in document or document[key] != value:
            document[key] = value
    if prune:
        for key in document.keys() - values.keys():
            del document[key]
