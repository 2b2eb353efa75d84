from pathlib import Path

from dlm4g.evaluation import systems
from dlm4g.evaluation.baselines.retrieval import at_random, nearest
from dlm4g.evaluation.cases import Cases
from dlm4g.runtime import resume, tables
from dlm4g.runtime.console import note
from stages.common import RESUME, read_params, run


def retrieval(name: str, corpus: Path, cases: Path, out: Path) -> None:
    """The baseline NAME, which gives each molecule the caption of a training molecule."""
    kind, given = read_params().baselines.retrieval[name], Cases.load(cases)
    training = list(tables.read_examples(corpus, "train", tables.SAMPLE))
    if len(training) == tables.SAMPLE:
        note(f"{name} looks among a seeded sample of {tables.SAMPLE:,} training molecules.")
    lookup = nearest(training) if kind == "nearest" else at_random(training)
    with resume.scratch(RESUME / f"baseline-{name}", kind, [corpus, cases]) as kept:
        system = systems.run(lambda chunk: list(map(lookup, chunk)), given.graphs, given.edited, kept)
        system.facts |= {"kind": f"{kind} caption", "molecules": len(training), "parameters": 0, "train_seconds": 0}
        system.save(out)


if __name__ == "__main__":
    run(retrieval)
