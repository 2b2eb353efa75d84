from pathlib import Path

from dlm4g.evaluation import systems
from dlm4g.evaluation.baselines.templates import verbalize
from dlm4g.evaluation.cases import Cases
from dlm4g.runtime import resume
from stages.common import RESUME, read_params, run


def templates(name: str, cases: Path, out: Path) -> None:
    """The rule-based baseline NAME."""
    frame, given = read_params().baselines.templates[name], Cases.load(cases)
    with resume.scratch(RESUME / f"baseline-{name}", frame, [cases]) as kept:
        system = systems.run(lambda chunk: [verbalize(g, frame) for g in chunk], given.graphs, given.edited, kept)
        system.facts |= {"kind": "templates", "frame": frame, "parameters": 0, "train_seconds": 0}
        system.save(out)


if __name__ == "__main__":
    run(templates)
