from pathlib import Path

from dlm4g import bundle
from dlm4g.bundle import load_encoder, load_planner
from dlm4g.errors import Dlm4gError
from dlm4g.runtime import tables
from dlm4g.runtime.console import note
from dlm4g.runtime.files import read_json
from dlm4g.training.checkpoint import restore
from stages.common import read_params, run


def export(corpus: Path, encoded: Path, planner: Path, trained: Path, curves: Path, out: Path) -> None:
    """Bundle the weights that sample.checkpoint names with the schedule that they were trained under."""
    p = read_params()
    encoder = load_encoder(encoded, p)
    step = _best_step(curves / "dev_bleu.json") if p.sample.checkpoint == "best" else 0
    synthetic = all(row["id"].startswith("synthetic-") for row in tables.read(corpus, "corpus"))
    if synthetic:
        note("The corpus is synthetic, so `dlm4g generate` uses this model only if --model names it.")
    bundle.Bundle(p, *restore(p, encoder.shape, trained, step), encoder, load_planner(planner)).save(out, synthetic)


def _best_step(curve: Path) -> int:
    """Return the step with the highest dev BLEU, and the latest of those that tie."""
    if not (points := read_json(curve) if curve.exists() else []):
        raise Dlm4gError(f"sample.checkpoint=best needs the dev BLEU in {curve}, which the stage curves writes")
    bleu, step = max((point["bleu_lc"], point["step"]) for point in points)
    note(f"Step {step} has the highest dev BLEU of {len(points)} snapshots, {bleu:.2f}.")
    return step


if __name__ == "__main__":
    run(export)
