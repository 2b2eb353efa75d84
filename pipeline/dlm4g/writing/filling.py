"""A phrases file's `text` is filled in for each subject, with no model. What it cannot say is handed on."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from dlm4g.graph import Graph, Output, Said, Span, Triple
from dlm4g.phrases import template
from dlm4g.phrases.file import HEAD, Phrases, fingerprint
from dlm4g.phrases.keys import matches, meant_truth, noted_key, relation_key
from dlm4g.phrases.styles import Style
from dlm4g.phrases.subject import Subject
from dlm4g.phrases.template import SUBJECT, Condition, Mention, Slot, Template
from dlm4g.sources.labels import kinds, qualifiers
from dlm4g.sources.labels.phrase import ORDINAL_TAIL, TAIL, with_plain_tail
from dlm4g.sources.values import column_key, naming, truths
from dlm4g.writing import repeats, shapes
from dlm4g.writing.formats import ordinal
from dlm4g.writing.frames import Frame, Leaf, framed
from dlm4g.writing.lines import Entry, Line, Place
from dlm4g.writing.selection import Selection
from dlm4g.writing.shapes import Planned, Shape
from dlm4g.writing.styling import PLAIN
from dlm4g.writing.subjects import Referent, is_nameless

SHAPES = 2_000  # whose plans are kept
# Cells that say that there is no value. As a name, one would give "directed by Unknown".
_PLACEHOLDER = re.compile(
    r"(?i)unknown|unspecified|no data|not (?:applicable|available|known|specified|stated)|tb[acd]|#?n/a|null|[-–—?]++"
)
_NOBODY = Referent("", "", Subject(), "", None)


class Filled(NamedTuple):
    """The part of a text that the file gives, and the `rest` of the facts, which only a model can say."""

    output: Output
    rest: Selection
    plans: tuple[Planned, ...] = ()  # of the sentences from `text`
    settled: frozenset[Triple] = frozenset()  # odd values for which `text` has a condition
    places: tuple[Place, ...] | None = None  # of the values in its text; None if one is not written as its cell is
    referent: Referent | None = None  # the last subject that it has written of


class Filler:
    """This plans once for each shape of row, and then only fills in."""

    def __init__(self, phrases: Phrases) -> None:
        self.phrases = phrases
        self.keys = phrases.text_keys
        leaves = (leaf for sentence in phrases.text for leaf in template.leaves(sentence.parts))
        self.conditions = {leaf for leaf in leaves if isinstance(leaf, Condition)}
        self._own_conditions = {c.key: [one for one in self.conditions if one.key == c.key] for c in self.conditions}
        self._joint_conditions = [one for one in self.conditions if one.other or one.key == SUBJECT]
        self.compares = bool(self._joint_conditions) or any(style.said_by for style in phrases.styles.values())
        self._plan = lru_cache(SHAPES)(self._planned)

    def __reduce__(self) -> tuple[type, tuple[Phrases]]:
        """Leave the plans behind, since a cache cannot be sent to another process."""
        return Filler, (self.phrases,)

    def key(self, relation: str) -> str:
        """Return the key by which the text names a relation: with its note only if the text has that too."""
        key = noted_key(relation)
        return key if key in self.keys else relation_key(relation)

    def fill(self, selection: Selection) -> Filled:
        """Write the text of each subject that it suits: a graph's only one, or one of whose facts it names most."""
        graph, skipped = selection
        page, by_head = _Page(), defaultdict(list)
        for triple in graph.triples if self.phrases.text else ():
            by_head[triple.head].append(triple)
        for facts in by_head.values():
            if len(graph.names) == 1 or 2 * sum(self.key(fact.relation) in self.keys for fact in facts) > len(facts):
                self._write(page, graph, facts, skipped)
        rest = tuple(triple for triple in graph.triples if triple not in page.said)
        named = {span.element for span in page.spans}.union(triple.head for triple in rest)
        missing = tuple(head for head in by_head if head not in named and not is_nameless(head))
        output = Output(graph.id, page.text, tuple(page.spans), missing, (), tuple(page.sentences), skipped)
        left, places = Selection(replace(graph, triples=rest), ()), None if page.has_ordinal else tuple(page.places)
        return Filled(output, left, tuple(page.plans), frozenset(page.settled), places, page.referent)

    def bearing(self, key: str, entry: Entry) -> Hashable:
        """Return all that `fill` asks of one faultless value by itself, to choose the sentences and what they cite.

        Rows whose values bear alike, and whose `joint_bearing` is the same, get the same frames.
        """
        relation, entries = entry.facts[0].relation, {key: entry}
        tests = [
            (not one.other and _holds(one, entries, _NOBODY), any(_stated_by(one, entries)))
            for one in self._own_conditions.get(key, ())
        ]
        phrase = relation in self.phrases and self.phrases.sentence(relation, entry.kind)
        return _fits(entry, False), is_placeholder(entry.facts[0].tail, entry.style), phrase, *tests

    def joint_bearing(self, entries: dict[str, Entry], referent: Referent) -> Hashable:
        """Return what `fill` asks of a row's name, or of several of its values together, if the file `compares` any."""
        repeated = [(key, frozenset(others)) for key, others in repeats.repeated(entries, referent).items()]
        return *(_holds(condition, entries, referent) for condition in self._joint_conditions), *repeated

    def _planned(self, shape: Shape) -> list[Planned]:
        return shapes.plan(self.phrases.text, shape, self.phrases.subject.noun)

    def _without_repeats(self, shape: Shape, repeated: repeats.Repeated) -> tuple[list[Planned], set[str]]:
        """Plan a row's sentences, and return them with the columns that they make known.

        A repeated column fills no slot, unless the columns that it repeats would then go unsaid.
        """
        hidden = list(repeated)
        while True:
            plans = self._plan(shape._replace(filled=shape.filled.difference(hidden)))
            known = repeats.known([plan.frame for plan in plans], repeated, {SUBJECT})
            if not (lost := [key for key in hidden if key not in known]):
                return plans, known
            hidden.remove(lost[0])

    def _write(self, page: "_Page", graph: Graph, facts: Sequence[Triple], skipped: Sequence[Triple]) -> None:
        entries, referent = self._entries(graph, facts), Referent.of(graph, facts, self.phrases.subject)
        repeated, written = repeats.repeated(entries, referent), set[str]()
        plans, known = self._without_repeats(self._shape(graph, entries, referent, skipped), repeated)
        for number, plan in enumerate(plans, 1):
            conditions = (one for one in plan.frame.conditions if not one.other or one.key in known)
            tested = [fact for condition in conditions for fact in _stated_by(condition, entries)]
            said = [*(fact for slot in plan.frame.slots for fact in entries[slot.key].facts), *tested]
            line = Line(plan.frame, entries, referent, self._notes(graph, said))
            if any(
                span.element == referent.head and line.text[span.start : span.end] == referent.name
                for span in line.spans
            ):
                written.add(SUBJECT)
            if repeated:
                so_far = repeats.known([one.frame for one in plans[:number]], repeated, written)
                said += [fact for key in repeated if key in so_far for fact in entries[key].facts]
            gender = referent.gender if line.has_pronoun else None
            if gender and not any(self.key(gender.relation) in other.frame.keys for other in plans):
                said.append(gender)
            page.add(line, said, plan.opens_paragraph, self._doubts(plan.template, said))
            page.settled.update(tested)
        page.plans, page.referent = page.plans + plans, referent
        for key, entry in entries.items():
            if entry.facts[0] not in page.said and entry.facts[0].relation in self.phrases:
                self._write_phrase(page, graph, key, entry, referent)

    def _write_phrase(self, page: "_Page", graph: Graph, key: str, entry: Entry, referent: Referent) -> None:
        """Say a column that the text has left out by its entry under `relations`, if that suits its value."""
        if phrase := self.phrases.sentence(entry.facts[0].relation, entry.kind):
            is_named = any(span.element == referent.head for span in page.spans)
            if ORDINAL_TAIL in phrase:
                entry = entry._replace(items=tuple((ordinal(item), tail, note) for item, tail, note in entry.items))
                page.has_ordinal = True
            frame = _phrase_frame(with_plain_tail(phrase), key, is_named and bool(referent.pronoun))
            page.add(Line(frame, {key: entry}, referent, self._notes(graph, entry.facts)), entry.facts, False, {})

    def _entries(self, graph: Graph, facts: Sequence[Triple]) -> dict[str, Entry]:
        by_key = defaultdict(list)
        for fact in facts:
            by_key[self.key(fact.relation)].append(fact)
        entries = {}
        for key, found in by_key.items():
            ordered = _as_listed(graph, found) if graph.lists else found
            items = [(item, t.tail, self._note(graph, t)) for t in ordered for item in graph.values[t].items]
            kind = graph.values[found[0]].kind if len(ordered) == 1 else _shared_kind(graph, found)
            style = self.phrases.styles.get(column_key(found[0].relation), PLAIN)
            entries[key] = Entry(tuple(found), tuple(items), kind, style)
        return entries

    def _note(self, graph: Graph, fact: Triple) -> str:
        """Return a fact's note, such as its year, unless the text names the fact by that note."""
        note = qualifiers.split(graph.values[fact].label)[1]
        return note if note and noted_key(fact.relation) not in self.keys else ""

    def _notes(self, graph: Graph, facts: Sequence[Triple]) -> list[str]:
        return list(dict.fromkeys(filter(None, (self._note(graph, fact) for fact in facts))))

    def _shape(self, graph: Graph, entries: dict[str, Entry], referent: Referent, skipped: Sequence[Triple]) -> Shape:
        faulty = {key for key, entry in entries.items() if any(graph.values[fact].fault for fact in entry.facts)}
        unfit = frozenset(key for key, entry in entries.items() if not _fits(entry, key in faulty))
        hidden = {
            self.key(fact.relation) for fact in skipped if fact.head == referent.head and graph.values[fact].items
        }
        met = frozenset(condition for condition in self.conditions if _holds(condition, entries, referent))
        filled = frozenset(key for key, one in entries.items() if not is_placeholder(one.facts[0].tail, one.style))
        return Shape(filled - unfit, unfit, frozenset(hidden - entries.keys()), met)

    def _doubts(self, sentence: Template, facts: Sequence[Triple]) -> dict[str, str]:
        """Return the doubts about a sentence that stands as it was drafted."""
        doubts = self.phrases.doubts
        if not doubts or fingerprint(sentence.source) not in self.phrases.marks:
            return {}
        return {t.relation: doubts[relation_key(t.relation)] for t in facts if relation_key(t.relation) in doubts}


