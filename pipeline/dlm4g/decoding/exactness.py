"""Whether tokens with pointers say exactly their facts: every word once, each fact in one piece, of its own subject."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from dlm4g.encoding import pointers
from dlm4g.encoding.request import Pointed, Request
from dlm4g.encoding.vocabulary import Vocabulary


def is_exact(tokens: Sequence[int], request: Request, vocabulary: Vocabulary) -> bool:
    """Check a phrase or a sentence against its request."""
    counts, words = Counter(tokens), [vocabulary.tokens[token] for token in tokens]
    for fact in request.pointed:
        if any(counts[token] != 1 for token in (*fact.required, *fact.tail)) or any(
            counts[t] > 1 for t in fact.optional
        ):
            return False
    for before, word in pairwise(["", *words]):
        if word == before or (word in pointers.MODIFIERS and before not in pointers.POINTERS):
            return False
    if request.pointed[0].ordered:
        return _keeps_facts_apart(tokens, words, request.pointed, vocabulary.entity_slots[0])
    return bool(tokens) and tokens[0] not in vocabulary.slots and not _turns_around(words)


def _turns_around(words: Sequence[str]) -> bool:
    """Say whether a noun for the tail has become one for the head: `parent` as "is the parent of"."""
    tail = next((n for n, word in enumerate(words) if word in (pointers.THE, pointers.ANY)), 0)
    return words[0] in ("is", "was") and words[1:2] in (["a"], ["the"]) and words[tail - 1] == "of"


def _keeps_facts_apart(tokens: Sequence[int], words: Sequence[str], facts: Sequence[Pointed], subject: int) -> bool:
    """The phrases come whole and in order, and what stands between two of them does not change whose the second is."""
    places = [tokens.index(token) for fact in facts for token in (*fact.optional, *fact.required) if token in tokens]
    if places != sorted(places) or subject not in tokens or words[-1] != "." or "." in words[:-1]:
        return False
    for before, fact in pairwise(facts):
        first = min(tokens.index(token) for token in (*fact.optional, *fact.required) if token in tokens)
        last = tokens.index(before.required[-1])
        between = {*words[last + 1 : first]}
        if fact.relative and subject in tokens[last:]:
            return False
        if fact.relative and not before.relative and not (words[last + 1] == "," and "and" not in between):
            return False
        if not fact.relative and pointers.WHICH in between:
            return False
        named = subject in tokens[last:first] or not between.isdisjoint(("whose", pointers.WHICH))
        if (fact.possessive or (before.possessive and fact.relative == before.relative)) and not named:
            return False
    return True
