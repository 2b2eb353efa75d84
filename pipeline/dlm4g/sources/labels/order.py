"""An order of a graph's triples that follows from its structure, whatever order they came in."""

from collections import defaultdict
from collections.abc import Sequence

from dlm4g.graph import Triple
from dlm4g.sources.labels.names import kind


def canonical(triples: Sequence[Triple]) -> list[Triple]:
    """Order triples depth first from the roots, a head at a time. Relations decide, and names only break ties."""
    leaving: dict[str, list[Triple]] = defaultdict(list)
    arriving: dict[str, list[str]] = defaultdict(list)
    for triple in triples:
        leaving[triple.head].append(triple)
        arriving[triple.tail].append(triple.relation)
    shape = {
        entity: (sorted(t.relation for t in leaving.get(entity, ())), sorted(arriving.get(entity, ())), kind(entity))
        for entity in leaving.keys() | arriving.keys()
    }
    stack = sorted(leaving, key=lambda head: (head in arriving, -len(leaving[head]), shape[head], head), reverse=True)
    ordered: list[Triple] = []
    while stack:
        of_head = sorted(leaving.pop(stack.pop(), []), key=lambda t: (t.relation, shape[t.tail], t.tail))
        ordered += of_head
        stack += [triple.tail for triple in reversed(of_head)]
    return ordered


def components(triples: Sequence[Triple]) -> list[list[Triple]]:
    """Return the connected sets of triples, each in the order given."""
    parent = {entity: entity for triple in triples for entity in (triple.head, triple.tail)}

    def root(entity: str) -> str:
        while parent[entity] != entity:
            parent[entity] = parent[parent[entity]]
            entity = parent[entity]
        return entity

    for triple in triples:
        parent[root(triple.tail)] = root(triple.head)
    found: dict[str, list[Triple]] = defaultdict(list)
    for triple in triples:
        found[root(triple.head)].append(triple)
    return list(found.values())
