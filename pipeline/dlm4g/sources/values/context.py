"""A few cells and labels stand for a whole input. They are chosen by a hash, whatever the order of the rows."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from zlib import crc32

from dlm4g.graph import Context, Graph
from dlm4g.sources.labels import qualifiers
from dlm4g.sources.values import missing, naming
from dlm4g.sources.values.hints import column_key

EXAMPLES, LONGEST = 2, 40  # cells that are kept of a column, and characters of each
LABELS = 24  # that are kept of a table. Graphs with more than these are about several kinds of thing, and keep none.


class Sampler:
    """This samples the graphs of one input, in memory that does not grow with the rows."""

    def __init__(self) -> None:
        self._subjects: set[str] = set()
        self._labels: set[str] = set()
        self._examples: dict[str, list[tuple[int, str]]] = defaultdict(list)

    def add(self, graph: Graph) -> None:
        for head, relation, tail in graph.triples:
            self.add_subject(getattr(head, "column", ""))
            self.add_cells(relation, [tail])

    def add_subject(self, column: str) -> None:
        """Note the column that names a subject, if one does."""
        self._subjects.add(column)

    def add_cells(self, relation: str, tails: Iterable[str]) -> None:
        self._labels.add(qualifiers.bare(relation))
        kept = self._examples[column_key(relation)]
        for tail in tails:
            text = naming.text_of(tail)[:LONGEST]
            cell = crc32(text.encode()), text
            if (len(kept) < EXAMPLES or cell < kept[-1]) and cell not in kept and not missing.may_be_marker(text):
                kept[:] = sorted([*kept, cell])[:EXAMPLES]

    def fill(self, context: Context) -> None:
        """Put what has been seen so far into a context."""
        context.subject = min(self._subjects - {""}, default="")
        context.labels = shown_labels(self._labels, context.subject)
        context.examples = {key: tuple(text for _, text in kept) for key, kept in self._examples.items()}


def shown_labels(labels: Iterable[str], subject: str) -> tuple[str, ...]:
    """Keep one spelling of each label, and of the labels those with the lowest hashes."""
    spelled = {column_key(label): label for label in sorted(labels)}
    if len(spelled) > LABELS and not subject:
        return ()
    return tuple(spelled[key] for key in sorted(spelled, key=lambda key: crc32(key.encode()))[:LABELS])


def context_of(graph: Graph) -> Context:
    """Return a graph's context. A corpus's graph has none but itself."""
    if graph.context:
        return graph.context
    sampler, context = Sampler(), Context()
    sampler.add(graph)
    sampler.fill(context)
    return context


def read_as_before(before: Graph, after: Graph) -> Graph:
    """Give an edited graph its earlier context, so that the edit rewords no other column."""
    old, new = context_of(before), context_of(after)
    return replace(after, context=replace(old, examples=new.examples | old.examples))
