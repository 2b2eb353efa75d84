"""Microplanning: a head at a time, like phrases together, and a few messages to a sentence."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from dlm4g.sources.labels.phrase import TAIL
from dlm4g.sources.labels.qualifiers import NOT
from dlm4g.sources.labels.tags import Tagger
from dlm4g.sources.labels.words import FUNCTION_WORDS
from dlm4g.writing.messages import POSSESSED, TYPE, Message

SIZE_COST = {1: 1.0, 2: 0.45, 3: 0.5}  # of a sentence, by its messages. A longer one reads as a list.
MOST, WORDS = max(SIZE_COST), 28  # messages in one sentence, and words in their phrases
CHANGE_COST = 0.2  # of going on with another sort of phrase; it is doubled for going back from "its ... is"
CROWDED_COST = 0.45  # of a full sentence that ends in a list, or whose messages each have a subject of their own
STRUNG_COST = 0.8  # of "it does this, its A is that, and its B is the other"
RELATED_GAIN = 0.35  # of keeping two messages together whose labels share a word
NEARBY = 19  # messages that are searched for a related one

Planned = tuple[Message, ...]  # a sentence's messages, or one message with those about its tail that hang on it


def plan(messages: Sequence[Message], tagger: Tagger) -> Iterator[Planned]:
    """Gather messages into sentences, taking their heads in the order given."""
    about: dict[str, list[Message]] = defaultdict(list)
    for message in messages:
        about[message.head].append(message)
    sharing: dict[object, list[Message]] = defaultdict(list)
    for message in (said[0] for said in about.values() if len(said) == 1):
        sharing[_predicate(message)].append(message)
    for head in list(about):
        said = _ordered(about.pop(head, []), tagger)
        same = sharing.pop(_predicate(said[0]), []) if len(said) == 1 else []  # each is tried once
        alike = [message for message in same if message.head == head or message.head in about]
        if len(alike) > 1 and holds(alike):
            for message in alike:
                about.pop(message.head, None)
            yield tuple(alike)
            continue
        units: list[Planned] = []
        for message in said:
            of_tail = about.get(message.key.tail, [])
            unit = (message, *_ordered(of_tail, tagger)) if len(of_tail) < MOST else (message,)
            if unit[1:] and holds(unit):
                del about[message.key.tail]
                units.append(unit)
            else:
                units.append((message,))
        yield from _sentences(units)


def fitted(messages: Sequence[Message]) -> Iterator[Planned]:
    """Keep the order of the messages, and join neighbours wherever a sentence holds them."""
    sentence: Planned = ()
    for message in messages:
        if sentence and not holds((*sentence, message)):
            yield sentence
            sentence = ()
        sentence += (message,)
    if sentence:
        yield sentence


def is_shared(messages: Sequence[Message]) -> bool:
    """Say whether a sentence says one thing of several heads."""
    return len(messages) > 1 and len({message.key[1:] for message in messages}) == 1


def holds(messages: Sequence[Message]) -> bool:
    """Say whether one sentence can join these messages, in this order."""
    if is_shared(messages):
        return len(set(map(_predicate, messages))) == 1 and messages[0].is_shareable
    main = list(takewhile(lambda message: message.head == messages[0].head, messages))
    link = main[-1]
    if any(link.is_list or not link.links or other.head != link.key.tail for other in messages[len(main) :]):
        return False
    short = len(messages) == 1 or sum(len(m.phrase.words) + len(m.note.split()) for m in messages) <= WORDS
    return len(messages) <= MOST and short and not any(message.is_list for message in messages[:-1])


def _predicate(message: Message) -> object:
    """Return what is equal for messages that say the same of their heads."""
    return message.key[1:], message.items, message.kind, message.wording


def _ordered(messages: Sequence[Message], tagger: Tagger) -> list[Message]:
    """Sort one head's messages by their sort of phrase and their usual rank, and draw related ones together."""

    def place(message: Message) -> tuple[int, bool, bool, float, str]:
        last = message.is_list or NOT in message.phrase.words
        # "A capacity of 9 MW and 3 turbines" reads as one list, so what ends in its value comes after what does not.
        open_ended = message.phrase.owns and message.ends_in_tail
        return message.sort, last, open_ended, tagger.label_tags(message.words).rank, message.key.relation

    waiting, ordered = sorted(messages, key=place)[::-1], list[Message]()
    while waiting:
        nearby = range(len(waiting))[: -NEARBY - 1 : -1] if ordered else ()
        ordered.append(waiting.pop(next((n for n in nearby if _related(ordered[-1], waiting[n])), -1)))
    return ordered


def _related(a: Message, b: Message) -> bool:
    shared = set(a.phrase.words).intersection(b.phrase.words) - FUNCTION_WORDS - {TAIL, "'s", "not", "does", "%"}
    alike = shared or a.key.tail == b.key.tail or (a.note and a.note == b.note)
    return a.sort == b.sort and bool(alike) and not a.is_list


def _sentences(units: Sequence[Planned]) -> list[Planned]:
    """Cut the units into the cheapest run of sentences, by dynamic programming."""
    best = [(0.0, 0)]
    for end in range(1, len(units) + 1):
        starts = range(max(0, end - MOST), end)
        best.append(min((best[start][0] + _cost(units[start:end]), start) for start in starts))
    sentences, end = [], len(units)
    while end:
        sentences.append(tuple(message for unit in units[best[end][1] : end] for message in unit))
        end = best[end][1]
    return sentences[::-1]


def _cost(units: Sequence[Planned]) -> float:
    messages = [message for unit in units for message in unit]
    if any(len(unit) > 1 for unit in units[:-1]) or not holds(messages):
        return float("inf")
    cost = SIZE_COST[len(messages)]
    for (a, *_), (b, *_) in pairwise(units):
        if _related(a, b) or a.sort == TYPE:
            cost -= RELATED_GAIN
        if a.sort != b.sort:
            cost += 2 * CHANGE_COST if a.sort == POSSESSED else CHANGE_COST
    possessed = [message.sort == POSSESSED for message in messages]
    if len(messages) == MOST and (messages[-1].is_list or all(possessed)):
        cost += CROWDED_COST
    if len(units) == MOST and not possessed[0] and all(possessed[1:]):
        cost += STRUNG_COST
    return cost
