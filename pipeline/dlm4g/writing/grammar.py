"""Worded messages become sentences: they are planned, or keep an order that is given, and are then joined."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from dlm4g.graph import Triple
from dlm4g.writing import planning
from dlm4g.writing.entities import TaggedEntities
from dlm4g.writing.joining import Context, join
from dlm4g.writing.messages import Message
from dlm4g.writing.revising import successors
from dlm4g.writing.trees import Sentence


def sentences(
    messages: Sequence[Message], entities: TaggedEntities, order: Sequence[Triple], before: Sequence[Sentence]
) -> list[Sentence]:
    """Say the messages in the `order` of these facts or, if there are none, as planned.

    A sentence from `before` an edit keeps its place and, if its messages are unchanged, its form.
    """
    earlier = {old.plan.messages: old.plan for old in before if isinstance(old.plan, Context)}
    if order:
        place = {triple: number for number, triple in enumerate(order)}
        plan = planning.fitted(sorted(messages, key=lambda message: min(map(place.__getitem__, message.facts))))
    else:
        plan = _revised(list(earlier), messages, entities)
    return [join(earlier.get(said) or Context.after(last, said), entities) for last, said in pairwise([(), *plan])]


def _revised(
    before: Sequence[planning.Planned], messages: Sequence[Message], entities: TaggedEntities
) -> Iterator[planning.Planned]:
    """A changed message takes the place of the old one. New ones go last, where they disturb no pronoun."""
    by_key = {message.key: message for message in messages}
    following, added = successors([message.key for said in before for message in said], list(by_key))
    for said in before:
        yield from planning.fitted([by_key[following[old.key]] for old in said if old.key in following])
    yield from planning.plan([by_key[key] for key in added], entities.tagger)