class _Page:
    """A text as its sentences are added. A fact is cited by the first that says it."""

    def __init__(self) -> None:
        self.text, self.spans, self.sentences = "", list[Span](), list[Said]()
        self.said, self.settled, self.plans = set[Triple](), set[Triple](), list[Planned]()
        self.places, self.has_ordinal = list[Place](), False
        self.referent: Referent | None = None

    def add(self, line: Line, facts: Sequence[Triple], opens_paragraph: bool, doubts: dict[str, str]) -> None:
        if self.text:
            self.text += "\n\n" if opens_paragraph else " "
        start, self.text = len(self.text), self.text + line.text
        self.spans += [Span(start + span.start, start + span.end, *span[2:]) for span in line.spans]
        self.places += [Place(start + place.start, start + place.end, *place[2:]) for place in line.places]
        new = tuple(fact for fact in dict.fromkeys(facts) if fact not in self.said)
        self.said.update(new)
        self.sentences.append(doubted(Said(start, len(self.text), new), doubts))


def doubted(said: Said, reasons: dict[str, str]) -> Said:
    """Add reasons to check a sentence, each under its relation."""
    if not reasons:
        return said
    doubt = "; ".join(filter(None, [said.doubt, *(f"{label}: {why}" for label, why in reasons.items())]))
    return said._replace(doubt=doubt, doubted=tuple(dict.fromkeys([*said.doubted, *reasons])))


