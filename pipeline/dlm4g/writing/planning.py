"""Microplanning: a head at a time, what it is first, then topic by topic, with a few messages to a sentence.

The plan of a head depends only on the `Outline` of each message, so the rows of a table share a few plans.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from dlm4g.sources.labels import kinds
from dlm4g.sources.labels.phrase import TAIL
from dlm4g.sources.labels.tags import Tagger
from dlm4g.sources.labels.words import FUNCTION_WORDS
from dlm4g.sources.values.vocabulary import word_set
from dlm4g.writing.entities import TaggedEntities
from dlm4g.writing.messages import OWNED, POSSESSED, TRUTH, TYPE, VERB, Message
from dlm4g.writing.predicates import COUNT, FLAG, MEASURE, Words, attribute, denies, form, shared

# The topics in the order in which they are said. Those of one theme share sentences freely.
THEMES = (
    ("type", "maker", "relation", "people", "place", "time"),
    ("size", "feature"),
    ("money",),
    ("result", "rating"),
    ("status",),
    ("contact", "code"),
)
SIZE_COST = {1: 1.0, 2: 0.6, 3: 0.75, 4: 1.15}  # of a sentence, by its messages. One of four ends in three like ones.
MOST, WORDS = 3, 26  # messages in any other sentence, and words in their phrases
THEME_COST, APART_COST = 0.3, 1.5  # of going on to another theme, and to the codes
NAME_COST = 0.5  # of each sentence about a person who has no pronoun, and so is named again
CUT_COST = 0.6  # of "it has this. It also has that"
REPEAT_COST = 0.7  # of a verb that is said again
MIXED_COST = 1.0  # for each message beyond two, and once more, where "it does this" meets "its A is that"
STRUNG_COST = 2.5  # of "its A is this, its B is that, and its C is the other"
CROWDED_COST = 0.45  # of a full sentence with a list or a merged message in it
RELATED_GAIN = 0.35  # of keeping two messages together whose labels share a word
NEARBY = 19  # messages that are searched for a related one

Planned = tuple[Message, ...]  # a sentence's messages, or one message with those about its tail that hang on it

_PLACES = {topic: (theme, n) for theme, topics in enumerate(THEMES) for n, topic in enumerate(topics)}
_CODES = len(THEMES) - 1
_EARLY = word_set("born birth founded start started first origin home from departure minimum opened opens initial")
_LATE = word_set("died death end ended last destination away to arrival maximum closed closes final expires previous")
_BOOKKEEPING = word_set("modified updated edited")
_UNTELLING = FUNCTION_WORDS | {TAIL, "'s", "not", "does", "%", ",", "had", "will", "be", "per"}


class Outline(NamedTuple):
    """All that planning knows of a message, with those that hang on it. No value is part of it."""

    words: Words
    sort: int
    topic: str
    rank: float
    is_verbatim: bool
    is_list: bool
    is_dated: bool
    note: str
    size: int  # it and the messages that hang on it
    length: int  # the words of their phrases
    twin: int  # the first message with the same value

    @property
    def theme(self) -> int:
        if "died" in self.words:
            return _CODES - 1
        is_bookkeeping = self.is_dated and not _BOOKKEEPING.isdisjoint(self.words)
        return _CODES if is_bookkeeping else _PLACES[self.topic][0]

    @property
    def is_long(self) -> bool:
        return self.is_list or "and" in self.words


def plan(messages: Sequence[Message], entities: TaggedEntities) -> Iterator[Planned]:
    """Gather messages into sentences, taking their heads in the order given."""
    about: dict[str, list[Message]] = defaultdict(list)
    for message in messages:
        about[message.head].append(message)
    sharing: dict[object, list[Message]] = defaultdict(list)
    for message in (said[0] for said in about.values() if len(said) == 1):
        sharing[_predicate(message)].append(message)
    for head in list(about):
        said = about.pop(head, [])
        same = sharing.pop(_predicate(said[0]), []) if len(said) == 1 else []  # each is tried once
        alike = [message for message in same if message.head == head or message.head in about]
        if len(alike) > 1 and holds(alike):
            for message in alike:
                about.pop(message.head, None)
            yield tuple(alike)
            continue
        units: list[Planned] = []
        for message in said:
            of_tail = about.get(message.key.tail, []) if message.facts else []
            unit = (message, *sorted(of_tail, key=_by_form)) if len(of_tail) < MOST else (message,)
            if unit[1:] and holds(unit):
                del about[message.key.tail]
                units.append(unit)
            else:
                units.append((message,))
        for sentence in _arranged(_outlines(units, entities.tagger), bool(units) and entities.lacks_pronoun(head)):
            yield tuple(message for number in sentence for message in units[number])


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
    if any(message.is_list for message in messages[:-1]) and not _is_contrast([one.phrase.words for one in messages]):
        return False
    length = sum(map(_length, messages))
    return _fits([message.phrase.words for message in main], len(messages), length)


def _is_contrast(phrases: Sequence[Words]) -> bool:
    """Only its denial can follow a list: "covers fire and theft, but does not cover floods"."""
    return len(phrases) == 2 and denies(*phrases)


def _by_form(message: Message) -> tuple[tuple[int, bool, int], bool]:
    return _form_order(message.sort, message.phrase.words), _EARLY.isdisjoint(message.phrase.words)


def _form_order(sort: int, words: Words) -> tuple[int, bool, int]:
    """What is counted comes before what is measured, so that both can share a "has"."""
    found = form(words)
    return OWNED if found.having else sort, found.is_denied, ("", COUNT, FLAG, MEASURE).index(found.having)


def _fits(phrases: Sequence[Words], size: int, length: int) -> bool:
    is_enumerated = len(phrases) == size == MOST + 1 and all(shared(*pair) for pair in pairwise(phrases[1:]))
    return size == 1 or (length <= WORDS and (size <= MOST or is_enumerated))


def _length(message: Message) -> int:
    return len(message.phrase.words) + len(message.note.split())


def _predicate(message: Message) -> object:
    """Return what is equal for messages that say the same of their heads."""
    return message.key[1:], message.items, message.kind, message.wording, message.joined


def _outlines(units: Sequence[Planned], tagger: Tagger) -> tuple[Outline, ...]:
    twins: dict[str, int] = {}
    return tuple(
        Outline(
            (one := unit[0]).phrase.words,
            one.sort,
            one.topic,
            tagger.label_tags(one.words).rank,
            one.wording.verbatim,
            one.is_list,
            one.kind in kinds.TIMES,
            one.note,
            len(unit),
            sum(map(_length, unit)),
            twins.setdefault(one.key.tail, number) if one.kind == kinds.WORDS else number,
        )
        for number, unit in enumerate(units)
    )


@lru_cache(maxsize=5_000)
def _arranged(outlines: tuple[Outline, ...], lacks_pronoun: bool) -> list[tuple[int, ...]]:
    """Return the numbers of each sentence's messages.

    They are taken theme by theme or, where a head has too few for that to make good sentences, form by form.
    """
    by_theme = _ordered(outlines, by_theme=True)
    opening = _opening(by_theme, outlines)
    plans = []
    for order in (by_theme, _ordered(outlines, by_theme=False)):
        rest = [number for number in order if number not in opening]
        plans.append(_sentences(rest, outlines, lacks_pronoun))
    _, sentences = min(plans, key=lambda found: round(found[0], 6))
    if opening:
        return [opening, *sentences]
    # A text opens with its subject, and not with something of it, wherever it can.
    verbs = (one for one in sentences if outlines[one[0]].sort != POSSESSED and outlines[one[0]].theme != _CODES)
    first = next((one for one in verbs if not form(outlines[one[0]].words).is_denied), None)
    return [first, *(one for one in sentences if one != first)] if first else sentences


def _place(one: Outline) -> tuple[int, bool, bool, int, bool]:
    """Order the forms of phrase. Of one form, a list or a message with a clause on it comes last.

    So does another person, after whom "their" would be unclear.
    """
    sort, is_denied, having = _form_order(one.sort, one.words)
    return sort, is_denied, one.is_long or one.size > 1, having, sort == POSSESSED and one.topic == "people"


def _ordered(outlines: Sequence[Outline], by_theme: bool) -> list[int]:
    """Sort one head's messages, and draw related ones together. One with a clause about its tail comes late."""

    def place(number: int) -> tuple[object, ...]:
        one = outlines[number]
        theme = _CODES if one.theme == _CODES else one.theme if by_theme else 0
        phase = -1 if not _EARLY.isdisjoint(one.words) else int(not _LATE.isdisjoint(one.words))
        topic = (-1, 0) if "born" in one.words else _PLACES["status" if "died" in one.words else one.topic]
        return one.size > 1, theme, _place(one), topic, phase, one.rank, number

    waiting, ordered = sorted(range(len(outlines)), key=place, reverse=True), list[int]()
    while waiting:
        nearby = range(len(waiting))[: -NEARBY - 1 : -1] if ordered else ()
        related = (n for n in nearby if _related(outlines[ordered[-1]], outlines[waiting[n]]))
        ordered.append(waiting.pop(next(related, -1)))
    return ordered


