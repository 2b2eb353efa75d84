"""Python objects become graphs here: lists of triples or of records, data frames, rdflib and networkx graphs."""

import sys
from collections.abc import Iterable, Iterator, Sized
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Graph
from dlm4g.sources.cells import label
from dlm4g.sources.choice import Choice, Columns
from dlm4g.sources.columns import is_triple
from dlm4g.sources.found import Found
from dlm4g.sources.json import jsonl, records
from dlm4g.sources.networks import documents
from dlm4g.sources.spool import spooled
from dlm4g.sources.tables import frames
from dlm4g.sources.values.pins import Pins
from dlm4g.sources.values.table import Table

# One graph or many. Other libraries' types are not named, so that none of them need be imported.
Graphs = Graph | Iterable[Any]

LOOK_AHEAD = 10_000  # graphs of an iterator that are held while their columns are decided


def graphs(given: Any, columns: Columns | Choice = None, pins: Pins | None = None) -> Iterator[Graph]:
    """Yield the graphs in `given`, which is one graph or many.

    A data frame holds as many graphs as a CSV file with the same rows would, and `columns` says what its columns hold.
    Graphs that have no columns yet are one table. The notes on it allow for the `pins`.
    """
    table, found = Table("the input"), _untyped(given, Choice.of(columns))

    def added(graph: Graph) -> Graph:
        return table.added(graph) if graph.columns is None else graph

    if isinstance(given, Sized) or _is_frame(given):
        with spooled(map(added, found)) as (_, typed):
            table.close(pins)
            yield from typed
        return
    for first in found:  # an iterator may never end, so each batch is decided from the graphs so far
        batch = [first]
        if first.columns is None:
            batch = list(map(added, chain(batch, islice(found, LOOK_AHEAD - 1))))
            table.decide()
        yield from batch
    table.close(pins)


def _untyped(given: Any, choice: Choice) -> Iterator[Graph]:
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
    return hasattr(item, "columns") and not isinstance(item, Graph)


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
        yield replace(graph, id=graph.id or str(number))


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
