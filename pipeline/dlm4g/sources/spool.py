"""Spooling to a temporary file lets all input be checked before any text is written, in little memory."""

import pickle
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile

from dlm4g.graph import Column, Context, Example, Graph

IN_MEMORY = 2**18  # bytes; a smaller input needs no file


@contextmanager
def spooled_examples(examples: Iterable[Example]) -> Iterator[tuple[int, Iterator[Example]]]:
    """Read all the examples into a temporary file, and yield their count with an iterator that reads them back.

    The graphs' columns and context stay in memory, so they may be decided after their graphs were spooled.
    """
    tables: dict[int, tuple[Mapping[str, Column] | None, Context | None]] = {}

    def restored() -> Example:
        kind, triples, id_, lists, table, *rest = pickle.load(file)
        columns, context = tables[table]
        return Example(kind(triples, id_, lists, columns=columns, context=context), *rest)

    with SpooledTemporaryFile(IN_MEMORY) as file:
        count = 0
        for example in examples:
            graph, *rest = vars(example).values()
            tables[id(graph.columns)] = graph.columns, graph.context
            pickle.dump((type(graph), graph.triples, graph.id, graph.lists, id(graph.columns), *rest), file)
            count += 1
        file.seek(0)
        yield count, (restored() for _ in range(count))


@contextmanager
def spooled(graphs: Iterable[Graph]) -> Iterator[tuple[int, Iterator[Graph]]]:
    """Spool graphs as `spooled_examples` spools examples."""
    with spooled_examples(map(Example, graphs)) as (count, examples):
        yield count, (example.graph for example in examples)
