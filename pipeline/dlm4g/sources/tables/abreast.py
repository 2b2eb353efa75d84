"""Two tables may stand side by side, with an empty column between them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby

from dlm4g.sources.tables import headers, naming, nouns
from dlm4g.sources.tables.table import KEYS, TableRow, by_column, names, width


def spans(top: Sequence[TableRow], hidden: Collection[int] = ()) -> list[slice]:
    """Return the columns of each table. A `hidden` column is empty too, but leaves no gap that the user sees."""
    if top[0].place == KEYS or headers.header_at(top, "") is not None:
        return [slice(None)]
    top = top[next((n for n, row in enumerate(top) if sum(map(bool, names(row))) > 2), 0) :]
    header = names(top[0])
    columns = by_column(top, max(map(width, top)))
    visible = [n for n in range(len(columns)) if n not in hidden]
    runs = [list(run) for is_filled, run in groupby(visible, lambda n: bool(columns[n])) if is_filled]
    starts = [0]
    for run in runs[1:]:
        left, right = header[starts[-1] : run[0]], header[run[0] : run[-1] + 1]
        if sum(map(bool, left)) < 2 or len(right) < 2 or not right[0]:
            continue
        repeats = right[0] == next(filter(None, left))
        names_rows = naming.is_heading(right[0]) and nouns.label(right[0]).sort != "place"
        if repeats or names_rows:
            starts.append(run[0])
    return [slice(start, end) for start, end in zip(starts, [*starts[1:], None], strict=True)]


def cut(rows: Iterable[TableRow], span: slice) -> Iterator[TableRow]:
    """Yield one table's part of each row."""
    return (TableRow(place, cells[span]) for place, cells in rows)