def _related(a: Outline, b: Outline) -> bool:
    if denies(a.words, b.words):
        return True
    if (a.sort, a.theme == _CODES, form(a.words).having) != (b.sort, b.theme == _CODES, form(b.words).having):
        return False
    alike = set(a.words).intersection(b.words) - _UNTELLING or a.twin == b.twin or (a.note and a.note == b.note)
    are_alike = (a.is_dated and b.is_dated and a.theme == b.theme) or a.topic == b.topic == "place"
    are_ends = are_alike and not _EARLY.isdisjoint(a.words) and not _LATE.isdisjoint(b.words)
    return bool(alike or are_ends) and not a.is_list and a.size == 1


def _opening(order: Sequence[int], outlines: Sequence[Outline]) -> tuple[int, ...]:
    """Choose what the noun of "is a film" carries: where it is and who made it, or else the first that it does."""
    kind = next((number for number in order if outlines[number].sort == TYPE), None)
    if kind is None:
        return ()
    free = [n for n in order if outlines[n].sort in (VERB, OWNED, TRUTH) and outlines[n].theme != _CODES]
    free = [n for n in free if not form(outlines[n].words).is_denied and outlines[n].words != ("is", TAIL)]
    if outlines[kind].words[-1] != TAIL:  # no "customer who became a customer"
        free = [n for n in free if outlines[kind].words[-1] not in outlines[n].words]
    plain = [n for n in free if not outlines[n].is_verbatim and outlines[n].theme == 0]
    located = sorted((n for n in plain if form(outlines[n].words).is_located), key=lambda n: _nearness(outlines[n]))
    carried = [*located[:1], *(n for n in plain if form(outlines[n].words).is_passive)]
    if not carried:
        carried = [n for n in free if outlines[n].sort == outlines[free[0]].sort]
        carried = [n for n in carried if outlines[n].theme == outlines[free[0]].theme]
    if not carried and TAIL not in outlines[kind].words:  # a noun alone would go unsaid
        owned = [n for n in order if outlines[n].sort == POSSESSED and not outlines[n].is_verbatim]
        carried = sorted((n for n in owned if outlines[n].topic != "code"), key=lambda n: _interest(outlines[n]))[:1]
    chosen = [kind]
    for number in carried[: MOST - 1]:
        if _can_join([outlines[n] for n in (*chosen, number)]):
            chosen.append(number)
    return tuple(chosen)


