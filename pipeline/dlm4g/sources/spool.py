"""Checking all of the input before any text is written, without holding it in memory."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile

from dlm4g.graph import Graph, Triple


@contextmanager
def spooled(graphs: Iterable[Graph]) -> Iterator[tuple[int, Iterator[Graph]]]:
    """The number of graphs, and the graphs again."""
    with TemporaryFile("w+") as file:
        count = 0
        for graph in graphs:
            print(json.dumps([graph.triples, graph.id]), file=file)
            count += 1
        file.seek(0)
        yield count, (Graph(tuple(map(Triple._make, triples)), id_) for triples, id_ in map(json.loads, file))
