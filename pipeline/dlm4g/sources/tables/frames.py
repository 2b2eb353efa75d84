"""Parquet files and the data frames of pandas, polars and Arrow are tables whose cells have types."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from types import MappingProxyType
from typing import IO, Any

from dlm4g.errors import Dlm4gError, first_line
from dlm4g.sources.cells import label
from dlm4g.sources.choice import NO_CHOICE, Choice
from dlm4g.sources.columns import has_graph, roles
from dlm4g.sources.found import Found
from dlm4g.sources.tables import rows
from dlm4g.sources.tables.table import KEYS, TableRow

MAX_ROW_GROUP = 1_000_000_000  # bytes, unpacked


def parquet(
    file: IO[bytes], name: str, choice: Choice = NO_CHOICE, constants: Mapping[str, str] = MappingProxyType({})
) -> Found:
    """Read a Parquet file, a few rows at a time. `constants` are the columns that a partition's path supplies."""
    from pyarrow import ArrowException
    from pyarrow.parquet import ParquetFile

    try:
        table = ParquetFile(file)
        if any(table.metadata.row_group(n).total_byte_size > MAX_ROW_GROUP for n in range(table.num_row_groups)):
            raise Dlm4gError(f"{name} has too large a row group; the limit is {MAX_ROW_GROUP // 10**6:,} MB unpacked")
        body = chain.from_iterable(map(_arrow_rows, table.iter_batches(256, use_threads=False)))
        header = ["" if column.startswith("__index_level_") else column for column in table.schema_arrow.names]
        added = {column: value for column, value in constants.items() if column not in header}
        yield from _graphs([*header, *added], ((*cells, *added.values()) for cells in body), name, choice)
    except (ArrowException, OSError) as error:
        raise Dlm4gError(f"{name}: not a Parquet file, or a damaged one ({first_line(error)})") from None


def frame(table: Any, choice: Choice) -> Found:
    """Read a data frame as a CSV file with its rows would be. An index that holds names or has one is a column."""
    if hasattr(table, "column_names"):
        return _graphs(table.column_names, _arrow_rows(table), "the data frame", choice)
    if hasattr(table, "iloc"):
        meaningful = any(table.index.names) or table.index.dtype.kind not in "iu"
        if meaningful and (choice.given or not has_graph(roles(table.columns))):
            table = table.reset_index(drop=set(table.index.names) <= set(table.columns))
        columns = [table.iloc[:, number] for number in range(table.shape[1])]
    else:
        columns = [table[name] for name in table.columns]
    cells = [c.to_numpy() if str(c.dtype).lower() in ("float32", "float16") else c.to_list() for c in columns]
    return _graphs(table.columns, zip(*cells, strict=True), "the data frame", choice)


def _graphs(header: Iterable[Any], body: Iterable[Any], name: str, choice: Choice) -> Found:
    found = (TableRow(f"row {number}", label(cells)) for number, cells in enumerate(body, 1))
    return rows.graphs(chain([TableRow(KEYS, list(map(str, header)))], found), name, choice)


def _arrow_rows(batch: Any) -> Iterator[tuple[Any, ...]]:
    """Yield a batch's rows. A 32-bit float goes through text, so that 1.65 does not become 1.649999976."""
    import pyarrow as pa

    def retyped(kind: Any, narrow_floats: Any) -> Any:
        if pa.types.is_list(kind) or pa.types.is_large_list(kind):
            inner = retyped(kind.value_type, narrow_floats)
            return kind if inner == kind.value_type else pa.large_list(inner)
        if pa.types.is_struct(kind):
            return pa.struct([field.with_type(retyped(field.type, narrow_floats)) for field in kind])
        return narrow_floats if pa.types.is_float32(kind) else kind

    columns = (c.cast(retyped(c.type, pa.string())).cast(retyped(c.type, pa.float64())) for c in batch.columns)
    return zip(*(column.to_pylist() for column in columns), strict=True)
