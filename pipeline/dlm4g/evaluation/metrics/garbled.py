"""A caption counts as garbled if it has a bracket without its partner, or the same sentence twice."""

from collections.abc import Sequence

from dlm4g.evaluation.metrics.scores import Measure
from dlm4g.sources.molecules.sentences import is_garbled


def garbled(captions: Sequence[str]) -> Measure:
    """Return the share of the captions that are garbled."""
    return Measure.mean(
        enumerate(map(float, map(is_garbled, captions))), len(captions), "brackets:()[]{}|repeats:exact"
    )
