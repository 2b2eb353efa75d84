from pathlib import Path

from dlm4g import params
from dlm4g.align import detect
from dlm4g.evaluation.cases import Cases
from dlm4g.evaluation.metrics import scores
from dlm4g.evaluation.metrics.evaluate import Family, evaluate
from dlm4g.evaluation.systems import System
from dlm4g.runtime import resume
from stages.common import RESUME, read_params, run


def score(
    family: Family, cases: Path, written: Path, out: Path, baselines: bool = False, detector: str = "none"
) -> None:
    """One family of metrics: for our texts or, with --baselines, for each baseline's folder in WRITTEN."""
    p = read_params()
    others = {name: written / name for name in (*p.baselines.names, params.REFERENCES)}
    folders = others if baselines else {params.OURS: written}
    systems = {name: System.load(folder) for name, folder in folders.items()}
    settings, inputs = (list(systems), p.semantic, p.entailment), [cases, *folders.values()]
    with resume.scratch(RESUME / f"score-{family}-{written.name}", settings, inputs) as kept:
        found = evaluate(
            family, Cases.load(cases), systems, p, lambda: detect.load(detector, device=p.device), kept=kept
        )
        scores.save(out, found)


if __name__ == "__main__":
    run(score)
