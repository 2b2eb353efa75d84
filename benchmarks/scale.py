"""Time and memory of the data stages on distinct synthetic pairs, with detection off, at several sizes."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import Annotated, NamedTuple

import psutil
import typer

from dlm4g import params
from dlm4g.params import presets
from dlm4g.runtime import tables
from dlm4g.runtime.console import guarded, progress
from dlm4g.runtime.parallel import mapped
from dlm4g.sources.corpora import starter

ROOT = Path(__file__).resolve().parents[1]
ALIGNMENT = ("linearize", "aliases", "link")
STAGES = ("ingest", "linearize", "aliases", "detector", "detect", "link")


class Cost(NamedTuple):
    seconds: float
    memory: int  # the largest sum of resident memory over a stage and its workers


def drawn(seed: int) -> list[str]:
    """A graph with one text on each line, as in the large corpora. None is a test graph, which is never aligned."""
    examples = starter.draw(ROOT / "data/phrasebook.yaml", 20_000, seed)
    rows = ({"triples": e.graph.triples, "text": text, "split": "train"} for e in examples for text in e.texts)
    return list(map(json.dumps, rows))


def write_corpora(folder: Path, sizes: list[int]) -> None:
    lines: dict[str, None] = {}
    for line in progress(chain.from_iterable(mapped(drawn, count())), "drawing", total=max(sizes)):
        lines[line] = None
        if len(lines) == max(sizes):
            break
    for size in sizes:
        with (folder / f"{size}.jsonl").open("w") as file:
            file.writelines(f"{line}\n" for line, _ in zip(lines, range(size), strict=False))
            for split in ("dev", "test"):  # or they would be drawn from the pairs
                print(json.dumps({"triples": [["a", "is", split]], "text": "a", "split": split}), file=file)


def run(stage: str, folder: Path) -> Cost:
    command = params.read_yaml(ROOT / "dvc.yaml")["stages"][stage]["cmd"].split()
    began, memory = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, *command[1:]], cwd=folder, env=os.environ | {"PYTHONPATH": str(ROOT)})
    while process.poll() is None:
        with suppress(psutil.Error):
            memory = max(memory, sum(own.memory_info().rss for own in [process, *process.children(recursive=True)]))
        time.sleep(0.2)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(time.perf_counter() - began, memory)


def measure(folder: Path, data: Path, stages: tuple[str, ...]) -> float:
    """Print each stage's cost, and return the seconds of the alignment's three."""
    shutil.copy(ROOT / "params.yaml", folder)
    shutil.rmtree(folder / "out", ignore_errors=True)
    presets.use(folder / "params.yaml", "webnlg", ["data.name=own", f"data.path={data}", "detector.model=none"])
    costs = {stage: run(stage, folder) for stage in stages}
    pairs, total = tables.size(folder / "out/pairs", "pairs"), sum(costs[stage].seconds for stage in ALIGNMENT)
    print(f"{pairs:,} pairs")
    for stage, cost in costs.items():
        print(f"  {stage:10}{cost.seconds:8.1f} s{cost.memory / 1e9:7.2f} GB")
    print(f"  {', '.join(ALIGNMENT)} together: {total:.1f} s, {pairs / total:,.0f} pairs a second", flush=True)
    return total


def main(
    sizes: Annotated[list[int] | None, typer.Argument(help="[default: 100000 1000000]")] = None,
    encode: Annotated[bool, typer.Option("--encode", help="Time that stage too.")] = False,
) -> None:
    sizes = sorted(sizes or [100_000, 1_000_000])
    with tempfile.TemporaryDirectory() as name:
        folder, stages = Path(name), (*STAGES, *["encode"] * encode)
        shutil.copytree(ROOT / "data", folder / "data", ignore=shutil.ignore_patterns("downloads"))
        write_corpora(folder, sizes)
        times = [measure(folder, folder / f"{size}.jsonl", stages) for size in sizes]
    print(f"{sizes[-1] / sizes[0]:g} times the data took {times[-1] / times[0]:.1f} times as long.")


if __name__ == "__main__":
    guarded(lambda: typer.run(main))
