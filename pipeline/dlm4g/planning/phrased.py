"""A graph as a model that reads labels is told it: each fact with its label's words and the kind of its tail."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from dlm4g.graph import Graph, Triple
from dlm4g.labels import kinds, names, qualifiers, values
from dlm4g.lexicon.glossary import Glossary
from dlm4g.planning.facts import Encoder, Facts, value_of, written_names
from dlm4g.planning.order import canonical
from dlm4g.planning.people import TaggedPeople


class Unworded(NamedTuple):
    """What the phrase of a fact is chosen by."""

    label: str  # as the input spells it
    words: tuple[str, ...]
    kind: str
    person: bool
    tail: str
    noted: str  # the label with its note as it is to be said


class PhrasedFacts(Facts):
    """A relation that the model learned from a corpus is told as `Facts` tells it, unless it `has_phrase`.

    The other triples are `unworded`, until a `Phraser` gives each its entry in `worded`.
    """

    def __init__(
        self, graph: Graph, encoder: Encoder, glossary: Glossary, spellings: bool, has_phrase: Callable[[str], bool]
    ) -> None:
        self.glossary = glossary
        self.values = {t: value_of(graph, t, glossary.label_words(t.relation)) for t in graph.triples}
        known = {r for r in graph.relations if not (has_phrase(r) or encoder.hides(encoder.lexicon.relation(r)))}
        self.truths = {t for t in graph.triples if self._kind(graph, t) in kinds.BOOLEANS}
        learned = {t: None for t in graph.triples if t.relation in known and t not in self.truths}
        super().__init__(replace(graph, triples=tuple(learned)), encoder, spellings)
        usual = encoder.lexicon.spellings if spellings else {}
        written = written_names(graph)
        if not graph.values:
            written |= {entity: entity for entity in written if names.is_code(entity)}
        self.graph, self.written = graph, {e: usual.get(e, name) for e, name in written.items()} | self.written
        self._respelled = usual
        phrased: dict[Triple, Triple] = {}
        for triple in sorted(set(graph.triples).difference(learned)):
            label = self.values[triple].label
            told = triple._replace(
                relation=qualifiers.noted(" ".join(glossary.label_words(label)), qualifiers.split(label)[1])
            )
            phrased.setdefault(told, triple)
            self.inputs[told].append(triple)
        self.people = TaggedPeople([*self.people.triples, *phrased], self.written, encoder.lexicon, glossary)
        self.unworded: dict[Triple, Unworded] = {}
        self.items: dict[Triple, list[tuple[str, str]]] = {}  # each tail as the input spells it, and as it is written
        for members in self._lists(canonical(list(phrased)), phrased):
            triple, given = self._stand_in(members), [phrased[member] for member in members]
            self.items[triple] = [(one.tail, item) for one in given for item in self._written_items(one)]
            label, person = self.values[given[0]].label, bool(self.people.is_person(triple.head))
            shared = _shared_kind({self._kind(graph, one) for one in given})
            self.unworded[triple] = Unworded(
                given[0].relation, glossary.label_words(label), shared, person, self.items[triple][0][1], label
            )
        self.triples += self.unworded

    def is_list(self, triple: Triple) -> bool:
        return len(self.items[triple]) > 1 if triple in self.items else super().is_list(triple)

    def _kind(self, graph: Graph, triple: Triple) -> str:
        """In a list, yes and no are words: `[true, false]` neither affirms nor denies its label."""
        kind = self.values[triple].kind
        return kinds.WORDS if kind in kinds.BOOLEANS and graph.lists.get(triple[:2], ())[1:] else kind

    def _written_items(self, triple: Triple) -> tuple[str, ...]:
        if self.graph.values and triple.tail not in self._respelled:
            return self.values[triple].items
        return (self.written[triple.tail],)

    def _lists(self, triples: Sequence[Triple], given: dict[Triple, Triple]) -> Iterator[list[Triple]]:
        """Group the values of each head and relation: as the input lists them, or else sorted. A boolean is in none."""
        lists: dict[tuple[str, ...], dict[str, Triple]] = defaultdict(dict)
        for triple in triples:
            lists[triple if given[triple] in self.truths else triple[:2]][triple.tail] = triple
        for members in lists.values():
            first = given[next(iter(members.values()))]
            listed = [tail for tail in self.graph.lists.get(first[:2], ()) if tail in members]
            yield [members[tail] for tail in (*listed, *sorted(members.keys() - set(listed), key=_by_value))]

    def _stand_in(self, members: Sequence[Triple]) -> Triple:
        if len(members) == 1:
            return members[0]
        head, relation, _ = members[0]
        self.stands_for[label := f" {head} | {relation} "] = [member.tail for member in members]
        return Triple(head, relation, label)


def _shared_kind(found: set[str]) -> str:
    if len(found) == 1:
        return found.pop()
    return "integer" if found.issubset(kinds.NUMBERS) else kinds.WORDS


def _by_value(tail: str) -> tuple[tuple[Decimal | int, ...], str]:
    value = values.parse(tail)
    return () if not value else value.value if isinstance(value.value, tuple) else (value.value,), tail
