from pathlib import Path

from dlm4g.diffusion.shape import Shape
from dlm4g.runtime import cluster
from dlm4g.training.checkpoint import restore
from dlm4g.training.dataset import Dataset
from dlm4g.training.difficulty import next_schedule
from stages.common import read_params
from stages.devices import run_on_every_device


def schedule(encoded: Path, units: Path, trained: Path, out: Path) -> None:
    """Measure difficulty after a round, and re-estimate the schedule from it."""
    p = read_params()
    model, current = restore(p, Shape.load(encoded), trained)
    learned, measured = next_schedule(p, model, Dataset.load(units / "units.safetensors"), current)
    if cluster.leads():
        learned.save(out, measured)


if __name__ == "__main__":
    run_on_every_device(schedule)
