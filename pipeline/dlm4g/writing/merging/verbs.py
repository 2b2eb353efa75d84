"""A verb is said once for what it governs, and an object once for its verbs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from dlm4g.sources.labels import kinds
from dlm4g.sources.labels.phrase import TAIL
from dlm4g.writing.merging.parts import Row, combined, implying
from dlm4g.writing.messages import Message
from dlm4g.writing.predicates import Words, form

# What one event may have, in the order in which it is said: by and for whom, where from and where to, where, and when.
_SLOTS = {"by": 0, "for": 1, "against": 2, "from": 3, "to": 4, "until": 4, "at": 5, "on": 5, "in": 6}
_DAY, _HOUR = 7, 8
_NO_EVENTS = (("is",), ("was",), ("has",), ("had",))


def with_one_object(messages: Sequence[Message], row: Row) -> Iterator[Message]:
    """Say "was directed and written by Ann Vale"."""
    alike: dict[tuple[str, str], list[Message]] = defaultdict(list)
    for message in messages:
        if message.phrase.words[2:] == ("by", TAIL) and form(message.phrase.words).is_passive:
            alike[message.phrase.words[0], message.key.tail].append(message)
    for first, second, *_ in (found for found in alike.values() if len(found) > 1):
        if second.phrase.words[1] == "written":
            first, second = second, first
        yield implying(first.saying((*first.phrase.words[:2], "and", *second.phrase.words[1:])), [second])


def with_one_verb(messages: Sequence[Message], row: Row) -> Iterator[Message]:
    """Say "was born in Oslo on 3 May 1950" and "is valid from May to June"."""
    events: dict[Words, dict[int, list[Message]]] = defaultdict(lambda: defaultdict(list))
    for message in messages:
        verb, slot = _slot(message)
        is_free = message.key.tail not in row.entities.facts  # or a clause about its value is to follow it
        if verb and verb not in _NO_EVENTS and is_free and not form(message.phrase.words).is_denied:
            events[verb][slot].append(message)
    for verb, slots in events.items():
        parts = [found[0] for _, found in sorted(slots.items())]
        if len(parts) > 1 and all(len(found) == 1 for found in slots.values()):  # or they are of several events
            words = verb
            for part in parts:
                words += part.phrase.words[len(verb) :]
                if part.has_comma and part is not parts[-1]:
                    words += (",",)
            yield combined(parts, words)


def _slot(message: Message) -> tuple[Words, int]:
    """Return a phrase's verb, and the place of its value among those of one event."""
    words = message.phrase.words
    found = form(words)
    if words[1:3] == ("made", "of"):
        return words[:2], -1
    if message.kind in kinds.TIMES:
        if not found.verb and message.kind == "period" and words[-1] == TAIL and words[0] != "'s":  # was born c. 1788
            return words[: words.index(TAIL)], _DAY
        if found.preposition in ("in", "on", "at"):
            return found.verb, _HOUR if message.kind == "clock" else _DAY
    return (found.verb, _SLOTS[found.preposition]) if found.preposition in _SLOTS else ((), 0)
