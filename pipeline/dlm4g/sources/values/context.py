"""A few cells and labels stand for a whole input. They are chosen by a hash, whatever the order of the rows."""

from collections import defaultdict
from collections.abc import Iterable
from zlib import crc32

from dlm4g.graph import Context, Graph
from dlm4g.sources.labels import qualifiers
from dlm4g.sources.values import missing, naming
from dlm4g.sources.values.hints import column_key

EXAMPLES, NEIGHBOURS = 2, 24  # that are kept for each column
SHAPES = 1000  # lists of relations that are remembered, so that rows alike are looked at once


class Sampler:
    """This samples the graphs of one input, in memory that does not grow with the rows."""

    def __init__(self) -> None:
        self._subjects: set[str] = set()
        self._examples: dict[str, list[tuple[int, str]]] = defaultdict(list)
        self._neighbours: dict[str, list[str]] = defaultdict(list)
        self._shapes: set[tuple[str, ...]] = set()

    def add(self, graph: Graph) -> None:
        relations = defaultdict(list)
        for head, relation, tail in graph.triples:
            relations[head].append(relation)
            self._add_cell(self._examples[column_key(relation)], tail)
        for head, shape in relations.items():
            self._subjects.add(getattr(head, "column", ""))
            self._add_shape(tuple(shape))

    def fill(self, context: Context) -> None:
        """Put what has been seen so far into a context."""
        context.subject = min(self._subjects - {""}, default="")
        context.labels = tuple(_first(label for labels in self._neighbours.values() for label in labels))
        context.examples = {key: tuple(text for _, text in kept) for key, kept in self._examples.items()}
        context.neighbours = {
            key: tuple(label for label in labels if column_key(label) != key)
            for key, labels in self._neighbours.items()
        }

    @staticmethod
    def _add_cell(kept: list[tuple[int, str]], tail: str) -> None:
        text = str.__str__(naming.text_of(tail))
        cell = crc32(text.encode()), text
        if (len(kept) < EXAMPLES or cell < kept[-1]) and cell not in kept and not missing.may_be_marker(text):
            kept[:] = sorted([*kept, cell])[:EXAMPLES]

    def _add_shape(self, relations: tuple[str, ...]) -> None:
        if relations in self._shapes:
            return
        if len(self._shapes) >= SHAPES:
            self._shapes.clear()
        self._shapes.add(relations)
        labels = _first(map(qualifiers.bare, relations))
        for key in set(map(column_key, relations)):
            self._neighbours[key] = _first([*self._neighbours[key], *labels])


def _first(labels: Iterable[str]) -> list[str]:
    """Keep one spelling of each label, and of the labels those with the lowest hashes."""
    spelled = {column_key(label): label for label in sorted(labels)}
    return [spelled[key] for key in sorted(spelled, key=lambda key: crc32(key.encode()))[: NEIGHBOURS + 1]]


def context_of(graph: Graph) -> Context:
    """Return a graph's context. A corpus's graph has none but itself."""
    if graph.context:
        return graph.context
    sampler, context = Sampler(), Context()
    sampler.add(graph)
    sampler.fill(context)
    return context
