"""Every Parquet table: its schema, and atomic, sharded writing and streamed reading."""

from collections.abc import Iterable, Iterator
from itertools import count, islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from dlm4g.errors import Dlm4gError, first_line
from dlm4g.files import atomic_folder, check_version
from dlm4g.graph import Example, Graph, Pair, Span, Triple

VERSION = 1
SHARD_ROWS = 50_000

Row = dict[str, Any]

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


def write(folder: Path, table: str, rows: Iterable[Row]) -> int:
    """Write rows as shards of a table, and return their number."""
    schema = pa.schema(SCHEMAS[table], metadata={"dlm4g.table": table, "dlm4g.version": str(VERSION)})
    remaining, total = iter(rows), 0
    with atomic_folder(folder) as partial:
        for number in count():
            shard = list(islice(remaining, SHARD_ROWS))
            if number and not shard:
                break
            pq.write_table(pa.Table.from_pylist(shard, schema), partial / f"part-{number:05}.parquet")
            total += len(shard)
    return total


def is_table(folder: Path) -> bool:
    return (folder / "part-00000.parquet").is_file()


def _shards(folder: Path, table: str) -> Iterator[Any]:
    if not is_table(folder):
        raise Dlm4gError(f"{folder}: no {table} table here")
    for path in sorted(folder.glob("part-*.parquet")):
        try:
            shard = pq.ParquetFile(path)
        except pa.ArrowInvalid as error:
            raise Dlm4gError(f"{path}: damaged Parquet file ({first_line(error)})") from None
        stamp = {key.decode(): value.decode() for key, value in (shard.schema_arrow.metadata or {}).items()}
        if stamp.get("dlm4g.table") != table:
            raise Dlm4gError(f"{path}: not a dlm4g {table} table")
        check_version(stamp.get("dlm4g.version"), VERSION, path)
        yield shard


def size(folder: Path, table: str) -> int:
    return sum(shard.metadata.num_rows for shard in _shards(folder, table))


def read(folder: Path, table: str) -> Iterator[Row]:
    for shard in _shards(folder, table):
        for batch in shard.iter_batches(batch_size=4096):
            yield from batch.to_pylist()


def graph(row: Row) -> Graph:
    return Graph(tuple(Triple(**triple) for triple in row["triples"]), row.get("id", ""))


def spans(cells: Iterable[Row]) -> tuple[Span, ...]:
    return tuple(Span(**cell) for cell in cells)


def read_pairs(folder: Path, split: str) -> Iterator[Pair]:
    for row in read(folder, "alignment"):
        if row["split"] == split:
            yield Pair(graph(row), row["text"], spans(row["links"]), spans(row["unlinked"]))


def read_texts(folder: Path) -> list[str]:
    return [row["text"] for row in read(folder, "outputs")]


def write_examples(folder: Path, examples: Iterable[Example]) -> int:
    return write(folder, "corpus", (vars(e) | {"id": e.graph.id, "triples": e.graph.triples} for e in examples))


def read_examples(folder: Path, split: str | None = None) -> Iterator[Example]:
    for row in read(folder, "corpus"):
        if split in (None, row["split"]):
            gold = tuple(map(spans, row["gold"]))
            yield Example(graph(row), tuple(row["texts"]), row["split"], row["category"], row["seen"], gold)
