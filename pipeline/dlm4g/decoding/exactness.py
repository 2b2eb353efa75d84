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
        once = all(counts[token] == 1 for token in (*fact.required, *fact.tail))
        if not once or any(counts[token] > 1 for token in fact.optional):
            return False
    for before, word in pairwise(["", *words]):
        if word == before or (word in pointers.MODIFIERS and before not in pointers.POINTERS):
            return False
    if request.pointed[0].ordered:
        sentence = _Sentence(tokens, words, request.pointed, vocabulary.entity_slots[0])
        return sentence.keeps_phrases_whole() and all(map(sentence.is_joined, range(1, len(request.pointed))))
    doubled = any(a in ("a", "the") and b in (pointers.THE, pointers.ANY) for a, b in pairwise(words))
    return bool(tokens) and tokens[0] not in vocabulary.slots and not (doubled or _turns_around(words))


def _turns_around(words: Sequence[str]) -> bool:
    """Say whether a noun for the tail has become one for the head: `parent` as "is the parent of"."""
    tail = next((n for n, word in enumerate(words) if word in (pointers.THE, pointers.ANY)), 0)
    return words[0] in ("is", "was") and words[1:2] in (["a"], ["the"]) and words[tail - 1] == "of"


class _Sentence:
    """A candidate that has each required token once. `places` holds where each fact's tokens stand."""

    def __init__(self, tokens: Sequence[int], words: Sequence[str], facts: Sequence[Pointed], subject: int) -> None:
        self.tokens, self.words, self.facts, self.subject = tokens, words, facts, subject
        offered = [(*fact.optional, *fact.required) for fact in facts]
        self.places = [[tokens.index(token) for token in of_fact if token in tokens] for of_fact in offered]
        self.whole = [len(found) == len(of_fact) for found, of_fact in zip(self.places, offered, strict=True)]

    def keeps_phrases_whole(self) -> bool:
        """Say whether the phrases come in order, with nothing inside but "also", or the first's "of" and subject."""
        flat = [place for found in self.places for place in found]
        if (
            flat != sorted(flat)
            or self.subject not in self.tokens
            or self.tokens[: self.places[0][-1]].count(self.subject) > 1
        ):
            return False
        turned = {"of", self.words[self.tokens.index(self.subject)]} if self.facts[0].possessive else set()
        for n, found in enumerate(self.places):
            inside = {self.words[place] for place in range(found[0], found[-1]) if place not in found}
            if inside.difference(pointers.MODIFIERS, ["also"]) not in (set(), set() if n else turned):
                return False
        return self._between(flat[-1], len(self.words)) == ["."] and self.words.count(".") == 1

    def is_joined(self, n: int) -> bool:
        """Say whether fact `n` follows the one before soundly. The last of a series needs a conjunction."""
        before, fact, start, stop = self.facts[n - 1], self.facts[n], self.places[n - 1][-1], self.places[n][0]
        between = self._between(start, stop)
        fronted = n == 1 and not (self.whole[0] or before.possessive)
        last = before.relative == fact.relative and all(
            later.relative != fact.relative for later in self.facts[n + 1 :]
        )
        shares_verb = not (self.whole[n] or fact.possessive or before.is_type or fact.is_type)
        closes = last or (shares_verb and self.whole[n + 1 : n + 2] == [True])
        if closes and not fronted and "," in between and _CONJUNCTIONS.isdisjoint(between):
            return False
        return _connects(before, fact, between, self.subject in self.tokens[start:stop], self.whole[n])

    def _between(self, start: int, stop: int) -> list[str]:
        return [word for word in self.words[start + 1 : stop] if word not in pointers.MODIFIERS]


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
