from pathlib import Path

from dlm4g.bundle import load_encoder
from dlm4g.diffusion.schedule import Schedule
from dlm4g.methods.start import starting_bundle, transplanted
from dlm4g.runtime.files import atomic_folder
from dlm4g.training.checkpoint import Checkpoint
from stages.common import read_params, run


def init(encoded: Path, out: Path, schedule: Path) -> None:
    """Round 0: random weights, or those of `start`, and the baseline schedule."""
    p = read_params()
    encoder = load_encoder(encoded, p)
    checkpoint = Checkpoint.initial(p, encoder.shape)
    if start := starting_bundle(p):
        checkpoint = Checkpoint(transplanted(start, encoder, checkpoint.weights))
    with atomic_folder(out) as folder:
        checkpoint.save(folder / "checkpoint.safetensors")
    Schedule.baseline(p.diffusion.timesteps, p.encode.max_target).save(schedule)


if __name__ == "__main__":
    run(init)
