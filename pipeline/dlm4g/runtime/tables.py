"""Every Parquet table has its schema here, and is read and written a shard at a time.

Arrow stores the tables and yields their rows. Work on whole columns is done in polars, which only `frame` imports, so
that training and sampling do without it.
"""

from __future__ import annotations

import random
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, chain, islice, pairwise, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from dlm4g.errors import Dlm4gError, first_line
from dlm4g.graph import Example, Graph, Pair, Span, Triple
from dlm4g.molecule import restored
from dlm4g.runtime.console import progress
from dlm4g.runtime.files import atomic, atomic_folder, check_version
from dlm4g.runtime.parallel import mapped

if TYPE_CHECKING:
    import polars as pl

VERSION = 1
SHARD_ROWS = 5_000
SAMPLE = 100_000  # what is learned in memory, such as the planner and the lexicon, sees at most this many rows

StoredRow = dict[str, Any]
T = TypeVar("T")

_TEXT, _TEXTS, _INT = pa.string(), pa.list_(pa.string()), pa.int32()
_TRIPLES = pa.list_(pa.struct(dict.fromkeys(Triple._fields, _TEXT)))
_SPANS = pa.list_(pa.struct({"start": _INT, "end": _INT, "element": _TEXT, "kind": _TEXT, "method": _TEXT}))
_PAIR = {"pair": pa.int64(), "id": _TEXT, "split": _TEXT, "triples": _TRIPLES, "text": _TEXT}

SCHEMAS = {
    "corpus": {
        "id": _TEXT,
        "split": _TEXT,
        "category": _TEXT,
        "seen": pa.bool_(),
        "triples": _TRIPLES,
        "texts": _TEXTS,
        "gold": pa.list_(_SPANS),
    },
    "pairs": _PAIR | {"linear": _TEXT},
    "aliases": {"element": _TEXT, "kind": _TEXT, "aliases": _TEXTS},
    "mentions": {"pair": pa.int64(), "mentions": _SPANS},
    "alignment": _PAIR | {"links": _SPANS, "unlinked": _SPANS},
    "edits": {"case": _INT, "kind": _TEXT, "triples": _TRIPLES},
    "outputs": {"id": _TEXT, "text": _TEXT, "spans": _SPANS, "missing": _TEXTS},
}

Columns = dict[str, Any]  # a list or an Arrow array for each name


def shard_path(folder: Path, number: int) -> Path:
    return folder / f"part-{number:05}.parquet"


def save(path: Path, table: str, content: Columns | list[StoredRow]) -> None:
    schema = pa.schema(SCHEMAS[table], metadata={"dlm4g.table": table, "dlm4g.version": str(VERSION)})
    data = pa.Table.from_pylist(content, schema) if isinstance(content, list) else pa.Table.from_pydict(content, schema)
    with atomic(path) as file:
        pq.write_table(data, file)


def write(folder: Path, table: str, rows: Iterable[StoredRow], sizes: Sequence[int] = ()) -> int:
    """Write rows as shards, and return their number. With another table's `sizes`, its shards match that table's."""
    remaining, total = iter(rows), 0
    with atomic_folder(folder) as new:
        for number, length in enumerate(chain(sizes, repeat(SHARD_ROWS))):
            shard = list(islice(remaining, length))
            if not shard and number >= max(1, len(sizes)):  # an empty table still has one shard
                break
            save(shard_path(new, number), table, shard)
            total += len(shard)
    return total


def build(folder: Path, table: str, work: Callable[[T], Columns], items: Sequence[T], kept: Path) -> None:
    """Write a shard for each item, on all cores. One that an earlier run left in `kept` is not redone."""
    todo = [(path, item) for n, item in enumerate(items) if not (path := shard_path(kept / table, n)).exists()]
    done = mapped(partial(_build_shard, table, work), todo)
    for _ in progress(done, table, total=len(items), initial=len(items) - len(todo), unit="shard"):
        pass
    with atomic(folder) as new:
        shutil.move(kept / table, new)


