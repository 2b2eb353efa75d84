"""This measures how far `schedule.seed` moves the learned schedule, beside that schedule's distance from `sqrt`."""

import time
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import Annotated

import numpy as np
import typer
from torch import Tensor

from dlm4g import params
from dlm4g.diffusion.shape import Shape
from dlm4g.params import presets
from dlm4g.runtime.console import guarded
from dlm4g.training.checkpoint import restore
from dlm4g.training.dataset import Dataset
from dlm4g.training.difficulty import next_schedule


def distances(pairs: list[tuple[Tensor, Tensor]]) -> tuple[float, float]:
    """Return the mean and the largest gap between two schedules' levels, each averaged over the pairs."""
    gaps = [(one - other).abs() for one, other in pairs]
    return fmean(gap.mean().item() for gap in gaps), fmean(gap.max().item() for gap in gaps)


def main(
    seeds: Annotated[int, typer.Option(min=2)] = 3,
    after_round: int = 1,
    settings: Annotated[list[str] | None, typer.Option("--set", help="A parameter under schedule.")] = None,
) -> None:
    """Re-estimate the schedule from the same weights with several seeds. Run it in a workspace that has trained."""
    values, out = params.read_yaml(Path("params.yaml")), Path("out")
    chosen = [presets.resolve(values, [*(settings or ()), f"schedule.seed={seed}"]) for seed in range(seeds)]
    model, current = restore(chosen[0], Shape.load(out / "encoded"), out / "train" / str(after_round))
    units, began = Dataset.load(out / "units/units.safetensors"), time.process_time()
    found = [next_schedule(p, model, units, current) for p in chosen]
    seconds, levels = (time.process_time() - began) / seeds, [schedule.learned for schedule, _ in found]
    moved, apart = distances(list(combinations(levels, 2))), distances([(own, current.base) for own in levels])
    print("| Gap in abar | Between seeds | From sqrt | Ratio |", "|---|---|---|---|", sep="\n")
    for name, noise, signal in zip(("Mean", "Largest"), moved, apart, strict=True):
        print(f"| {name} | {noise:.4f} | {signal:.4f} | {noise / signal:.3f} |")
    falls = np.diff([[loss for _, loss in measured["difficulty"]] for _, measured in found]) < 0
    print(f"\nDifficulty falls at {falls.mean():.0%} of the grid's steps. An estimate takes {seconds:.0f} s of CPU.")


if __name__ == "__main__":
    guarded(lambda: typer.run(main))
