"""Python objects become graphs here: lists of triples or of records, data frames, rdflib and networkx graphs."""

import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Graph
from dlm4g.sources.cells import label
from dlm4g.sources.choice import Choice, Columns
from dlm4g.sources.columns import is_triple
from dlm4g.sources.found import Found
from dlm4g.sources.json import jsonl, records
from dlm4g.sources.networks import documents
from dlm4g.sources.tables import frames

# One graph or many. Other libraries' types are not named, so that none of them need be imported.
Graphs = Graph | Iterable[Any]


def graphs(given: Any, columns: Columns = None) -> Iterator[Graph]:
    """Yield the graphs in `given`, which is one graph or many.

    A data frame holds as many graphs as a CSV file with the same rows would, and `columns` says what its columns hold.
    """
    choice = Choice.of(columns)
    if isinstance(given, str | bytes) or not (isinstance(given, Iterable | Graph) or _is_frame(given)):
        raise Dlm4gError(
            f"expected triples, a data frame, or a graph of rdflib or networkx; found {str(given)[:80]}. See dlm4g.read"
        )
    if isinstance(given, Graph | dict) or _is_frame(given) or _is_rdf(given) or _is_network(given):
        given = [given]
    items = iter(given)
    for first in items:
        if isinstance(first, dict) and (choice.given or not (is_triple(first) or records.is_graph(first))):
            listed = [(f"record {number}", item) for number, item in enumerate(chain([first], items), 1)]
            yield from _parsed(records.graphs(listed.__iter__, "the records", choice), 1)
            return
        every = [[first, *items]] if is_triple(first) else chain([first], items)
        for number, item in enumerate(every, 1):
            yield from [item] if isinstance(item, Graph) else _parsed(_cut(item, f"graph {number}", choice), number)


def _is_frame(item: object) -> bool:
    return hasattr(item, "columns")


def _is_rdf(item: object) -> bool:
    return "rdflib" in sys.modules and isinstance(item, sys.modules["rdflib"].Graph)


def _is_network(item: object) -> bool:
    return "networkx" in sys.modules and isinstance(item, sys.modules["networkx"].Graph)


def _parsed(found: Found, number: int) -> Iterator[Graph]:
    for place, raw in found:
        try:
            graph = jsonl.example(raw).graph
        except Dlm4gError as error:
            raise Dlm4gError(f"{place}: {error}") from None
        yield Graph(graph.triples, graph.id or str(number))


def _cut(item: Any, place: str, choice: Choice) -> Found:
    if _is_frame(item):
        return frames.frame(item, choice)
    if _is_network(item):
        return documents.of_networkx(item, "the networkx graph", choice)
    if choice.given:
        raise Dlm4gError(f"{place} is not a data frame, records or a networkx graph, so it has no columns to name")
    if _is_rdf(item):
        from dlm4g.sources.rdf import facts

        return facts.graphs(item, "the RDF graph")
    fields = item if isinstance(item, dict) else {"triples": list(item) if isinstance(item, Iterable) else item}
    records.note_unsaid([fields], place)
    return iter([(place, label(fields))])
