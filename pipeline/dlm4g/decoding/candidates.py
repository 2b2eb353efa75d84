"""Choosing one of several samples for the same source."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

MISSING_COST = 1.0
BROKEN_COST = 0.5
REPEAT_COST = 0.1
LIKELIHOOD_WEIGHT = 0.5
SETTLED = -1

Grams = Counter[tuple[int, ...]]


class Candidate(NamedTuple):
    tokens: tuple[int, ...]
    # The mean log-probability of its tokens, when they were chosen and when they were rechecked. With pointers it is
    # the log-probability of the whole, its length included.
    likelihood: float
    steps: tuple[list[int], ...] = ()  # when traced: the guess of each pass for each token, or SETTLED once fixed
    broken: bool = False  # see faults.py


def missing(candidate: Candidate, required: Collection[int]) -> int:
    return len(set(required).difference(candidate.tokens))


def repeats(tokens: Sequence[int], slots: range) -> int:
    filled = [token for token in tokens if token in slots]
    return len(filled) - len(set(filled)) + sum(a == b for a, b in pairwise(tokens))


def choose(candidates: Sequence[Candidate], required: Collection[int], slots: range) -> Candidate:
    """The one that agrees most with the others, names every `required` slot, and does not repeat itself."""
    if len(candidates) == 1:
        return candidates[0]
    grams = [[Counter(zip(*(c.tokens[i:] for i in range(n)), strict=False)) for n in (1, 2, 3, 4)] for c in candidates]
    agreement = [0.0] * len(candidates)
    for i, first in enumerate(grams):
        for j, other in enumerate(grams[:i]):
            shared = sum(map(_f1, first, other)) / len(first) / (len(candidates) - 1)
            agreement[i] += shared
            agreement[j] += shared

    def score(number: int) -> float:
        candidate = candidates[number]
        costs = MISSING_COST * missing(candidate, required) + REPEAT_COST * repeats(candidate.tokens, slots)
        costs += BROKEN_COST * candidate.broken
        return agreement[number] + LIKELIHOOD_WEIGHT * candidate.likelihood - costs

    return candidates[max(range(len(candidates)), key=score)]


def _f1(a: Grams, b: Grams) -> float:
    return 2 * (a & b).total() / max(1, a.total() + b.total())
