"""A preset is a YAML file of differences from the defaults, or from the preset that it `extends`."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, CommentedMap, CommentedSeq, CommentToken
from ruamel.yaml.error import CommentMark

from dlm4g import params
from dlm4g.errors import Dlm4gError
from dlm4g.params.upgrading import RETIRED, upgrade
from dlm4g.runtime.files import atomic

FOLDER = Path(__file__).parent
UNCOMPARED = ("version", "hardware", "rounds")  # they shape no result, or follow from other parameters


def names() -> list[str]:
    """Return the names of the presets, in alphabetical order."""
    return sorted(path.stem for path in FOLDER.glob("*.yaml"))


def read(name: str) -> dict[str, Any]:
    """Return all that a preset changes in the defaults, including what it inherits."""
    if name not in names():
        raise Dlm4gError(f"unknown preset {name}; choose from {', '.join(names())}")
    changes = params.read_yaml(FOLDER / f"{name}.yaml")
    values = read(changes.pop("extends")) if "extends" in changes else {}
    _overlay(values, changes)
    return values


def resolve(base: dict[str, Any], settings: Sequence[str] = (), name: object = "parameters") -> params.Params:
    """Return the defaults, overlaid with `base` and then with each KEY=VALUE."""
    defaults = params.Params().model_dump()
    known, mappings = params.flatten(defaults), {f"baselines.{kind}" for kind in defaults["baselines"]}
    values = params.Params().model_dump()
    _overlay(values, upgrade(base))
    for setting in settings:
        key, equals, text = (part.strip() for part in setting.partition("="))
        if not equals:
            raise Dlm4gError(f"--set takes KEY=VALUE; found {setting}")
        section, _, field = key.rpartition(".")
        if section in mappings:  # one more entry, such as baselines.files.mine=outputs.txt
            values["baselines"][section.removeprefix("baselines.")][field] = text
        elif key in known or key in mappings or (section == "encode" and field in RETIRED):
            value = text if isinstance(known.get(key), str) else params.parse_yaml(text, f"--set {key}")
            (values[section] if section else values)[field] = value
        else:
            raise Dlm4gError(params.unknown(key))
    rounds = params.parse(values | {"rounds": {}}, name).train.rounds
    return params.parse(values | {"rounds": params.chain(rounds)}, name)


def nearest(p: params.Params) -> tuple[str, dict[str, tuple[Any, Any]]]:
    """Return the preset from which the fewest parameters differ, and for each of those its value and the preset's.

    A baseline that only one of the two has is None in the other.
    """

    def differences(name: str) -> dict[str, tuple[Any, Any]]:
        values = params.Params().model_dump()
        _overlay(values, read(name))
        theirs = params.flatten(values)
        pairs = {key: (ours.get(key), theirs.get(key)) for key in ours | theirs if key.split(".")[0] not in UNCOMPARED}
        return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}

    ours = params.flatten(p.model_dump())
    return min(((name, differences(name)) for name in names()), key=lambda found: len(found[1]))


def use(path: Path, preset: str | None, settings: Sequence[str] = ()) -> params.Params:
    """Rewrite a params file, keeping its comments. Without a preset its values stay, and missing ones are added.

    The new file replaces the old one only after it has been read back and found to hold the chosen values.
    """
    yaml = YAML()
    yaml.width = 4096  # no value is folded
    document = params.read_yaml(path, yaml)
    if not isinstance(document, CommentedMap):
        raise Dlm4gError(f"{path}: expected sections of `key: value` lines")
    chosen = resolve(read(preset), settings, preset) if preset else resolve(params.read_yaml(path), settings, path)
    _rewrite(document, chosen.model_dump())
    with atomic(path.resolve()) as partial:  # a symbolic link stays one
        yaml.dump(document, partial)
        if not _holds(partial, chosen):
            raise Dlm4gError(f"{path} is unchanged: once rewritten, it did not read back as chosen; edit it by hand")
        shutil.copymode(path, partial)
    return chosen


def _holds(path: Path, chosen: params.Params) -> bool:
    """Tell whether a file is valid and gives exactly the chosen parameters."""
    try:
        return params.load(path) == chosen
    except Dlm4gError:
        return False


def _overlay(base: dict[str, Any], changes: dict[str, Any]) -> None:
    """Merge `changes` into `base`, section by section. An empty mapping clears the one in `base`."""
    for key, value in changes.items():
        if value and isinstance(value, dict) and isinstance(base.get(key), dict):
            _overlay(base[key], value)
        else:
            base[key] = value


def _rewrite(mapping: CommentedMap, values: dict[str, Any], top: bool = True) -> None:
    """Make a YAML mapping equal to `values` in place, so that the comments attached to it survive."""
    for key in mapping.keys() - values.keys():
        del mapping[key]
    for key, value in values.items():
        old = mapping.get(key)
        if key in mapping and old == value:
            continue
        if old and isinstance(old, CommentedMap) and (top or (isinstance(value, dict) and old.keys() <= value.keys())):
            _rewrite(old, value, top=False)
        elif isinstance(value, list | dict) and (key in mapping or not top):
            _set_inline(mapping, key, value)
        elif top and key not in mapping:
            mapping.insert(list(values).index(key), key, value)
        else:
            mapping[key] = value


def _set_inline(mapping: CommentedMap, key: str, value: list[Any] | dict[str, Any]) -> None:
    """Put a list or mapping on its key's line, before the comment there.

    Given a plain `[]` under a key that has a comment, ruamel.yaml drops a later line break, and so writes no YAML.
    """
    inline = CommentedSeq(value) if isinstance(value, list) else CommentedMap(value)
    inline.fa.set_flow_style()
    beside = mapping.ca.items.pop(key, [None] * 3)[2]
    comments = (beside.value if beside else "\n") + _lines_after(mapping.get(key))
    mapping[key] = inline
    if comments != "\n":
        mapping.ca.items[key] = [None, None, CommentToken(comments, CommentMark(beside.column if beside else 0)), None]


def _lines_after(collection: object) -> str:
    """Return the comments and blank lines that follow a block collection; ruamel.yaml keeps them on its last item."""
    if isinstance(collection, CommentedSeq):
        token = collection.ca.items.get(len(collection) - 1, [None])[0]
    elif collection and isinstance(collection, CommentedMap):
        token = collection.ca.items.get(list(collection)[-1], [None] * 3)[2]
    else:
        return ""
    return token.value.partition("\n")[2] if token else ""
