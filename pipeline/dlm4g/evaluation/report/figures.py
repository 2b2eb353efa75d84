"""These rules say how a score's figure is written, and which scores are worth showing."""

import re
from collections.abc import Collection, Iterable, Mapping

from dlm4g import methods, params
from dlm4g.evaluation.metrics.results import Result
from dlm4g.evaluation.report.meanings import COSTS, SCORES

SIGNIFICANT = 0.05
GIVEN_BY_SLOTS = ("entity_recall", "fgt", "invented_entities", "esr", "locality_substitute")  # how their names begin
NEARLY = 0.05


def figure(name: str, value: float) -> str:
    if name == "parameters" and value:
        return f"{value / 1e6:.3g}M"
    if name in COSTS:
        return f"{value:,.{1 if 0 < value < 100 else 0}f}"
    return f"{value:.{2 if name.startswith(('bleu', 'chrf')) else 4}f}"


def interval(name: str, values: Mapping[str, float]) -> str:
    return " to ".join(figure(name, values[key]) for key in (f"{name}_low", f"{name}_high") if key in values)


def endings(keys: Iterable[str]) -> list[str]:
    """Return the endings of the subsets that the scores are given for: all, then seen and unseen, then sizes."""
    found = {match[0] for key in keys if (match := re.search(r"_(seen|unseen|size_\d+(_up)?)$", key))}
    return ["", *sorted(found, key=lambda ending: ("size" in ending, ending))]


def scored(results: Mapping[str, Result], names: Collection[str], ending: str = "") -> dict[str, Result]:
    """Return the systems that have a figure for one of these scores, so that a table has no empty column."""
    return {system: found for system, found in results.items() if any(name + ending in found.values for name in names)}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def subset(ending: str) -> str:
    """Put a subset's ending into words."""
    if size := re.fullmatch(r"_size_(\d+)(_up)?", ending):
        return counted(int(size[1]), "triple") + (" or more" if size[2] else "")
    return ending[1:] or "all"


def trivial(p: params.Params, values: Mapping[str, float]) -> list[str]:
    """Name the scores that slots made perfect, or nearly. One that falls short in spite of them is news, and stays."""
    if not methods.of(p).copies_names:
        return []
    given = [name for name in SCORES if name in values and name.startswith(GIVEN_BY_SLOTS)]
    return [name for name in given if (values[name] if name.startswith("invented") else 1 - values[name]) <= NEARLY]


def verdict(name: str, paired: Mapping[str, float]) -> str:
    """Say whether the paired test finds a system `better` or `worse` than ours. Otherwise return the empty string."""
    if paired.get(f"{name}_p", 1) >= SIGNIFICANT:
        return ""
    return "better" if (paired[f"{name}_difference"] < 0) != name.startswith(("invented", "garbled")) else "worse"
