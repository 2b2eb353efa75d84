import shutil
import time
from pathlib import Path

from dlm4g.bundle import load_planner, load_text
from dlm4g.runtime import cluster, resume, tables
from dlm4g.runtime.console import note
from dlm4g.runtime.files import atomic_folder, write_json
from dlm4g.training import distil, lessons
from dlm4g.training.dataset import Dataset
from stages.common import RESUME, read_params
from stages.devices import run_on_every_device

UNITS = "units.safetensors"


def main(corpus: Path, encoded: Path, planner: Path, out: Path) -> None:
    """The units to train on: the encoded ones and, unless distil.steps is 0, those that a teacher writes."""
    p = read_params()
    if not p.distil.steps:
        if cluster.leads():
            with atomic_folder(out) as folder:
                shutil.copyfile(encoded / UNITS, folder / UNITS)
                write_json(folder / "report.json", {"seconds": 0})
        return
    encoder, human = load_text(encoded, p.encode), Dataset.load(encoded / UNITS)
    settings = (p.model, p.distil, p.train.precision)
    with resume.scratch(RESUME / "distil", settings, [corpus, encoded, planner], cluster.leads()) as kept:
        teacher, seconds = distil.trained_teacher(p, encoder, human, kept)
        began, graphs = time.monotonic(), [e.graph for e in tables.read_examples(corpus, "train", tables.SAMPLE)]
        asked = lessons.requests(graphs, encoder, load_planner(planner), p.distil)
        written = distil.taught(p, teacher, asked, encoder, kept)
        if cluster.leads():
            with atomic_folder(out) as folder:
                distil.mixed(human, written, p.distil.human_share, kept).save(folder / UNITS)
                report = {"seconds": round(seconds + time.monotonic() - began), "asked": len(asked)}
                write_json(folder / "report.json", report | {"written": len(written)})
            note(f"The teacher has a sound text for {len(written)} of {len(asked)} sources.")


if __name__ == "__main__":
    run_on_every_device(main)
