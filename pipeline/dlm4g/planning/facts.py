"""A graph as the model is told it: relations as training spelled them, and many values as one list."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, Protocol

from dlm4g import params
from dlm4g.graph import Graph, Triple, Value
from dlm4g.labels import kinds, names
from dlm4g.lexicon.lexicon import Lexicon
from dlm4g.lexicon.phrase import Phrase
from dlm4g.planning.order import canonical
from dlm4g.planning.people import People
from dlm4g.planning.plan import Group

LIST_FROM = 3  # values of one relation; of an unknown one, 2


class Encoder(Protocol):
    """What planning needs to know of the model's encoder."""

    settings: params.Encode
    lexicon: Lexicon

    def hides(self, relation: str) -> bool: ...

    def length(self, group: Group, hidden: Collection[str] = ()) -> int: ...


class Worded(NamedTuple):
    """How a fact is said, where it is not left to what the model learned of its relation from a corpus."""

    phrase: Phrase
    kind: str  # of its tail
    verbatim: bool = False  # the phrase is the user's
    doubt: str = ""
    lost: bool = False  # a word of the label is not in the phrase


def written_names(graph: Graph) -> dict[str, str]:
    """Return how each entity is written. A corpus has no typed columns, so each of its labels is read alone."""
    if not graph.values:
        return names.distinct_names(graph.entities)
    tails = {triple.tail: enumerated(graph.values[triple].items) for triple in graph.triples}
    return tails | {entity: graph.names[entity] for entity in graph.entities if entity in graph.names}


def enumerated(items: Sequence[str]) -> str:
    """Write A, B and C."""
    return f"{', '.join(items[:-1])} and {items[-1]}" if items[1:] else items[0]


def value_of(graph: Graph, triple: Triple, words: Sequence[str]) -> Value:
    """Return how a fact's tail reads. Without typed columns, its label's `words` help to tell its kind."""
    if graph.values:
        return graph.values[triple]
    written = triple.tail if names.is_code(triple.tail) else names.name(triple.tail)
    return Value(kinds.kind(triple.tail, words), (written,), triple.relation)


class Facts:
    """The `triples` to plan and say.

    `written` gives each entity's name, `labels` the input's spelling of each relation, and `hidden` the relations that
    are said through a slot. A tail that `stands_for` others has a space at one end of its label, as no input label has.
    `worded` holds the triples that are said by a phrase, which only `PhrasedFacts` has.
    """

    def __init__(self, graph: Graph, encoder: Encoder, spellings: bool = False) -> None:
        self.graph, self.encoder = graph, encoder
        self.settings, lexicon = encoder.settings, encoder.lexicon
        self.written = written_names(graph)
        if spellings:
            usual = {entity: lexicon.spellings.get(entity, name) for entity, name in self.written.items()}
            self.written = usual if len(set(usual.values())) == len(usual) else self.written
        known = {label: lexicon.relation(label) for label in graph.relations}
        self.labels = {name: label for label, name in sorted(known.items())}
        self.hidden = set(filter(encoder.hides, self.labels))
        self.inputs: dict[Triple, list[Triple]] = defaultdict(list)
        for triple in graph.triples:
            self.inputs[triple._replace(relation=known[triple.relation])].append(triple)
        self.worded: dict[Triple, Worded] = {}
        triples = list(self.inputs)
        self.people = People(triples, self.written, lexicon)
        self.stands_for: dict[str, list[str]] = {}
        self.triples = list(self._stand_ins(canonical(triples) if self.settings.plan == "learned" else triples))
        self.written = self.written | {label: self.written[tails[0]] for label, tails in self.stands_for.items()}

    def cited(self, triple: Triple) -> list[Triple]:
        """Return the triples of the graph, as they were spelled, that one of `triples` stands for."""
        tails = dict.fromkeys(self.stands_for.get(triple.tail, [triple.tail]))
        return [given for tail in tails for given in self.inputs[triple._replace(tail=tail)]]

    def is_list(self, triple: Triple) -> bool:
        return len(self.stands_for.get(triple.tail, ())) > 1

    def _stand_ins(self, triples: Sequence[Triple]) -> Iterator[Triple]:
        values: dict[tuple[str, str], list[str]] = defaultdict(list)
        for head, relation, tail in triples:
            values[head, relation].append(tail)
        for head, relation, tail in triples:
            listed = self.graph.lists.get((head, self.labels[relation]), ())
            tails = [*listed] if set(listed) == set(values[head, relation]) else values[head, relation]
            if self.settings.target == "slots" and len(tails) >= LIST_FROM - (relation in self.hidden):
                if (label := f" {head} | {relation}") not in self.stands_for:
                    self.stands_for[label] = tails
                    yield Triple(head, relation, label)
            elif head == tail:  # training texts seldom have that, so the tail gets a slot to itself
                self.stands_for[f"{tail} "] = [tail]
                yield Triple(head, relation, f"{tail} ")
            else:
                yield Triple(head, relation, tail)
