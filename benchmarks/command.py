"""What `dlm4g generate` costs: starting, refusing, and streaming many graphs. The peer is importing PyTorch."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Annotated

import typer

from dlm4g.runtime.console import guarded
from dlm4g.runtime.files import MAX_BYTES, write_lines
from dlm4g.sources.corpora import starter

ROOT = Path(__file__).resolve().parents[1]
DLM4G = Path(sys.executable).with_name("dlm4g")


def cost(*command: object, status: int = 0) -> tuple[float, float]:
    """Seconds, and the peak of resident memory in MB."""
    began = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, ended, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(ended) != status:
        raise subprocess.CalledProcessError(ended, process.args)
    return time.perf_counter() - began, usage.ru_maxrss / 1e3


def quick(folder: Path) -> None:
    write_lines(folder / "one.csv", ["head,relation,tail", "Oslo,country,Norway", "Oslo,leader,Anne Lindboe"])
    write_lines(folder / "graph.csv", ["head,relation,tail", *(f"a,b,{n}" for n in range(200_000))])
    write_lines(folder / "label.csv", ["head,relation,tail", f"a,b,{'c' * 100_000}"])
    with (folder / "file.xlsx").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    peer = median(cost(sys.executable, "-c", "import torch")[0] for _ in range(3))
    runs = {"--help": (["--help"], 0), "one graph": (["generate", f"{folder}/one.csv", "--model=shipped"], 0)}
    too_large = (folder / name for name in ("graph.csv", "label.csv", "file.xlsx"))
    runs |= {f"too large a {path.stem}": (["generate", str(path)], 2) for path in too_large}
    for name, (arguments, status) in runs.items():
        seconds = median(cost(DLM4G, *arguments, status=status)[0] for _ in range(3))
        print(f"{name:20}{seconds:6.2f} s, {seconds / peer:.2f} times as long as importing PyTorch", flush=True)


def main(sizes: Annotated[list[int] | None, typer.Argument(help="[default: 10000 100000]")] = None) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        quick(folder)
        for size in sizes or [10_000, 100_000]:
            drawn = (starter.draw(ROOT / "data/phrasebook.yaml", 1000, seed) for seed in range(size // 1000))
            write_lines(folder / "many.jsonl", (json.dumps({"triples": e.graph.triples}) for own in drawn for e in own))
            seconds, memory = cost(DLM4G, "generate", folder / "many.jsonl", "--model=shipped")
            print(f"{size:,} synthetic graphs: {seconds:.0f} s, {memory:.0f} MB", flush=True)


if __name__ == "__main__":
    guarded(lambda: typer.run(main))
