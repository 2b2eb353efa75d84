"""The pairs table has a row for each training and dev text of the corpus. Test texts are never aligned."""

from itertools import accumulate
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dlm4g.graph import MOLECULE
from dlm4g.labels.linearize import linearize
from dlm4g.runtime import tables


def write_pairs(corpus: Path, out: Path, kept: Path) -> None:
    shards = tables.shards(corpus, "corpus")
    counts = (len(pc.list_flatten(_aligned(shard, "texts")["texts"])) for shard in shards)
    tables.build(out, "pairs", _pairs, list(zip(shards, accumulate(counts, initial=0), strict=False)), kept)


def first_of_each_domain(shard: Path) -> dict[bool, str]:
    """Return the id of a shard's first molecule under True, and of its first knowledge graph under False."""
    data = tables.load(shard, "corpus", ["id", "triples"])
    molecules = pc.equal(pc.struct_field(pc.list_element(data["triples"], 0), "head"), MOLECULE)
    domains = pc.unique(molecules).to_pylist()
    return {domain: data["id"][pc.index(molecules, domain).as_py()].as_py() for domain in domains}


def _aligned(shard: Path, *columns: str) -> pa.Table:
    data = tables.load(shard, "corpus", ["split", *columns])
    return data.filter(pc.not_equal(data["split"], "test")).combine_chunks()


def _pairs(task: tuple[Path, int]) -> tables.Columns:
    shard, first = task
    data = _aligned(shard, "id", "triples", "texts")
    linear = pa.array(map(linearize, tables.graphs(data)), pa.string())
    rows = data.drop_columns("texts").append_column("linear", linear).take(pc.list_parent_indices(data["texts"]))
    return tables.columns(rows) | {"pair": first + np.arange(len(rows)), "text": pc.list_flatten(data["texts"])}
