"""Graphs are edited to measure ESR and locality. Each edit changes the graph's entities, or ESR could not see it."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import TypeVar

from dlm4g.graph import Graph, Triple
from dlm4g.molecule import Molecule, as_molecule, restored
from dlm4g.sources.labels import names
from dlm4g.sources.labels.words import key

KINDS = ("substitute", "add", "delete")
ROLES = (0, 2)  # head and tail

T = TypeVar("T")


def kind(before: Graph, after: Graph) -> str:
    """Name the edit between two graphs: `add` if it only adds, `delete` if it only deletes, or else `substitute`."""
    old, new = set(before.triples), set(after.triples)
    return "add" if old < new else "delete" if new < old else "substitute"


def edits(graphs: Sequence[Graph], corpus: Iterable[Graph], seed: int) -> Iterator[tuple[int, Graph]]:
    """Yield edited graphs with the indices of their originals: the three kinds in turn, each in a seeded order.

    A graph that allows no edit of a kind is passed over for that kind.
    """
    if graphs and isinstance(graphs[0], Molecule):
        from dlm4g.evaluation.metrics.swaps import swaps  # only molecules need RDKit

        editor = _Editor((), seed)
        return editor.each(graphs, lambda graph: swaps(as_molecule(graph), editor.shuffled))
    editor = _Editor(corpus, seed)
    streams = (editor.each(graphs, change) for change in (editor.substitute, editor.add, editor.delete))
    return (edit for turn in zip_longest(*streams) for edit in turn if edit)


class _Editor:
    def __init__(self, corpus: Iterable[Graph], seed: int) -> None:
        self.rng = random.Random(seed)
        self.holders: dict[tuple[str, int], dict[str, None]] = defaultdict(dict)
        self.facts: dict[str, dict[Triple, None]] = defaultdict(dict)
        for triple in (triple for graph in corpus for triple in graph.triples):
            self.facts[triple.head][triple] = None
            for role in ROLES:
                self.holders[triple.relation, role][triple[role]] = None

    def each(
        self, graphs: Sequence[Graph], change: Callable[[Graph], Iterator[Iterable[Triple]]]
    ) -> Iterator[tuple[int, Graph]]:
        for number in self.shuffled(range(len(graphs))):
            if triples := next(change(graphs[number]), None):
                yield number, restored(triples, graphs[number].id)

    def shuffled(self, items: Iterable[T]) -> list[T]:
        listed = list(items)
        return self.rng.sample(listed, len(listed))

    def alike(self, graph: Graph) -> Iterator[tuple[str, str]]:
        """Yield each entity of the graph with each that holds the same role of the same relation in the corpus."""
        for triple, role in self.shuffled((triple, role) for triple in graph.triples for role in ROLES):
            yield from ((triple[role], other) for other in self.shuffled(self.holders[triple.relation, role]))

    def substitute(self, graph: Graph) -> Iterator[Iterable[Triple]]:
        """Yield copies of the graph in which one entity is replaced, everywhere, by a similar one."""
        for old, new in self.alike(graph):
            if _is_new(new, graph):
                yield [Triple(new if h == old else h, r, new if t == old else t) for h, r, t in graph.triples]

    def add(self, graph: Graph) -> Iterator[Iterable[Triple]]:
        """Yield copies in which an entity gains a fact of a similar one, with a new relation and a new tail."""
        stated = {(triple.head, triple.relation) for triple in graph.triples}
        for entity, other in self.alike(graph):
            for _, relation, tail in self.shuffled(self.facts[other]):
                if (entity, relation) not in stated and _is_new(tail, graph):
                    yield [*graph.triples, Triple(entity, relation, tail)]

    def delete(self, graph: Graph) -> Iterator[Iterable[Triple]]:
        """Yield copies that lack one triple, and with it an entity that no other triple names."""
        for gone in self.shuffled(graph.triples):
            rest = Graph(tuple(triple for triple in graph.triples if triple != gone))
            if len(rest.entities) == len(graph.entities) - 1:
                yield rest.triples


def _is_new(entity: str, graph: Graph) -> bool:
    return key(names.name(entity)) not in {key(names.name(present)) for present in graph.entities}
