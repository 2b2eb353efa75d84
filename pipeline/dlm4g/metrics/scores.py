"""Scores with their signatures, over all graphs and over the seen and unseen apart."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")


@dataclass
class Scores:
    values: dict[str, float] = field(default_factory=dict)
    signatures: dict[str, str] = field(default_factory=dict)
    absent: dict[str, str] = field(default_factory=dict)  # why a metric was not computed; it is never given as 0

    def __or__(self, other: Scores) -> Scores:
        return Scores(self.values | other.values, self.signatures | other.signatures, self.absent | other.absent)


def by_part(
    measure: Callable[[Sequence[T]], dict[str, float]], items: Sequence[T], seen: Sequence[bool]
) -> dict[str, float]:
    """Where there are both seen and unseen items, each score also comes with the endings `_seen` and `_unseen`."""
    values = measure(items)
    if len(set(seen)) == 2:
        for ending, wanted in (("seen", True), ("unseen", False)):
            part = measure([item for item, flag in zip(items, seen, strict=True) if flag == wanted])
            values |= {f"{name}_{ending}": value for name, value in part.items()}
    return values
