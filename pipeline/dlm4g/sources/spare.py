"""A row's id and index are no facts, unless a phrases file's text names them. Until then its name carries them."""

from collections.abc import Iterable

from dlm4g.graph import Cell, Graph, Triple
from dlm4g.sources.controls import visible


def keep_spare(head: Cell, cells: Iterable[tuple[str, object]]) -> None:
    """Mark the head of a row's first fact with such cells, each after its column's label."""
    if kept := tuple((visible(label), visible(cell)) for label, cell in cells if cell and isinstance(cell, str)):
        vars(head)["spare"] = kept


def spare_facts(graph: Graph) -> list[Triple]:
    """Return the cells that `keep_spare` kept of a row, as facts."""
    heads = (triple.head for triple in graph.triples[:1])
    return [Triple(head, label, Cell.of(cell)) for head in heads for label, cell in getattr(head, "spare", ())]