def is_placeholder(tail: str, style: Style = PLAIN) -> bool:
    """Say whether a cell such as "Unknown" is to fill no slot, since the file gives no words for it."""
    cell = naming.text_of(tail)
    return bool(_PLACEHOLDER.fullmatch(cell)) and style.mapped(cell) is None


def _as_listed(graph: Graph, facts: list[Triple]) -> list[Triple]:
    """Order the facts of one column as the input lists them, with their repeats."""
    by_tail = {fact.tail: fact for fact in facts}
    listed = [by_tail[tail] for tail in graph.lists.get(facts[0][:2], ()) if tail in by_tail]
    return listed if set(listed) == set(facts) else facts


def _shared_kind(graph: Graph, facts: Sequence[Triple]) -> str:
    """Several truth values are words, since together they affirm nothing."""
    found = {graph.values[fact].kind for fact in facts}
    return found.pop() if len(found) == 1 and found.isdisjoint(kinds.BOOLEANS) else kinds.WORDS


def _fits(entry: Entry, has_fault: bool) -> bool:
    """Say whether a value can stand in a slot. A yes or a no needs words from a map."""
    if entry.kind in kinds.BOOLEANS:
        return entry.style.mapped(naming.text_of(entry.facts[0].tail), is_flag=True) is not None
    return not (entry.style.map or entry.style.format) or not has_fault


