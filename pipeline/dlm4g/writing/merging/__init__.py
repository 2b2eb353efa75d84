"""Aggregation of messages that make one statement: a place's parts, a sum and its currency, the two ends of a span.

Each rule takes the messages of one head that are free to merge, and yields those that it makes of several.
"""

from collections.abc import Callable, Iterator, Sequence

from dlm4g.writing.merging import amounts, people, places, repeats, times, verbs
from dlm4g.writing.merging.parts import Row
from dlm4g.writing.messages import Message

Rule = Callable[[Sequence[Message], Row], Iterator[Message]]

RULES: tuple[Rule, ...] = (
    people.full_names,
    times.dates,
    repeats.said_elsewhere,
    places.addresses,
    places.coordinates,
    amounts.with_units,
    amounts.with_currency,
    amounts.ranges,
    amounts.dimensions,
    times.spans,
    verbs.with_one_object,
    verbs.with_one_verb,
)


def merged(messages: Sequence[Message], row: Row, rules: Sequence[Rule] = RULES) -> list[Message]:
    """Return one head's messages after each rule. What a rule makes stands where its first part stood."""
    found = list(messages)
    free = [message for message in found if _is_free(message)]
    for rule in rules:
        if len(free) < 2:
            break
        for made in list(rule(free, row)):
            facts = set(made.facts)
            parts = [message for message in found if not facts.isdisjoint(message.facts)]
            if facts == {fact for part in parts for fact in part.facts} and row.keeps_order(made):
                found = [
                    made if one.key == made.key else one for one in found if one.key == made.key or one not in parts
                ]
                free = [message for message in found if _is_free(message)]
    return found


def _is_free(message: Message) -> bool:
    """A user's phrase keeps its words, and a list or a fact with a note is a statement by itself."""
    return not (message.wording.verbatim or message.note or message.is_list) and message.has_value