def _build_shard(table: str, work: Callable[[T], Columns], task: tuple[Path, T]) -> None:
    save(task[0], table, work(task[1]))


def is_table(folder: Path) -> bool:
    return shard_path(folder, 0).is_file()


def shards(folder: Path, table: str) -> list[Path]:
    if not is_table(folder):
        raise Dlm4gError(f"{folder}: no {table} table here")
    return sorted(folder.glob("part-*.parquet"))


def _open(path: Path, table: str) -> Any:
    try:
        shard = pq.ParquetFile(path)
    except pa.ArrowInvalid as error:
        raise Dlm4gError(f"{path}: damaged Parquet file ({first_line(error)})") from None
    stamp = {key.decode(): value.decode() for key, value in (shard.schema_arrow.metadata or {}).items()}
    if stamp.get("dlm4g.table") != table:
        raise Dlm4gError(f"{path}: not a dlm4g {table} table")
    check_version(stamp.get("dlm4g.version"), VERSION, path)
    return shard


def load(path: Path, table: str, columns: list[str] | None = None, split: str | None = None) -> pa.Table:
    """Read one shard, or only its rows of one split."""
    data = _open(path, table).read(columns, use_threads=False)
    return data if split is None else data.filter(pc.equal(data["split"], split))


def frame(path: Path, table: str, *names: str) -> pl.DataFrame:
    """Read one shard, or only the named columns of it, as a data frame."""
    import polars as pl

    return pl.DataFrame(load(path, table, list(names) or None))


def columns(data: pl.DataFrame) -> Columns:
    return {column.name: column.to_arrow() for column in data}


def sizes(folder: Path, table: str) -> list[int]:
    return [_open(path, table).metadata.num_rows for path in shards(folder, table)]


def size(folder: Path, table: str) -> int:
    return sum(sizes(folder, table))


def read(folder: Path, table: str, split: str | None = None) -> Iterator[StoredRow]:
    for path in shards(folder, table):
        yield from load(path, table, split=split).to_pylist()


def sample(
    folder: Path, table: str, split: str | None, most: int | None = SAMPLE, seed: int = 0
) -> Iterator[StoredRow]:
    """Yield the rows of a split in their order: all of them, or a seeded draw if there are more than `most`."""
    paths = shards(folder, table)
    starts = [0, *accumulate(len(load(path, table, ["split"], split)) for path in paths)]
    if most is None or starts[-1] <= most:
        yield from read(folder, table, split)
        return
    drawn = np.sort(random.Random(seed).sample(range(starts[-1]), most))
    for path, (start, end) in zip(paths, pairwise(starts), strict=True):
        if len(in_shard := drawn[(start <= drawn) & (drawn < end)]):
            yield from load(path, table, split=split).take(in_shard - start).to_pylist()


def graph(row: StoredRow) -> Graph:
    return restored((Triple(**triple) for triple in row["triples"]), row.get("id", ""))


def graphs(data: pl.DataFrame) -> list[Graph]:
    """Return the graph of every row, without ids. This is several times quicker than `graph` on each row."""
    triples = map(Triple._make, data["triples"].explode().struct.unnest().iter_rows())
    return [restored(islice(triples, length)) for length in data["triples"].list.len()]


def spans(cells: Iterable[StoredRow]) -> tuple[Span, ...]:
    return tuple(Span(**cell) for cell in cells)


def pair(row: StoredRow) -> Pair:
    return Pair(graph(row), row["text"], spans(row["links"]), spans(row["unlinked"]))


def example(row: StoredRow) -> Example:
    gold = tuple(map(spans, row["gold"]))
    return Example(graph(row), tuple(row["texts"]), row["split"], row["category"], row["seen"], gold)


def example_row(example: Example) -> StoredRow:
    return vars(example) | {"id": example.graph.id, "triples": example.graph.triples}


def read_examples(folder: Path, split: str | None = None, most: int | None = None, seed: int = 0) -> Iterator[Example]:
    return map(example, sample(folder, "corpus", split, most, seed))
