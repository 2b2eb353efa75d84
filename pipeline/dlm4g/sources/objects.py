"""Python objects become graphs here: lists of triples or of records, data frames, rdflib and networkx graphs."""

import sys
from collections.abc import Iterable, Iterator, Sized
from dataclasses import replace
from itertools import chain, islice
from numbers import Number
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Graph
from dlm4g.sources.cells import label
from dlm4g.sources.choice import Choice, Columns
from dlm4g.sources.columns import is_triple
from dlm4g.sources.found import Found
from dlm4g.sources.json import jsonl, records
from dlm4g.sources.networks import documents
from dlm4g.sources.plain_rows import PlainRow, as_graph
from dlm4g.sources.spool import spooled
from dlm4g.sources.tables import frames
from dlm4g.sources.tables.aligning import AGAIN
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
    return map(as_graph, read(given, Choice.of(columns), pins))


def read(given: Any, choice: Choice, pins: Pins | None, every_row: bool = False) -> Iterator[Graph | PlainRow]:
    """Do as `graphs` does, but leave plain rows as they are.

    With `every_row`, each row of a table of subjects or of whole graphs gives one graph, which may be empty.
    """
    table, found = Table("the input"), _untyped(given, choice, every_row)
    last: list[Graph] = []

    def added(graph: Graph | PlainRow) -> Graph | PlainRow:
        if isinstance(graph, PlainRow):
            return table.added_row(graph)
        if graph.columns is not None:
            return graph
        last[:] = [last[0] if graph is AGAIN else table.added(graph)]
        return last[0]

    if isinstance(given, Sized) or _is_frame(given):
        with spooled(map(added, found)) as (_, typed):
            table.close(pins)
            yield from typed
        return
    found = map(as_graph, found)
    for first in found:  # an iterator may never end, so each batch is decided from the graphs so far
        batch = [first]
        if as_graph(first).columns is None:
            batch = list(map(added, chain(batch, islice(found, LOOK_AHEAD - 1))))
            table.decide()
        yield from batch
    table.close(pins)


def _untyped(given: Any, choice: Choice, every_row: bool) -> Iterator[Graph | PlainRow]:
    if isinstance(given, str | bytes) or not (isinstance(given, Iterable | Graph) or _is_frame(given)):
        raise Dlm4gError(
            f"expected triples, a data frame, or a graph of rdflib or networkx; found {str(given)[:80]}. See dlm4g.read"
        )
    if _is_row(given):
        given = given.to_frame().T
    if every_row and _is_frame(given):
        choice = choice._replace(rows=len(given))
    if isinstance(given, Graph | dict) or _is_frame(given) or _is_rdf(given) or _is_network(given):
        given = [given]
    items = iter(given)
    for first in items:
        if isinstance(first, dict) and (choice.given or not (is_triple(first) or records.is_graph(first))):
            listed = [(f"record {number}", item) for number, item in enumerate(chain([first], items), 1)]
            choice = choice._replace(rows=len(listed) if every_row else 0)
            yield from _parsed(records.graphs(listed.__iter__, "the records", choice), 1)
            return
        every = [[first, *items]] if is_triple(first) else chain([first], items)
        for number, item in enumerate(every, 1):
            yield from [item] if isinstance(item, Graph) else _parsed(_cut(item, f"graph {number}", choice), number)


def _is_frame(item: object) -> bool:
    return hasattr(item, "columns") and not isinstance(item, Graph)


def _is_row(item: Any) -> bool:
    """Say whether this is a pandas Series of cells under their labels, and not a column of graphs or of records."""
    if not (hasattr(item, "to_frame") and hasattr(item, "iloc")):
        return False
    return all(isinstance(label, str) for label in item.index) and any(isinstance(cell, str | Number) for cell in item)


def _is_rdf(item: object) -> bool:
    return "rdflib" in sys.modules and isinstance(item, sys.modules["rdflib"].Graph)


def _is_network(item: object) -> bool:
    return "networkx" in sys.modules and isinstance(item, sys.modules["networkx"].Graph)


def _parsed(found: Found, number: int) -> Iterator[Graph | PlainRow]:
    for place, raw in found:
        if raw is AGAIN or isinstance(raw, PlainRow):
            yield raw
            continue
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
