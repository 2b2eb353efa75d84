"""A run's settings are named after the nearest preset, and turned into the command that gives them again."""

import json
import shlex
from collections.abc import Collection
from functools import cache
from typing import Any

from dlm4g import params
from dlm4g.params import presets

Settings = dict[str, Any]  # by the names that `dlm4g use --set` takes

SEED = "train.seed"
MEASURING = ("semantic.metrics", "entailment.", "intervals.")  # they add figures, and change none that a table shows
BESIDE_THE_MODEL = (
    *("device", "data.", "cases.", "align_report.", SEED, "semantic.", *MEASURING),
    *("baselines.", "finetune.", "zero_shot.", "decoding."),
)


def settings_of(p: params.Params) -> Settings:
    """Return the parameters that DVC records of a run: not its hardware, nor those of baselines that it lacks."""
    read = {"finetune": p.baselines.finetuned, "zero_shot": p.baselines.zero_shot}
    read["decoding"] = read["finetune"] or read["zero_shot"]
    unread = {"version", "hardware", "rounds", *(section for section, users in read.items() if not users)}
    return _flat(p.model_dump(exclude=unread))


def _flat(sections: dict[str, Any]) -> Settings:
    flat: Settings = {}
    for name, section in sections.items():
        flat |= {f"{name}.{k}": v for k, v in section.items()} if isinstance(section, dict) else {name: section}
    return flat


def identity(settings: Settings, varied: Collection[str] = ()) -> str:
    """Return a key that runs share only if they differ in nothing but the seed and the `varied` parameters."""
    kept = {k: v for k, v in settings.items() if k not in (SEED, *varied) and not k.startswith(MEASURING)}
    return json.dumps(kept, sort_keys=True)


@cache
def _presets() -> dict[str, Settings]:
    return {name: _flat(presets.resolve(presets.read(name)).model_dump()) for name in presets.names()}


def nearest(settings: Settings) -> tuple[str, Settings]:
    """Return the preset that needs the fewest changes to become these settings, and those changes."""
    changes = {name: {k: v for k, v in settings.items() if own[k] != v} for name, own in _presets().items()}
    return min(changes.items(), key=lambda item: len(item[1]))


def model_name(settings: Settings, varied: Collection[str] = ()) -> str:
    """Name a model after its preset, and say so if it was trained or sampled otherwise."""
    preset, changes = nearest(settings)
    changed = any(key not in varied and not key.startswith(BESIDE_THE_MODEL) for key in changes)
    return f"{preset} (changed)" if changed else preset


def corpus_name(settings: Settings) -> str:
    """Name the corpus, the split that was scored, and whatever makes it less than all of that split."""
    name, path = settings["data.name"], settings["data.path"]
    words = [name if path == params.Data().path else f"{name} ({path.rstrip('/').rpartition('/')[2]})"]
    words.append(f"{settings['cases.data']} {settings['cases.split']}".strip())
    limits = {"triples": settings["data.max_triples"], "graphs": settings["cases.graphs"]}
    return ", ".join(words + [f"up to {most} {what}" for what, most in limits.items() if most])


def use(settings: Settings, hardware: params.Hardware) -> str:
    """Return the `dlm4g use` command that gives these settings, on the hardware that params.yaml names."""
    preset, changes = nearest(settings)
    changes |= _flat({"hardware": hardware.model_dump(exclude_defaults=True)})
    spelled = (f"{key}={value if isinstance(value, str) else json.dumps(value)}" for key, value in changes.items())
    return shlex.join(["dlm4g", "use", preset, *(word for setting in spelled for word in ("--set", setting))])


def measuring(settings: Settings, metrics: Collection[str]) -> Settings:
    """Return the settings with the changes that make a run give these metrics. FILE stands for labelled mentions."""
    changes: Settings = {}
    if semantic := [name for name in ("meteor", "bertscore", "mauve") if name in metrics]:
        changes["semantic.metrics"] = list(dict.fromkeys(settings["semantic.metrics"] + semantic))
    if any(name.startswith(("esr", "locality")) for name in metrics):
        changes["cases.edits"] = settings["cases.edits"] or params.Cases().edits
    if any(name.startswith("link_") for name in metrics):
        changes["align_report.gold"] = "FILE"
    return settings | changes