def _holds(condition: Condition, entries: dict[str, Entry], referent: Referent) -> bool:
    if condition.key == SUBJECT:
        name = "" if is_nameless(referent.head) else naming.text_of(referent.head)
        return matches(condition.value, name, is_flag=False) != condition.negated
    if not (entry := entries.get(condition.key)):
        return not (condition.value or condition.other)
    if not condition.other:
        cell, is_flag = naming.text_of(entry.facts[0].tail), entry.kind in kinds.BOOLEANS
        is_equal = len(entry.facts) == 1 and matches(condition.value, cell, is_flag)
        return is_equal != condition.negated
    if condition.other.key == SUBJECT:
        return _compared(entry) == [referent.name.casefold()] or entry.facts[0].tail == referent.head
    other = entries.get(condition.other.key)
    return other is not None and _compared(entry) == _compared(other)


def _compared(entry: Entry) -> list[str]:
    return [written.casefold() for written, _, _ in entry.items]


def _stated_by(condition: Condition, entries: dict[str, Entry]) -> Iterator[Triple]:
    """Yield the facts that a condition which holds makes known. "Not yes" is no, but "not red" is no colour."""
    if condition.other and condition.other.key in entries:
        yield from entries[condition.other.key].facts
    if entry := entries.get(condition.key):
        meant = meant_truth(condition.value, entry.kind in kinds.BOOLEANS)
        is_opposite = {meant, truths.truth(naming.text_of(entry.facts[0].tail))} == set(kinds.BOOLEANS)
        if is_opposite or not condition.negated:
            yield from entry.facts


@lru_cache(maxsize=SHAPES)
def _phrase_frame(phrase: str, key: str, has_pronoun: bool) -> Frame:
    """Make a frame of a relation's phrase, which opens with a pronoun where the subject has one."""
    leaves: list[Leaf] = []
    if has_pronoun and (opening := re.match(r"\{s\}('s)?", phrase)):
        leaves, phrase = [Mention("his" if opening[1] else "he")], phrase[opening.end() :]
    fields: dict[str, Leaf] = {HEAD: Mention("name"), TAIL: Slot(key, TAIL)}
    return framed([*leaves, *(fields.get(part, part) for part in re.split(r"(\{[so]\})", phrase))])
