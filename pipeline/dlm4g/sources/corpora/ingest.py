"""Ingesting parses a corpus on all cores, draws the splits that it lacks, and writes the corpus table."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Example, Graph
from dlm4g.runtime import tables
from dlm4g.runtime.console import note, progress
from dlm4g.runtime.files import read_json, write_json
from dlm4g.runtime.parallel import mapped
from dlm4g.sources.corpora.catalogue import Source
from dlm4g.sources.corpora.published import mended
from dlm4g.sources.opening import Record
from dlm4g.sources.read import unclear_dates, warn_of_dates
from dlm4g.sources.splits import Known, lot

TOO_LARGE = "the graph has more than data.max_triples"
NO_FACT = "the row has no fact"
Borders = dict[str, int]  # a training graph moves to the first split whose border its lot does not exceed


def ingest(
    source: Source, seed: int, out: Path, kept: Path, held_out: Collection[str] = (), max_triples: int = 0
) -> dict[str, Any]:
    """Write the table, and report its graphs by split and the rows that were left out, by cause.

    The training graphs of the `held_out` categories go to the dev split, where they are unseen. With `max_triples`,
    larger graphs are left out.
    """
    chunks = enumerate(iter(lambda: list(islice(source.records, tables.SHARD_ROWS)), []))
    parse = partial(_parse, source.skip_invalid, source.mend, max_triples, seed, kept)
    shards = list(progress(mapped(parse, chunks), "reading", unit="shard"))
    summaries = [read_json(shard.with_suffix(".json")) for shard in shards]
    left_out = _by_cause([fault for summary in summaries for fault in summary["faults"]])
    if not (given := {split for summary in summaries for split in summary["splits"]}):
        causes = "".join(f"; {found['rows']} times {found['first']}" for found in left_out.values())
        raise Dlm4gError(f"{source.path}: no graph found{causes}")
    if "" in given and len(given) > 1:
        unlabelled = (row["id"] for row in tables.read(kept, "corpus", ""))
        raise Dlm4gError(f"graph {next(unlabelled)} has no split, but others do; give all of them one, or none")
    warn_of_dates(source.path, [date for summary in summaries for date in summary["unclear"]])
    borders = _borders(shards, [split for split in ("dev", "test") if split not in given])
    groups = pl.concat(_groups(_placed(shard, borders, held_out, "split", "category", "triples")) for shard in shards)
    if absent := sorted(set(held_out).difference(groups["category"])):
        there = ", ".join(sorted(filter(None, set(groups["category"])))) or "none"
        raise Dlm4gError(f"data.held_out names {absent[0]}, but the data's categories are: {there}")
    if (training := groups.filter(split="train")).is_empty():
        raise Dlm4gError("data.held_out leaves no training graph")
    known = Known(set(training["category"]), set(training["relations"].explode().unique()))
    tables.build(out, "corpus", partial(_finish, borders, held_out, known), shards, kept)
    graphs = groups.group_by("split").agg(pl.sum("graphs")).sort("graphs", "split", descending=True)
    return {"graphs": dict(graphs.iter_rows()), "rows_left_out": left_out}


def one_split(source: Source, split: str) -> list[Example]:
    """Read the graphs of one split of a data set, or all of them if it has no splits."""
    examples, faults = [], []
    for record in source.records:
        if record.split not in ("", split):
            continue
        try:
            example = _mended(record.example()) if source.mend else record.example()
            if not (example.graph.triples and example.texts):
                raise Dlm4gError("the row lacks a fact or a text")
        except Dlm4gError as error:
            faults.append(f"{record.place}: {error}")
            continue
        if example.split in ("", split):
            examples.append(replace(example, split=split))
    if faults and not source.skip_invalid:
        raise Dlm4gError(faults[0])
    if faults:
        note(f"warning: {len(faults)} rows are left out of the scores, such as {faults[0]}")
    if not examples:
        raise Dlm4gError(f"{source.path} has no {split} graph; see cases.split")
    return examples


def _parse(
    skip_invalid: bool, mend: bool, max_triples: int, seed: int, kept: Path, chunk: tuple[int, list[Record]]
) -> Path:
    """Parse a chunk of records into a shard, and return the shard's path.

    Beside the shard go its graphs' lots and a summary of its splits and faults, which the whole corpus needs.
    """
    shard, examples, faults = tables.shard_path(kept, chunk[0]), [], []
    if shard.with_suffix(".json").exists():
        return shard
    for record in chunk[1]:
        try:
            example = _mended(record.example()) if mend else record.example()
            if not example.graph.triples:
                faults.append((NO_FACT, f"{record.place}: {NO_FACT}"))
                continue
            if not example.texts:
                raise Dlm4gError("the graph has no text; a corpus needs one for each")
            if 0 < max_triples < len(example.graph.triples):
                faults.append((TOO_LARGE, f"{record.place}: {TOO_LARGE}"))
            else:
                examples.append(example)
        except Dlm4gError as error:
            if not skip_invalid:
                raise Dlm4gError(f"{record.place}: {error}. With data.skip_invalid, such rows are left out") from None
            faults.append((error.cause, f"{record.place}: {error}"))
    tables.save(shard, "corpus", list(map(tables.example_row, examples)))
    np.save(shard.with_suffix(".npy"), np.array([lot(example.graph, seed) for example in examples], np.int64))
    splits = sorted({example.split for example in examples})
    write_json(shard.with_suffix(".json"), {"splits": splits, "faults": faults, "unclear": unclear_dates(examples)})
    return shard


def _mended(example: Example) -> Example:
    graph = Graph.of([list(map(mended, triple)) for triple in example.graph.triples], example.graph.id)
    return replace(example, graph=graph, texts=tuple(map(mended, example.texts)))


def _by_cause(faults: list[list[str]]) -> dict[str, Any]:
    """Return the number of rows that each cause left out, with its first message."""
    causes = pl.DataFrame(faults, ["cause", "first"], orient="row").group_by("cause", maintain_order=True)
    return causes.agg(rows=pl.len(), first=pl.first("first")).rows_by_key("cause", named=True, unique=True)


def _borders(shards: Sequence[Path], lacking: Sequence[str]) -> Borders:
    """Return the highest lot of each lacking split, so that each takes a tenth of the distinct training graphs."""
    training = (_placed(shard, {}, (), "split", "category").filter(split="train") for shard in shards)
    lots = pl.concat(data["lot"] for data in training).unique().sort()
    if len(lots) <= len(lacking):
        raise Dlm4gError(f"the data has {len(lots)} distinct training graphs; it needs {len(lacking) + 1} or more")
    tenth = max(1, round(len(lots) / 10))
    for split in lacking:
        note(f"The data has no {split} split: drew {tenth} of its {len(lots)} distinct training graphs for it.")
    return {split: lots[tenth * number - 1] for number, split in enumerate(lacking, 1)}


def _placed(shard: Path, borders: Borders, held_out: Collection[str], *columns: str) -> pl.DataFrame:
    """Read a shard with each graph's lot, and with its final split, after drawing splits and holding out categories."""
    rules = [pl.when(~pl.col("split").is_in(["", "train"])).then("split")]
    rules += [pl.when(pl.col("lot") <= border).then(pl.lit(split)) for split, border in borders.items()]
    rules += [pl.when(pl.col("category") == category).then(pl.lit("dev")) for category in held_out]
    data = tables.frame(shard, "corpus", *columns).with_columns(lot=np.load(shard.with_suffix(".npy")))
    return data.with_columns(split=pl.coalesce(*rules, pl.lit("train")))


def _groups(data: pl.DataFrame) -> pl.DataFrame:
    """Count the graphs of each split and category, and list their relations."""
    relations = pl.col("triples").explode().struct.field("relation").unique()
    return data.group_by("split", "category").agg(graphs=pl.len(), relations=relations)


def _finish(borders: Borders, held_out: Collection[str], known: Known, shard: Path) -> tables.Columns:
    data = _placed(shard, borders, held_out)
    return tables.columns(data) | {"seen": list(map(known.covers, data["category"], tables.graphs(data)))}
