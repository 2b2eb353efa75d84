"""The model's second task: to join the phrases of up to three facts into one sentence."""

from collections.abc import Sequence
from typing import NamedTuple

from dlm4g.encoding import pointers
from dlm4g.encoding.pointers import PointerEncoder
from dlm4g.encoding.request import Pointed, Request
from dlm4g.encoding.vocabulary import START
from dlm4g.labels import kinds
from dlm4g.lexicon.phrase import POSSESSIVE, TAIL, Phrase


class Clause(NamedTuple):
    """A fact in a sentence, as the model is told it."""

    phrase: Phrase
    kind: str = kinds.WORDS
    many: bool = False  # its tail is a list
    relative: bool = False  # its head is not the sentence's subject, but the last tail that was said of that
    again: bool = False  # the clause before has the same tail
    verbatim: bool = False  # it is a user's phrase, which keeps every word

    @property
    def words(self) -> list[str]:
        """Return at most `WORDS` items. Where words must share a pointer, the tail stays apart."""
        words = self.phrase.words
        if len(words) <= pointers.WORDS or TAIL not in words:
            return pointers.glued(words)
        at, half = words.index(TAIL), pointers.WORDS // 2
        return [*pointers.glued(words[:at], half), TAIL, *pointers.glued(words[at + 1 :], half - 2)]


class Subject(NamedTuple):
    new: bool = True  # the sentence before was about something else, so this one has its name
    person: bool = False
    many: bool = False
    also: bool = False  # the sentence before said what it has, and this one says more


def shared_words(before: Clause, clause: Clause) -> int:
    """Count the opening words that a clause may leave to the one before: "was born in Oslo on 3 May"."""
    one_time = (before.kind in kinds.TIMES) != (clause.kind in kinds.TIMES)
    plain = not (before.many or clause.many or clause.verbatim) and before.relative == clause.relative
    affirmed = not {"not", "never"}.intersection(clause.phrase.words)
    return len(clause.phrase.verb) * (one_time and plain and affirmed and before.phrase.verb == clause.phrase.verb)


def _may_drop(earlier: Sequence[Clause], clause: Clause, last: bool) -> bool:
    """Say whether a clause can go without its first word, where it stands."""
    first, before = clause.words[0], earlier[-1].phrase if earlier else None
    if first == POSSESSIVE or clause.verbatim:
        return first == POSSESSIVE
    if before is None:  # "Founded in 1990, ..."
        return not last and len(clause.phrase.verb) == 2 and first in ("is", "was")
    if clause.relative != earlier[-1].relative:  # "..., a city in Norway"
        return clause.phrase.is_type
    if first == "has":  # "has a pool and a garden", or "is a hotel with a pool"
        return clause.phrase.owns and (before.owns or any(other.phrase.is_type for other in earlier))
    return first in ("is", "was") and before.is_type  # "is a hotel located in Oslo"


def tokens_of(number: int, clause: Clause, encoder: PointerEncoder) -> list[int]:
    """Return the token that stands for each of a clause's words: a pointer, or the tail's slot."""
    tail = encoder.vocabulary.entity_slots[1 + number]
    return [tail if word == TAIL else encoder.pointer(number, n) for n, word in enumerate(clause.words)]


def request(subject: Subject, clauses: Sequence[Clause], encoder: PointerEncoder) -> Request:
    """Ask for the sentence. Slot 0 is its subject, and the next slots are the tails."""
    slots = encoder.vocabulary.entity_slots
    of_subject = 2 + subject.new + 2 * subject.person + 4 * subject.many  # roles 0 and 1 are those of wording
    source, pointed = (
        [encoder.position(START, {"role": of_subject, "from_end": len(clauses), "optional": subject.also})],
        [],
    )
    for number, clause in enumerate(clauses):
        words, tokens = clause.words, tokens_of(number, clause, encoder)
        shared = shared_words(clauses[number - 1], clause) if number else 0
        dropped = shared or int(_may_drop(clauses[:number], clause, last=number == len(clauses) - 1))
        role = (
            16
            + clause.many
            + 2 * clause.relative
            + 4 * clause.again
            + 8 * bool(shared)
            + 16 * (number == len(clauses) - 1)
        )
        tags = {"fact": number, "kind": kinds.KINDS.index(clause.kind), "role": role}
        for n, (word, token) in enumerate(zip(words, tokens, strict=True)):
            place = {"index": n, "from_end": len(words) - 1 - n, "optional": int(n < dropped)}
            source.append(encoder.position(token, tags | place, "" if word == TAIL else word))
        tails = tuple(token for token in tokens if token in slots)
        needed, optional = tuple(tokens[dropped:]), tuple(tokens[:dropped])
        shape = clause.relative, clause.phrase.is_possessive, clause.phrase.is_type
        pointed.append(Pointed(needed, optional, tails, True, *shape))
    modifiers = [pointers.WITH_S, pointers.FOR_PLURAL] * (subject.many or any(clause.many for clause in clauses))
    free = encoder.ids([*pointers.JOINING_WORDS.split(), pointers.THAT, pointers.WHICH, *modifiers])
    required = (slots[0], *(token for said in pointed for token in said.required))
    spare = (token for said in pointed for token in said.optional)
    used = tuple(token for token in required if token in slots)
    return Request(tuple(source), used, required, (*required, *spare, *free), pointed=tuple(pointed))
