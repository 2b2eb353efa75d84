"""Reading parameters, with one message that names everything that is wrong with them."""

from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from ruamel.yaml import YAML, YAMLError

from dlm4g.errors import Dlm4gError, first_line
from dlm4g.params.conflicts import conflicts
from dlm4g.params.sections import VERSION, Params
from dlm4g.params.upgrading import upgrade
from dlm4g.runtime.files import check_version, decode


def flatten(values: dict[str, Any]) -> dict[str, Any]:
    """Turn `{"a": {"b": 1}}` into `{"a.b": 1}`."""
    flat = {}
    for key, value in values.items():
        flat.update({f"{key}.{k}": v for k, v in flatten(value).items()} if isinstance(value, dict) else {key: value})
    return flat


def unknown(key: str) -> str:
    close = get_close_matches(key, flatten(Params().model_dump()), n=1)
    return f"unknown parameter {key}" + (f"; did you mean {close[0]}?" if close else "")


def parse(values: object, name: object = "parameters") -> Params:
    if not isinstance(values, dict):
        raise Dlm4gError(f"{name}: expected sections of `key: value` lines")
    check_version(values.get("version", VERSION), VERSION, name)
    try:
        params = Params.model_validate(upgrade(values))
    except ValidationError as error:
        problems = []
        for problem in error.errors():
            key = ".".join(map(str, problem["loc"]))
            wrong = f"{key} is {problem['input']!r}: {problem['msg'][0].lower()}{problem['msg'][1:]}"
            problems.append(unknown(key) if problem["type"] == "extra_forbidden" else wrong)
        raise Dlm4gError(f"{name}: {'; '.join(problems)}") from None
    if problems := conflicts(params):
        raise Dlm4gError(f"{name}: {'; '.join(problems)}")
    return params


def parse_yaml(text: str, name: object, yaml: YAML | None = None) -> Any:
    try:
        return (yaml or YAML(typ="safe")).load(text)
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = f", line {mark.line + 1}" if mark else ""
        raise Dlm4gError(f"{name}{line}: not valid YAML ({getattr(error, 'problem', error)})") from None
    except (ValueError, TypeError, RecursionError) as error:  # such as the date 2020-13-45, or a list as a key
        raise Dlm4gError(f"{name}: not valid YAML ({first_line(error)})") from None


def read_yaml(path: Path, yaml: YAML | None = None) -> Any:
    return parse_yaml(decode(path.read_bytes(), path), path, yaml)


def load(path: Path) -> Params:
    return parse(read_yaml(path), path)
