from itertools import islice
from pathlib import Path

from dlm4g import params, tables
from dlm4g.console import note
from dlm4g.files import atomic_folder
from dlm4g.metrics.edits import edits, kind
from dlm4g.systems import System
from stages.common import read_params, run


def cases(corpus: Path, out: Path, references: Path) -> None:
    """The graphs to evaluate on, and edited copies of some. Their first references are scored as a system too."""
    settings = read_params().cases
    examples = list(tables.read_examples(corpus, settings.split))
    graphs = [example.graph for example in examples]
    edited = islice(edits(graphs, (e.graph for e in tables.read_examples(corpus)), settings.seed), settings.edits)
    rows = ({"case": n, "kind": kind(graphs[n], graph), "triples": graph.triples} for n, graph in edited)
    with atomic_folder(out) as folder:
        tables.write_examples(folder / "graphs", examples)
        note(f"{len(examples)} {settings.split} graphs and {tables.write(folder / 'edits', 'edits', rows)} edits.")
    System([next(iter(e.texts), "") for e in examples], facts={"kind": params.REFERENCES}).save(references)


if __name__ == "__main__":
    run(cases)
