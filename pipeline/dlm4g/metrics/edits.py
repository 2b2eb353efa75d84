"""Edited graphs, for ESR."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from dlm4g.graph import Graph, Triple
from dlm4g.text import names
from dlm4g.text.words import key


def substitutions(graphs: Sequence[Graph], corpus: Iterable[Graph], seed: int) -> Iterator[tuple[int, Graph]]:
    """The graphs by number, in a seeded order, each with one entity replaced by a plausible other.

    Plausible is an entity that holds the same role of the same relation elsewhere in the corpus.
    A graph with no such entity is passed over.
    """
    holders: dict[tuple[str, int], dict[str, None]] = defaultdict(dict)
    for graph in corpus:
        for triple in graph.triples:
            for role in (0, 2):
                holders[triple.relation, role][triple[role]] = None
    rng = random.Random(seed)
    for number in rng.sample(range(len(graphs)), len(graphs)):
        graph = graphs[number]
        present = {key(names.name(entity)) for entity in graph.entities}
        places = [(triple, role) for triple in graph.triples for role in (0, 2)]
        for triple, role in rng.sample(places, len(places)):
            if others := [e for e in holders[triple.relation, role] if key(names.name(e)) not in present]:
                swap = {triple[role]: rng.choice(others)}
                edited = (Triple(swap.get(h, h), relation, swap.get(t, t)) for h, relation, t in graph.triples)
                yield number, Graph(tuple(edited), graph.id)
                break
