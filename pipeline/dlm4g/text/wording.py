"""Which words a relation is said with. A sentence may use no others, so it cannot borrow a claim from another fact."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from dlm4g.text.words import FUNCTION_WORDS

FREE = FUNCTION_WORDS | {"also", "be", "been", "both", "had", "that", "their", "they", "where", "whose", *".,'-"}
MIN_SENTENCES = 2


class Said(NamedTuple):
    relations: Collection[str]
    words: Collection[str]


def learn(sentences: Sequence[Said]) -> dict[str, list[str]]:
    """Each word of a sentence is put down to the one of its relations that it most often goes with."""
    uses: Counter[str] = Counter()
    together: dict[str, Counter[str]] = defaultdict(Counter)
    for relations, words in sentences:
        uses.update(relations)
        for relation in relations:
            together[relation].update(words)
    owned: dict[str, Counter[str]] = defaultdict(Counter)
    for relations, words in sentences:
        for word in set(words) - FREE:
            owned[max(sorted(relations), key=lambda relation: together[relation][word] / uses[relation])][word] += 1
    return {relation: sorted(w for w, n in owned[relation].items() if n >= MIN_SENTENCES) for relation in sorted(uses)}
