"""Whether tokens with pointers say exactly their facts: every word once, each fact in one piece, of its own subject."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from dlm4g.encoding import pointers
from dlm4g.encoding.request import Pointed, Request
from dlm4g.encoding.vocabulary import Vocabulary

_CONJUNCTIONS = frozenset(("and", "but", "while", "with"))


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
    doubled = any(a in ("a", "the") and b in (pointers.THE, pointers.ANY) for a, b in pairwise(words))
    return bool(tokens) and tokens[0] not in vocabulary.slots and not (doubled or _turns_around(words))


def _turns_around(words: Sequence[str]) -> bool:
    """Say whether a noun for the tail has become one for the head: `parent` as "is the parent of"."""
    tail = next((n for n, word in enumerate(words) if word in (pointers.THE, pointers.ANY)), 0)
    return words[0] in ("is", "was") and words[1:2] in (["a"], ["the"]) and words[tail - 1] == "of"


def _keeps_facts_apart(tokens: Sequence[int], words: Sequence[str], facts: Sequence[Pointed], subject: int) -> bool:
    """The phrases come whole and in order, and what stands between two of them does not change whose the second is."""
    places = [[tokens.index(token) for token in (*fact.optional, *fact.required) if token in tokens] for fact in facts]
    flat = [place for found in places for place in found]
    if flat != sorted(flat) or subject not in tokens or words[-1] != "." or "." in words[:-1]:
        return False
    for n, found in enumerate(places):
        inside = {words[place] for place in range(found[0], found[-1]) if place not in found} - {
            *pointers.MODIFIERS,
            "also",
        }
        if inside and (n or not facts[0].possessive or inside != {"of", words[tokens.index(subject)]}):
            return False
    if tokens[: places[0][-1]].count(subject) > 1 or set(words[flat[-1] + 1 : -1]).difference(pointers.MODIFIERS):
        return False
    whole = [len(found) == len(fact.optional) + len(fact.required) for fact, found in zip(facts, places, strict=True)]
    for n, (before, fact) in enumerate(pairwise(facts), 1):
        between = [word for word in words[places[n - 1][-1] + 1 : places[n][0]] if word not in pointers.MODIFIERS]
        if not _connects(before, fact, between, subject in tokens[places[n - 1][-1] : places[n][0]], whole[n]):
            return False
        fronted = n == 1 and not (whole[0] or before.possessive)
        closes = all(later.relative != fact.relative for later in facts[n + 1 :]) and before.relative == fact.relative
        closes |= not (whole[n] or fact.possessive or before.is_type or fact.is_type) and whole[n + 1 : n + 2] == [True]
        if closes and not fronted and "," in between and _CONJUNCTIONS.isdisjoint(between):
            return False
    return True


def _connects(before: Pointed, fact: Pointed, between: Sequence[str], has_subject: bool, whole: bool) -> bool:
    """Say whether the words `between` two facts give the second its own subject. If not `whole`, it lost a word."""
    pronouns = [word for word in between if word in ("whose", pointers.WHICH, pointers.THAT)]
    pronoun = bool(pronouns)
    if len(pronouns) > 1 or (fact.possessive and whole == ("whose" in between)):
        return False
    if fact.relative and not before.relative:
        return between[:1] == [","] and "and" not in between and not has_subject and (pronoun or not whole)
    if has_subject:
        return not fact.relative and between[0] == "," and (whole or not fact.possessive)
    if pronoun or fact.possessive or before.possessive:
        return pronoun and ("and" in between or before.is_type)
    return bool(between) or not whole
