"""A result holds every figure of one system, in the form that the report reads."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from dlm4g import params
from dlm4g.evaluation.metrics import estimates
from dlm4g.evaluation.metrics.scores import Scores
from dlm4g.graph import Example
from dlm4g.runtime.files import read_stamped, write_stamped

VERSION = 1


@dataclass
class Result:
    facts: dict[str, Any]
    values: dict[str, float]  # as `estimates.values` names them
    paired: dict[str, float]  # as `estimates.compare` names them: our score less this system's
    signatures: dict[str, str]
    absent: dict[str, str]

    @classmethod
    def of(
        cls,
        scores: Scores,
        ours: Scores | None,
        examples: Sequence[Example],
        intervals: params.Intervals,
        facts: dict[str, Any],
    ) -> Result:
        paired = estimates.compare(ours, scores, examples, intervals) if ours else {}
        signatures = scores.signatures | {"intervals": estimates.signature(intervals)}
        return cls(facts, estimates.values(scores, examples, intervals), paired, signatures, scores.absent)


def of_references(values: Mapping[str, float]) -> dict[str, float]:
    """Rename the references' entailment and truth scores, so that they can stand beside a system's."""
    names = re.compile(r"^(entailment|truth(_stated|_supported)?)")
    return {names.sub(r"\1_references", key): value for key, value in values.items() if names.match(key)}


def save(path: Path, results: Mapping[str, Result]) -> None:
    write_stamped(path, VERSION, {"systems": {name: asdict(result) for name, result in results.items()}})


def load(path: Path) -> dict[str, Result]:
    return {name: Result(**stored) for name, stored in read_stamped(path, VERSION)["systems"].items()}
