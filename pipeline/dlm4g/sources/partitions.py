"""Parquet files in folders such as `city=Ardel` are the parts of one table, and their paths hold some of its cells."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import PurePosixPath
from typing import IO, Any
from urllib.parse import unquote

from dlm4g.errors import Dlm4gError, first_line
from dlm4g.runtime.console import note
from dlm4g.sources.tables.frames import MAX_ROW_GROUP

MISSING = "__HIVE_DEFAULT_PARTITION__"


def tables(files: Iterable[PurePosixPath]) -> dict[PurePosixPath, list[PurePosixPath]]:
    """Return the folder of each partitioned table, with its files."""
    found = defaultdict[PurePosixPath, list[PurePosixPath]](list)
    for file in files:
        depths = [depth for depth, folder in enumerate(file.parts[:-1]) if "=" in folder[1:]]
        if depths and file.suffix.lower() == ".parquet":
            found[PurePosixPath(*file.parts[: depths[0]])].append(file)
    return dict(found)


def join(files: Sequence[PurePosixPath], opened: Callable[[str], IO[bytes]], joined: IO[bytes], name: str) -> None:
    """Write the parts into one Parquet file, a few rows at a time. A column that a part lacks is empty there."""
    import pyarrow as pa
    from pyarrow import parquet

    cells = _cells(files)
    try:
        schemas = []
        for file in files:
            with opened(str(file)) as content:
                schemas.append(parquet.read_schema(content))
        schema = _without_ranges(pa.unify_schemas(schemas, promote_options="permissive"), name)
        for column in pa.Table.from_pylist(list(cells.values())).schema:
            schema = schema if column.name in schema.names else schema.append(column)
        with parquet.ParquetWriter(joined, schema) as writer:
            for file in files:
                with opened(str(file)) as content:
                    _copy(parquet.ParquetFile(content), cells[file], writer, f"{name}/{file}")
    except (pa.ArrowException, OSError, ValueError) as error:
        raise Dlm4gError(f"{name}: its Parquet files are damaged, or not one table ({first_line(error)})") from None
    joined.seek(0)


def _without_ranges(schema: Any, name: str) -> Any:
    """Forget an index that pandas stored as a range, since the rows are no longer in the order that it counts."""
    if not (stored := schema.pandas_metadata):
        return schema
    indexes = stored.get("index_columns", [])
    for index in indexes:
        if isinstance(index, dict) and index.get("name"):
            note(f"{name}: passed over the index {index['name']}, since the parts do not say which row had which")
    stored["index_columns"] = [index for index in indexes if isinstance(index, str)]
    return schema.with_metadata({"pandas": json.dumps(stored)})


def _cells(files: Sequence[PurePosixPath]) -> dict[PurePosixPath, dict[str, Any]]:
    """Return the cells that each file's path gives. A column is of numbers if all its cells are written as such."""
    given = {file: _path_cells(file) for file in files}
    cells: dict[PurePosixPath, dict[str, Any]] = {file: {} for file in files}
    for column in dict.fromkeys(column for path in given.values() for column in path):
        texts = {file: path[column] for file, path in given.items() if path.get(column, MISSING) != MISSING}
        are_numbers = all(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", text) for text in texts.values())
        for file in files:
            cells[file][column] = int(texts[file]) if are_numbers and file in texts else texts.get(file)
    return cells


def _path_cells(file: PurePosixPath) -> dict[str, str]:
    pairs = (folder.split("=", 1) for folder in file.parts[:-1] if "=" in folder)
    return {unquote(column): unquote(cell) for column, cell in pairs}


def _copy(part: Any, cells: Mapping[str, Any], writer: Any, name: str) -> None:
    import pyarrow as pa

    if any(part.metadata.row_group(n).total_byte_size > MAX_ROW_GROUP for n in range(part.num_row_groups)):
        raise Dlm4gError(f"{name} has too large a row group; the limit is {MAX_ROW_GROUP // 10**6:,} MB unpacked")
    for batch in part.iter_batches(10_000, use_threads=False):
        own = dict(zip(batch.schema.names, batch.columns, strict=True))
        columns = [own[c.name] if c.name in own else pa.repeat(cells.get(c.name), len(batch)) for c in writer.schema]
        writer.write_table(pa.table(columns, names=writer.schema.names).cast(writer.schema))
