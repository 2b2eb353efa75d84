from pathlib import Path

from dlm4g import tables
from dlm4g.generation.planner import fit
from dlm4g.text import store
from dlm4g.text.plan import whole_plan
from stages.common import read_params, run


def planner(alignment: Path, out: Path) -> None:
    """Learn the order of triples and the sentence breaks from the links."""
    p = read_params()
    pairs = map(tables.pair, tables.sample(alignment, "alignment", "train")) if p.encode.plan == "learned" else ()
    plans = [plan for pair in pairs if (plan := whole_plan(pair))]
    start = {} if p.start == "none" else store.load_planner(store.located(p.start) / "planner.json")
    store.save_planner(out, fit(plans, p.encode.max_triples, p.planner.penalty, start))


if __name__ == "__main__":
    run(planner)
