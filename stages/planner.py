from pathlib import Path

from dlm4g.bundle import load_planner, located, save_planner
from dlm4g.planning.plan import whole_plan
from dlm4g.planning.planner import fit
from dlm4g.runtime import tables
from stages.common import read_params, run


def planner(alignment: Path, out: Path) -> None:
    """Learn the order of triples and the sentence breaks from the links."""
    p = read_params()
    pairs = map(tables.pair, tables.sample(alignment, "alignment", "train")) if p.encode.plan == "learned" else ()
    plans = [plan for pair in pairs if (plan := whole_plan(pair))]
    start = {} if p.start == "none" else load_planner(located(p.start) / "planner.json")
    save_planner(out, fit(plans, p.encode.max_triples, p.planner.penalty, start))


if __name__ == "__main__":
    run(planner)
