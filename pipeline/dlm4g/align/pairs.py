"""The pairs table has a row for each training and dev text of the corpus. Test texts are never aligned."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from pathlib import Path

import polars as pl

from dlm4g.graph import Graph
from dlm4g.molecule import WHOLE, Molecule
from dlm4g.runtime import tables
from dlm4g.sources.labels.names import name, relation_name


def write_pairs(corpus: Path, out: Path, kept: Path) -> None:
    shards = tables.shards(corpus, "corpus")
    counts = (len(_aligned(shard)["texts"].explode()) for shard in shards)
    tables.build(out, "pairs", _pairs, list(zip(shards, accumulate(counts, initial=0), strict=False)), kept)


def linearize(graph: Graph) -> str:
    """Write a graph in the paper's form, for people and other models to read. Ours gets the markers as ids."""
    if isinstance(graph, Molecule):
        triples: Iterable[Sequence[str]] = graph.bonds
    else:
        triples = [(name(head), relation_name(relation), name(tail)) for head, relation, tail in graph.triples]
    return " [SEP] ".join(f"[HEAD] {head} [REL] {relation} [TAIL] {tail}" for head, relation, tail in triples)


def first_of_each_domain(shard: Path) -> dict[bool, str]:
    """Return the id of a shard's first molecule under True, and of its first knowledge graph under False."""
    is_molecule = pl.col("triples").list.first().struct.field("head") == WHOLE
    domains = tables.frame(shard, "corpus", "id", "triples").group_by(is_molecule, maintain_order=True)
    return dict(domains.agg(pl.first("id")).iter_rows())


def _aligned(shard: Path, *columns: str) -> pl.DataFrame:
    data = tables.frame(shard, "corpus", "split", "texts", *columns)
    return data.filter(pl.col("split") != "test", pl.col("texts").list.len() > 0)


def _pairs(task: tuple[Path, int]) -> tables.Columns:
    shard, first = task
    data = _aligned(shard, "id", "triples")
    data = data.with_columns(linear=pl.Series(map(linearize, tables.graphs(data)), dtype=pl.String))
    return tables.columns(data.explode("texts").rename({"texts": "text"}).with_row_index("pair", first))
