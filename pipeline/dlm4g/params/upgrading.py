"""Parameters that an earlier release stored are brought to today's form, so that nothing else knows an old one."""

from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from dlm4g.params.sections import VERSION

# In version 1 these three, under `encode`, implied the method.
RETIRED = ("domain", "target", "labels")
_IMPLYING = {
    "words": ("knowledge", "words", "tokens"),
    "slots": ("knowledge", "slots", "tokens"),
    "labels": ("knowledge", "slots", "pointers"),
    "labels+slots": ("knowledge", "slots", "pointers"),
    "molecules": ("molecule", "words", "tokens"),
}
_NEVER = 1_000_000  # the `rare_relation` that kept a model which words labels from learning any relation from a corpus


def upgrade(values: dict[str, Any]) -> dict[str, Any]:
    """Return parameters in today's form. What is not valid stays as it is, for the caller to refuse."""
    encode, is_old = values.get("encode") or {}, values.get("version") == 1
    if not isinstance(encode, dict) or not (is_old or encode.keys() & RETIRED):
        return values
    if is_old and values.get("start") == "shipped" and "labels" not in encode and "method" not in values:
        return values | _as_shipped() | {"version": VERSION}
    implied = _IMPLYING.get(str(values.get("method")), _IMPLYING["slots"])
    domain, target, labels = (encode.get(name, value) for name, value in zip(RETIRED, implied, strict=True))
    encode = {name: value for name, value in encode.items() if name not in RETIRED}
    if values.get("method") and (domain, target, labels) == implied:
        method = values["method"]
    elif domain == "molecule":
        method = "molecules"
    elif labels == "pointers":
        method = "labels" if encode.get("rare_relation") == _NEVER else "labels+slots"
    else:
        method = target
    if is_old and isinstance(encode.get("composed"), int):  # it counted joined sentences, each beside 1.5 labels
        encode["composed"] = round(1.5 * encode["composed"])
    return values | {"version": VERSION, "method": method, "encode": encode}


def _as_shipped() -> dict[str, Any]:
    """The first release shipped another network, so a file that goes on from it gets the sections of `fine-tune`."""
    shipped, tuning = (
        YAML(typ="safe").load(Path(__file__).parent / f"presets/{n}.yaml") for n in ("shipped", "fine-tune")
    )
    return {"method": tuning["method"], "encode": shipped["encode"] | tuning["encode"], "model": shipped["model"]}
