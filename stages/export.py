from pathlib import Path

from dlm4g import bundle
from dlm4g.bundle import load_planner, load_text
from dlm4g.training.checkpoint import restore
from stages.common import read_params, run


def export(encoded: Path, planner: Path, trained: Path, out: Path) -> None:
    """Bundle the last round's weights with the schedule that they were trained under."""
    p = read_params()
    encoder = load_text(encoded, p.encode)
    bundle.Bundle(p, *restore(p, encoder, trained), encoder, load_planner(planner)).save(out)


if __name__ == "__main__":
    run(export)
