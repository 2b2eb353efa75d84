from pathlib import Path

from dlm4g import bundle, cluster, resume, tables
from dlm4g.files import atomic_folder
from dlm4g.text import store
from dlm4g.training.checkpoint import Checkpoint
from dlm4g.training.dataset import Dataset
from dlm4g.training.dev import dev_writer
from dlm4g.training.loop import train
from stages.common import RESUME, read_params
from stages.devices import run_on_every_device


def main(
    number: int, corpus: Path, encoded: Path, units: Path, planner: Path, previous: Path, schedule: Path, out: Path
) -> None:
    """Round NUMBER of training, under the schedule that the round before gave."""
    p = read_params()
    encoder, levels = store.load_text(encoded, p.encode), bundle.load_schedule(schedule)[0]
    current = bundle.Bundle(p, bundle.new_model(p, encoder), levels, encoder, store.load_planner(planner))
    dataset, start = Dataset.load(units / "units.safetensors"), Checkpoint.load(previous / "checkpoint.safetensors")
    write_dev = dev_writer(current, list(tables.read_examples(corpus, "dev", p.train.dev_graphs)))
    settings, inputs = (p.model, p.diffusion, p.train), [corpus, encoded, units, planner, previous, schedule]
    with resume.scratch(RESUME / f"train-{number}", settings, inputs, tidy=cluster.leads()) as kept:
        end = train(p, current.model, dataset, levels, start, number, kept, write_dev)
        if cluster.leads():
            with atomic_folder(out) as folder:
                end.save(folder / "checkpoint.safetensors")
                bundle.save_schedule(folder / "schedule.safetensors", levels)


if __name__ == "__main__":
    run_on_every_device(main)
