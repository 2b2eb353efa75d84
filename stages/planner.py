from pathlib import Path

from dlm4g import methods
from dlm4g.bundle import load_planner, save_planner
from dlm4g.runtime.models import located
from stages.common import read_params, run


def planner(alignment: Path, out: Path) -> None:
    """Learn the order of triples and the sentence breaks from the links, if the method has a planner."""
    p = read_params()
    start = {} if p.start == "none" else load_planner(located(p.start) / "planner.json")
    save_planner(out, methods.of(p).planner(alignment, start))


if __name__ == "__main__":
    run(planner)
