from pathlib import Path

from dlm4g import bundle
from dlm4g.diffusion.schedule import Schedule
from dlm4g.files import atomic_folder
from dlm4g.text import store
from dlm4g.training.checkpoint import Checkpoint
from stages.common import read_params, run


def init(encoded: Path, out: Path, schedule: Path) -> None:
    """Round 0: random weights and the baseline schedule."""
    p = read_params()
    with atomic_folder(out) as folder:
        Checkpoint.initial(p, store.load_text(encoded, p.encode)).save(folder / "checkpoint.safetensors")
    bundle.save_schedule(schedule, Schedule.baseline(p.diffusion.timesteps, p.encode.max_target))


if __name__ == "__main__":
    run(init)
