"""Python objects become graphs here: lists of triples, data frames and rdflib graphs."""

import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Graph
from dlm4g.sources.cells import label
from dlm4g.sources.columns import is_triple
from dlm4g.sources.found import Found
from dlm4g.sources.json import jsonl
from dlm4g.sources.tables import rows
from dlm4g.sources.tables.rows import TableRow

# One graph or many. The types of pandas, polars and rdflib are not named, so that none of them need be imported.
Graphs = Graph | Iterable[Any]


def graphs(given: Any) -> Iterator[Graph]:
    """Yield the graphs in `given`, which is one graph or many.

    A data frame holds as many graphs as a CSV file with the same rows would.
    """
    if isinstance(given, str | bytes) or not isinstance(given, Iterable | Graph):
        raise Dlm4gError(f"expected triples, a data frame or an rdflib graph; found {str(given)[:80]}. See dlm4g.read")
    if isinstance(given, Graph | dict) or _is_frame(given) or _is_rdf(given):
        given = [given]
    items = iter(given)
    for first in items:
        every = [[first, *items]] if is_triple(first) else chain([first], items)
        for number, item in enumerate(every, 1):
            yield from _one(item, number)


def _is_frame(item: object) -> bool:
    return hasattr(item, "columns")


def _is_rdf(item: object) -> bool:
    return "rdflib" in sys.modules and isinstance(item, sys.modules["rdflib"].Graph)


def _one(item: Any, number: int) -> Iterator[Graph]:
    if isinstance(item, Graph):
        yield item
        return
    for place, raw in _cut(item, f"graph {number}"):
        try:
            graph = jsonl.example(raw).graph
        except Dlm4gError as error:
            raise Dlm4gError(f"{place}: {error}") from None
        yield Graph(graph.triples, graph.id or str(number))


def _cut(item: Any, place: str) -> Found:
    if _is_frame(item):
        header = list(getattr(item, "column_names", item.columns))
        columns = [item[name].to_pylist() if hasattr(item, "column_names") else item[name].to_list() for name in header]
        body = (TableRow(f"row {number}", label(cells)) for number, cells in enumerate(zip(*columns, strict=True), 1))
        return rows.graphs(chain([TableRow("its columns", header)], body), "the data frame")
    if _is_rdf(item):
        from dlm4g.sources.rdf import facts

        return facts.graphs((statement[:3] for statement in item), "the RDF graph")
    fields = item if isinstance(item, dict) else {"triples": list(item) if isinstance(item, Iterable) else item}
    return iter([(place, label(fields))])
