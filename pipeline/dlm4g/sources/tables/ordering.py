"""A date that goes into a relation's note leaves its column, so it is first read in that column's order."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator

from dlm4g.sources.tables.table import TableRow, cell_at, replayable
from dlm4g.sources.values import dates, inference


def dates_settled(body: Iterable[TableRow], columns: Collection[int]) -> Iterator[TableRow]:
    """Yield the rows with the dates in these columns, such as 04/02/2017, spelled so that they have one reading."""
    if not columns:
        yield from body
        return
    with replayable(body) as rows:
        yield from replayed(rows, columns)


def replayed(rows: Callable[[], Iterator[TableRow]], columns: Collection[int]) -> Iterator[TableRow]:
    """Do as `dates_settled` does, for rows that can be read twice."""
    shown = Counter(trait for row in rows() for n in columns for trait in dates.traits(str(cell_at(row.cells, n))))
    pattern = inference.date_pattern(shown)
    if not shown["unclear"] or pattern in (dates.ISO, dates.COMPACT):
        yield from rows()
        return
    for place, cells in rows():
        yield TableRow(place, [_settled(cell, pattern) if n in columns else cell for n, cell in enumerate(cells)])


def _settled(cell: object, pattern: str) -> object:
    return dates.settled(cell.strip(), pattern) if isinstance(cell, str) else cell
