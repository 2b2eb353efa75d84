"""A column of texts can be put beside a data frame only if each row gets one, even a row that is no subject."""

from dlm4g.graph import Example, Graph
from dlm4g.sources.found import Found

AGAIN = Graph(())  # stands for the graph before it, of whose subject this row is a variant


def aligned(found: Found, rows: int) -> Found:
    """Add an empty graph for each of so many rows that gave none. Their places end in their numbers, from 1."""
    done = 0
    for place, raw in found:
        number = int(place.rpartition(" ")[2])
        yield from _empty(done + 1, number)
        yield place, raw
        done = max(done, number)
    yield from _empty(done + 1, rows + 1)


def _empty(first: int, stop: int) -> Found:
    return ((f"row {number}", Example(Graph((), f"Row {number}"))) for number in range(first, stop))
