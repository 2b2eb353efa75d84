"""Parquet files and the data frames of pandas, polars and Arrow are tables whose cells have types."""

from ast import literal_eval
from collections.abc import Iterable, Iterator
from datetime import timedelta
from itertools import chain
from typing import IO, Any

from dlm4g.errors import Dlm4gError, first_line
from dlm4g.sources.cells import label
from dlm4g.sources.choice import NO_CHOICE, Choice
from dlm4g.sources.columns import has_graph, roles
from dlm4g.sources.found import Found
from dlm4g.sources.tables import rows, stretches
from dlm4g.sources.tables.table import KEYS, TableRow

MAX_ROW_GROUP = 1_000_000_000  # bytes, unpacked
BATCH = 256  # rows
FRAME = "the data frame"

Table = tuple[list[str], Iterator[tuple[Any, ...]]]  # a header and the rows


def parquet(file: IO[bytes], name: str, choice: Choice = NO_CHOICE) -> Found:
    """Read a Parquet file, a few rows at a time."""
    from pyarrow import ArrowException
    from pyarrow.parquet import ParquetFile

    try:
        table = ParquetFile(file)
        if any(table.metadata.row_group(n).total_byte_size > MAX_ROW_GROUP for n in range(table.num_row_groups)):
            raise Dlm4gError(f"{name} has too large a row group; the limit is {MAX_ROW_GROUP // 10**6:,} MB unpacked")
        batches = table.iter_batches(BATCH, use_threads=False)
        yield from _graphs(*_of_arrow(table.schema_arrow, batches, table.metadata.num_rows), name, choice)
    except (ArrowException, OSError) as error:
        raise Dlm4gError(f"{name}: not a Parquet file, or a damaged one ({first_line(error)})") from None


def frame(table: Any, choice: Choice) -> Found:
    """Read a data frame as a CSV file with its rows would be. An index that holds names or has one is a column."""
    if hasattr(table, "column_names"):
        batches = (table.slice(first, BATCH) for first in range(0, table.num_rows, BATCH))
        return _graphs(*_of_arrow(table.schema, batches, table.num_rows), FRAME, choice)
    if hasattr(table, "iloc"):
        columns = _index(table, choice) + [(name, table.iloc[:, at]) for at, name in enumerate(table.columns)]
    else:
        columns = [(name, table[name]) for name in table.columns]
    cells = (map(_plain, _listed(column)) for _, column in columns)
    return _graphs([_heading(name) for name, _ in columns], zip(*cells, strict=True), FRAME, choice)


def _graphs(header: list[str], body: Iterable[Any], name: str, choice: Choice) -> Found:
    found = (TableRow(f"row {number}", list(map(_label, cells))) for number, cells in enumerate(body, 1))
    return rows.graphs(chain([TableRow(KEYS, header)], found), name, choice)


def _label(cell: Any) -> Any:
    return cell if isinstance(cell, Dlm4gError) else label(cell)


def _index(table: Any, choice: Choice) -> list[tuple[Any, Any]]:
    """Return the levels of a pandas frame's index that say something of its rows."""
    needs_names = choice.given or not has_graph(roles(table.columns))
    levels = map(table.index.get_level_values, range(table.index.nlevels))
    return [
        (level.name or "index", level)
        for level in levels
        if (level.name not in table.columns if level.name else needs_names and level.dtype.kind not in "iu")
    ]


def _heading(name: Any) -> str:
    """Name a column. One with a name on each of several levels, as after a pivot, gets them all."""
    parts = name if isinstance(name, tuple) else [name]
    return " ".join(filter(None, (str(label(_plain(part))) for part in parts)))


def _listed(column: Any) -> Any:
    """A narrow float stays one of NumPy's, since 1.65 would become 1.649999976 as one of Python's."""
    return column.to_numpy() if str(column.dtype).lower() in ("float32", "float16") else column.to_list()


def _plain(value: Any) -> Any:
    """Write a frame's periods, durations and intervals as those of a Parquet file are written."""
    if isinstance(value, list):
        return list(map(_plain, value))
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, timedelta):
        return stretches.duration(value // timedelta(microseconds=1) * 1000 + getattr(value, "nanoseconds", 0))
    if type(value).__name__ == "Period":
        return stretches.period(value.ordinal, value.freqstr)
    if type(value).__name__ == "Interval":
        return stretches.interval(_plain(value.left), _plain(value.right), value.closed)
    return value


def _of_arrow(schema: Any, batches: Iterable[Any], length: int) -> Table:
    """An index that pandas stored comes first. One that only counts the rows is stored as a range, not a column."""
    import pyarrow as pa

    from dlm4g.sources.tables import arrow

    stored = schema.pandas_metadata or {}
    index = stored.get("index_columns", [])
    places = sorted(range(len(schema)), key=lambda at: schema.names[at] not in index)
    unnamed = [at for at in places if schema.names[at].startswith("__index_level_")]
    places = [at for at in places if at not in unnamed or not pa.types.is_integer(schema.field(at).type)]
    header = ["" if at in unnamed else schema.names[at] for at in places]
    if len(stored.get("column_indexes", [])) > 1:
        header = [_heading(_levels(name)) for name in header]
    columns = ([arrow.values(batch.column(at), schema.field(at)) for at in places] for batch in batches)
    body = chain.from_iterable(zip(*batch, strict=True) for batch in columns)
    for level in index:
        if isinstance(level, dict) and level["name"] and level["name"] not in header:
            counted = range(level["start"], level["stop"], level["step"])
            if len(counted) == length:  # each part of a partitioned table holds the range of the whole
                return [str(level["name"]), *header], ((n, *cells) for n, cells in zip(counted, body, strict=True))
    return header, body


def _levels(name: str) -> Any:
    """Undo how pandas stores a name with several levels: as `('revenue', '2023')`."""
    try:
        return literal_eval(name) if name.startswith("(") else name
    except (ValueError, SyntaxError):
        return name
