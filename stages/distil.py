import time
from pathlib import Path
from typing import Any

from dlm4g import methods, params
from dlm4g.bundle import load_encoder, load_planner
from dlm4g.runtime import cluster, resume, tables
from dlm4g.runtime.console import note
from dlm4g.runtime.files import atomic_folder, write_json
from dlm4g.training import distil
from dlm4g.training.dataset import Dataset
from stages.common import RESUME, read_params
from stages.devices import run_on_every_device

UNITS = "units.safetensors"


def main(corpus: Path, composed: Path, encoded: Path, planner: Path, out: Path) -> None:
    """The units to train on: the encoded ones, those that a teacher writes, and those composed from the phrasebook."""
    p = read_params()
    units, report = Dataset.load(encoded / UNITS), {"seconds": 0}
    settings, inputs = (p.model, p.distil, p.train.precision), [corpus, encoded, planner] if p.distil.steps else []
    with resume.scratch(RESUME / "distil", settings, inputs, cluster.leads()) as kept:
        if p.distil.steps and len(units):
            units, report = _taught(p, units, corpus, encoded, planner, kept)
        if cluster.leads():
            if (composed / UNITS).exists():
                units = distil.with_composed(units, Dataset.load(composed / UNITS), p.encode.corpus_share, kept)
            with atomic_folder(out) as folder:
                units.save(folder / UNITS)
                write_json(folder / "report.json", report)


def _taught(
    p: params.Params, human: Dataset, corpus: Path, encoded: Path, planner: Path, kept: Path
) -> tuple[Dataset, dict[str, Any]]:
    encoder = load_encoder(encoded, p)
    teacher, seconds = distil.trained_teacher(p, encoder.shape, human, kept)
    began, graphs = time.monotonic(), [e.graph for e in tables.read_examples(corpus, "train", tables.SAMPLE)]
    asked = methods.of(p).lessons(graphs, encoder, load_planner(planner))
    written = distil.taught(p, teacher, asked, encoder.vocabulary, kept)
    if not cluster.leads():
        return human, {}
    note(f"The teacher has a sound text for {len(written)} of {len(asked)} sources.")
    report = {"seconds": round(seconds + time.monotonic() - began), "asked": len(asked), "written": len(written)}
    return distil.mixed(human, written, p.distil.human_share, kept), report


if __name__ == "__main__":
    run_on_every_device(main)
