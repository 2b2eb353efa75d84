"""Spooling to a temporary file lets all input be checked before any text is written, in little memory."""

import pickle
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import groupby, islice
from tempfile import SpooledTemporaryFile
from typing import Any, TypeVar, cast

from dlm4g.graph import Column, Context, Example, Graph
from dlm4g.sources.plain_rows import Form, PlainRow

Item = TypeVar("Item", bound=Example | Graph | PlainRow)

IN_MEMORY = 2**18  # bytes; a smaller input needs no file
ROWS = 200  # plain rows that are stored together


@contextmanager
def spooled(items: Iterable[Item]) -> Iterator[tuple[int, Iterator[Item]]]:
    """Read all the items into a temporary file, and yield their count with an iterator that reads them back.

    The graphs' columns and context stay in memory, so they may be decided after their graphs were spooled.
    """
    tables: dict[int, tuple[Mapping[str, Column] | None, Context | None]] = {}
    forms: dict[int, Form] = {}

    def stored(item: Any) -> tuple[Any, ...]:
        graph, *rest = vars(item).values() if isinstance(item, Example) else (item,)
        tables[id(graph.columns)] = graph.columns, graph.context
        return type(graph), graph.triples, graph.id, graph.lists, id(graph.columns), *rest

    def restored(kind: type, triples: Any, id_: str, lists: Any, table: int, *rest: Any) -> Any:
        columns, context = tables[table]
        graph = kind(triples, id_, lists, columns=columns, context=context)
        return Example(graph, *rest) if rest else graph

    def read_back() -> Iterator[Any]:
        while file.tell() < end:
            number, found = pickle.load(file)
            yield from [restored(*found)] if number is None else [PlainRow(forms[number], *row) for row in found]

    with SpooledTemporaryFile(IN_MEMORY) as file:
        count = 0
        for form, run in groupby(items, lambda item: item.form if isinstance(item, PlainRow) else None):
            if form is None:
                for item in run:
                    pickle.dump((None, stored(item)), file)
                    count += 1
                continue
            forms[form.number] = form
            while rows := [cast(PlainRow, row)[1:] for row in islice(run, ROWS)]:
                pickle.dump((form.number, rows), file)
                count += len(rows)
        end = file.tell()
        file.seek(0)
        yield count, read_back()
