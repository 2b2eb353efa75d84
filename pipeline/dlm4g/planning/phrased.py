"""A graph as a model that reads labels is told it: each fact with its label's words and the kind of its tail."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import NamedTuple

from dlm4g.graph import Graph, Triple
from dlm4g.labels import kinds, names, qualifiers, values
from dlm4g.lexicon.glossary import Glossary
from dlm4g.planning.facts import Encoder, Facts
from dlm4g.planning.order import canonical
from dlm4g.planning.people import TaggedPeople


class Unworded(NamedTuple):
    """What the phrase of a fact is chosen by."""

    label: str  # as the input spells it
    words: tuple[str, ...]
    kind: str
    person: bool
    tail: str


class PhrasedFacts(Facts):
    """A relation that the model learned from a corpus is told as `Facts` tells it, unless it `has_phrase`.

    The other triples are `unworded`, until a `Phraser` gives each its entry in `worded`.
    """

    def __init__(
        self, graph: Graph, encoder: Encoder, glossary: Glossary, spellings: bool, has_phrase: Callable[[str], bool]
    ) -> None:
        self.glossary = glossary
        words = {label: glossary.label_words(label) for label in graph.relations}
        notes = {label: qualifiers.split(label)[1] for label in graph.relations}
        kind = {triple: kinds.kind(triple.tail, words[triple.relation]) for triple in graph.triples}
        known = {label for label in words if not (has_phrase(label) or encoder.hides(encoder.lexicon.relation(label)))}
        learned = {t: None for t in graph.triples if t.relation in known and kind[t] not in kinds.BOOLEANS}
        super().__init__(Graph(tuple(learned)), encoder, spellings)
        usual = encoder.lexicon.spellings if spellings else {}
        written = {
            e: e if names.is_code(e) else usual.get(e, n) for e, n in names.distinct_names(graph.entities).items()
        }
        self.graph, self.written = graph, written | self.written
        self.truths = {triple for triple in graph.triples if kind[triple] in kinds.BOOLEANS}
        phrased: dict[Triple, Triple] = {}
        for triple in sorted(set(graph.triples).difference(learned)):
            told = triple._replace(relation=qualifiers.noted(" ".join(words[triple.relation]), notes[triple.relation]))
            phrased.setdefault(told, triple)
            self.inputs[told].append(triple)
        self.people = TaggedPeople([*self.people.triples, *phrased], self.written, encoder.lexicon, glossary)
        self.unworded: dict[Triple, Unworded] = {}
        for members in self._lists(canonical(list(phrased)), lambda told: kind[phrased[told]]):
            triple, given = self._stand_in(members), phrased[members[0]]
            person = bool(self.people.is_person(triple.head))
            shared = _shared_kind({kind[phrased[member]] for member in members})
            self.unworded[triple] = Unworded(
                given.relation, words[given.relation], shared, person, self.written[given.tail]
            )
        self.triples += self.unworded

    def _lists(self, triples: Sequence[Triple], kind: Callable[[Triple], str]) -> list[list[Triple]]:
        """Group the values of each head and relation. A boolean is in no list."""
        lists: dict[tuple[str, ...], list[Triple]] = defaultdict(list)
        for triple in triples:
            lists[triple if kind(triple) in kinds.BOOLEANS else triple[:2]].append(triple)
        return [sorted(members, key=lambda triple: _by_value(triple.tail)) for members in lists.values()]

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
