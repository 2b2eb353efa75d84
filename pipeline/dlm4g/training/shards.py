"""An alignment table of any size is encoded: a method learns from a sample of it, and all cores encode the rest."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from dlm4g import params
from dlm4g.diffusion.vocabulary import UNKNOWN
from dlm4g.errors import Dlm4gError
from dlm4g.graph import Pair
from dlm4g.runtime import tables
from dlm4g.runtime.console import progress
from dlm4g.runtime.files import read_json, write_json
from dlm4g.runtime.parallel import mapped
from dlm4g.training.dataset import Dataset, EncodedUnit


class Encoded(NamedTuple):
    """Units to train on, and a `report` of how many pairs gave them."""

    dataset: Dataset
    report: dict[str, Any]


Encode = Callable[[Sequence[Pair]], Encoded]


def counted(pairs: int, used: int, units: int, left_out: Counter[str]) -> dict[str, Any]:
    """Return the report of an encoding. `left_out` counts the parts of texts that are unfit, by cause."""
    return {"pairs": pairs, "pairs_used": used, "units": units, "parts_left_out": dict(left_out.most_common())}


def nothing(pairs: int) -> Encoded:
    """Return the encoding of pairs that a method has no use for."""
    return Encoded(Dataset.of([]), counted(pairs, 0, 0, Counter()))


def check_usable(report: dict[str, Any]) -> None:
    """Refuse a corpus that gave no unit, with the causes."""
    if not report["units"]:
        causes = ", ".join(f"{count} {cause}" for cause, count in report["parts_left_out"].items())
        raise Dlm4gError(f"no training text can be used. Of their parts, {causes or 'there are none'}")


def unfit(unit: EncodedUnit, settings: params.Encode) -> str:
    """Return why the model cannot train on a unit, or nothing if it can."""
    if len(unit.source) > settings.max_source:
        return "is longer than encode.max_source"
    if not 0 < len(unit.target) <= settings.max_target:
        return "is empty or longer than encode.max_target"
    return "holds a word that the vocabulary lacks" if UNKNOWN in unit.target else ""


def with_the_rest(first: Encoded, done: Collection[int], encode: Encode, alignment: Path, kept: Path) -> Encoded:
    """Add the training pairs whose numbers are not `done`. The result's tensors lie in files under `kept`."""
    shards = tables.shards(alignment, "alignment")
    work = partial(_encode_shard, encode, frozenset(done), kept)
    parts, report = [first.dataset], first.report
    for path in progress(mapped(work, shards), "encoding the rest", total=len(shards), unit="shard"):
        counts = read_json(path.with_suffix(".json"))
        if path.exists():
            parts.append(Dataset.load(path))
        for name in ("pairs", "pairs_used", "units"):
            report[name] += counts[name]
        for cause, count in counts["parts_left_out"].items():
            report["parts_left_out"][cause] = report["parts_left_out"].get(cause, 0) + count
    return Encoded(Dataset.joined(parts, kept), report)


def _encode_shard(encode: Encode, done: Collection[int], kept: Path, shard: Path) -> Path:
    path = kept / f"{shard.stem}.safetensors"
    if not path.with_suffix(".json").exists():
        rows = tables.load(shard, "alignment", split="train").to_pylist()
        dataset, counts = encode([tables.pair(row) for row in rows if row["pair"] not in done])
        if len(dataset):
            dataset.save(path)
        write_json(path.with_suffix(".json"), counts)
    return path
