"""Spooling to a temporary file lets all input be checked before any text is written, in little memory."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile

from dlm4g.graph import Graph, Triple


@contextmanager
def spooled(graphs: Iterable[Graph]) -> Iterator[tuple[int, Iterator[Graph]]]:
    """Read all the graphs into a temporary file, and yield their count with an iterator that reads them back."""
    with TemporaryFile("w+") as file:
        count = 0
        for graph in graphs:
            print(json.dumps([graph.triples, graph.id]), file=file)
            count += 1
        file.seek(0)
        yield count, (Graph(tuple(map(Triple._make, triples)), id_) for triples, id_ in map(json.loads, file))
