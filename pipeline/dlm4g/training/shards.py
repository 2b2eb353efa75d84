"""Encoding an alignment table of any size: learn from a sample of it, then encode the rest on all cores."""

from collections.abc import Collection
from functools import partial
from pathlib import Path

from dlm4g import params
from dlm4g.encoding.source import SourceEncoder
from dlm4g.runtime import tables
from dlm4g.runtime.console import progress
from dlm4g.runtime.files import read_json, write_json
from dlm4g.runtime.parallel import mapped
from dlm4g.training.dataset import Dataset
from dlm4g.training.encode import Encoded, Learned, encode, encode_more


def encode_table(
    alignment: Path, settings: params.Encode, kept: Path, most: int = tables.SAMPLE, start: SourceEncoder | None = None
) -> Encoded:
    """The result's tensors may lie in files under `kept`."""
    drawn = {row["pair"]: tables.pair(row) for row in tables.sample(alignment, "alignment", "train", most)}
    first = encode(list(drawn.values()), settings, start)
    if len(drawn) < most or not len(first.dataset):
        return first
    shards = tables.shards(alignment, "alignment")
    work = partial(_encode_shard, first.learned, frozenset(drawn), kept)
    parts, report = [first.dataset], first.report
    for path in progress(mapped(work, shards), "encoding the rest", total=len(shards), unit="shard"):
        counts = read_json(path.with_suffix(".json"))
        parts += [Dataset.load(path)] if counts["units"] else []
        for name in ("pairs", "pairs_used", "units"):
            report[name] += counts[name]
        for cause, count in counts["parts_left_out"].items():
            report["parts_left_out"][cause] = report["parts_left_out"].get(cause, 0) + count
    return Encoded(Dataset.joined(parts, kept), first.learned, report)


def _encode_shard(learned: Learned, done: Collection[int], kept: Path, shard: Path) -> Path:
    path = kept / f"{shard.stem}.safetensors"
    if not path.with_suffix(".json").exists():
        rows = tables.load(shard, "alignment", split="train").to_pylist()
        dataset, counts = encode_more([tables.pair(row) for row in rows if row["pair"] not in done], learned)
        if dataset:
            dataset.save(path)
        write_json(path.with_suffix(".json"), counts)
    return path
