"""How usual a target is: how common its n-grams are among the texts of its relations."""

import math
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Sequence

Gram = tuple[int, ...]


class Typicality:
    """`ranks` holds the third, 0 to 2, that each of the given targets falls in.

    A target is ranked among those of as many relations, or the top third would hold short texts alone.
    """

    def __init__(self, relations: Sequence[Sequence[str]], targets: Sequence[Sequence[int]]) -> None:
        self.texts: Counter[str] = Counter()
        self.counts: dict[str, Counter[Gram]] = defaultdict(Counter)
        for said, target in zip(relations, targets, strict=True):
            self.texts.update(said)
            for relation in said:
                self.counts[relation].update(_grams(target))
        peers: dict[int, list[tuple[float, int]]] = defaultdict(list)
        for number, (said, target) in enumerate(zip(relations, targets, strict=True)):
            peers[len(said)].append((self._score(said, target, 0), number))
        ranks = {n: 3 * place // len(group) for group in peers.values() for place, (_, n) in enumerate(sorted(group))}
        self.ranks = [ranks[number] for number in range(len(targets))]
        self.scores = {size: sorted(score for score, _ in group) for size, group in peers.items()}

    def rank(self, relations: Sequence[str], target: Sequence[int]) -> int:
        """Return the third that one more target would fall in."""
        scores = self.scores.get(len(relations), [])
        return 3 * bisect(scores, self._score(relations, target, 1)) // (len(scores) + 1)

    def _score(self, relations: Sequence[str], target: Sequence[int], added: int) -> float:
        """Return the mean log share of the texts, all but itself, that have its n-grams."""
        shares = [
            max((self.counts[r][gram] + added - 0.9) / (self.texts[r] + added) for r in relations)
            for gram in _grams(target)
        ]
        return math.fsum(map(math.log, shares)) / len(shares)


def _grams(target: Sequence[int]) -> set[Gram]:
    return {tuple(target[i : i + n]) for n in (1, 2, 3) for i in range(len(target) - n + 1)}