def _interest(one: Outline) -> tuple[bool, bool, bool]:
    return not attribute(one.words), one.topic != "maker", one.theme == _CODES and one.words.count(TAIL) == 1


def _nearness(one: Outline) -> tuple[bool, bool]:
    return one.words[2:3] == ("latitude",), one.topic != "place"


def _sentences(
    order: Sequence[int], outlines: Sequence[Outline], lacks_pronoun: bool
) -> tuple[float, list[tuple[int, ...]]]:
    """Cut the messages into the cheapest run of sentences, by dynamic programming, and give its cost."""
    best: list[tuple[float, int, tuple[int, ...]]] = [(0.0, 0, ())]
    for end in range(1, len(order) + 1):
        options = []
        for start in range(max(0, end - max(SIZE_COST)), end):
            said = _within_sentence(order[start:end], outlines)
            cost = _cost([outlines[number] for number in said], lacks_pronoun)
            if start and _belong_together(outlines[order[start - 1]], outlines[order[start]]):
                cost += CUT_COST
            options.append((best[start][0] + cost, -start, said))
        cost, start, said = min(options, key=lambda option: (round(option[0], 6), option[1]))
        best.append((cost, -start, said))
    sentences, end = [], len(order)
    while end:
        _, end, said = best[end]
        sentences.append(said)
    return best[-1][0], sentences[::-1]


def _belong_together(a: Outline, b: Outline) -> bool:
    are_had = form(a.words).having and form(b.words).having and (a.theme == _CODES) == (b.theme == _CODES)
    return bool(are_had) or denies(a.words, b.words)


def _within_sentence(numbers: Sequence[int], outlines: Sequence[Outline]) -> tuple[int, ...]:
    """Order a sentence's messages by form. A user's own phrases go by rank, since they need not keep to a topic."""
    if all(outlines[number].is_verbatim for number in numbers):
        numbers = sorted(numbers, key=lambda number: outlines[number].rank)
    return tuple(sorted(numbers, key=lambda number: _place(outlines[number])))


def _can_join(said: Sequence[Outline]) -> bool:
    if any(one.size > 1 for one in said[:-1]):
        return False
    if any(one.is_list for one in said[:-1]) and not (said[-1].size == 1 and _is_contrast([one.words for one in said])):
        return False
    size, length = sum(one.size for one in said), sum(one.length for one in said)
    return len(said) == 1 or _fits([one.words for one in said], size, length)


def _cost(said: Sequence[Outline], lacks_pronoun: bool) -> float:
    if not _can_join(said):
        return float("inf")
    size = sum(one.size for one in said)
    cost = SIZE_COST[size] + NAME_COST * lacks_pronoun
    for a, b in pairwise(said):
        if _related(a, b):
            cost -= RELATED_GAIN
        elif a.theme != b.theme:
            cost += APART_COST if _CODES in (a.theme, b.theme) else THEME_COST
        if a.words[0] == b.words[0] and a.sort != POSSESSED and not shared(a.words, b.words):
            cost += REPEAT_COST
    possessed = sum(one.sort == POSSESSED for one in said)
    if lacks_pronoun and possessed > 1:
        cost += MIXED_COST  # of "their"
    if 0 < possessed < len(said):
        cost += MIXED_COST * (1 if lacks_pronoun else len(said) - 1)
    if possessed > 2:
        cost += STRUNG_COST
    if size >= MOST and any(one.is_long or one.words.count(TAIL) > 1 for one in said):
        cost += CROWDED_COST * (size - 2)
    return cost
