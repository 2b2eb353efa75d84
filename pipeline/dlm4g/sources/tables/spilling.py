"""On a sheet, the items of a list may run on from the last labelled column, one in each cell."""

from collections.abc import Iterable, Iterator, Sequence

from dlm4g.sources.tables.subjects import are_words
from dlm4g.sources.tables.table import Layout, TableRow, is_empty, width
from dlm4g.sources.values import hints


def spills(layout: Layout, top: Sequence[TableRow]) -> bool:
    """Say whether a wide table ends in a plural, such as `Countries`, whose words run on to the right with no gap.

    One stray column may hold remarks, so some row must reach two cells past the header.
    """
    last = len(layout.header) - 1
    if not layout.relations or not hints.hint(layout.header[last]).plural:
        return False
    runs = [row.cells[last : width(row)] for row in top[layout.above :] if width(row) > last + 1]
    cells = [cell for run in runs for cell in run]
    return any(len(run) > 2 for run in runs) and not any(map(is_empty, cells)) and are_words(cells)


def gathered(rows: Iterable[TableRow], last: int) -> Iterator[TableRow]:
    """Put the cells from column `last` on into one list, in each row that runs past it."""
    for row in rows:
        if width(row) > last + 1:
            items = [cell for cell in row.cells[last:] if not is_empty(cell)]
            row = row._replace(cells=[*row.cells[:last], items])
        yield row
