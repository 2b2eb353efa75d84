from itertools import islice
from pathlib import Path

from dlm4g import tables
from dlm4g.console import note
from dlm4g.files import atomic_folder
from dlm4g.metrics.edits import substitutions
from stages.common import read_params, run


def cases(corpus: Path, out: Path) -> None:
    """The graphs to evaluate on, and edited copies of some."""
    settings = read_params().cases
    examples = list(tables.read_examples(corpus, settings.split))
    edits = substitutions([e.graph for e in examples], (e.graph for e in tables.read_examples(corpus)), settings.seed)
    rows = ({"case": n, "kind": "substitute", "triples": graph.triples} for n, graph in islice(edits, settings.edits))
    with atomic_folder(out) as folder:
        tables.write_examples(folder / "graphs", examples)
        note(f"{len(examples)} {settings.split} graphs and {tables.write(folder / 'edits', 'edits', rows)} edits.")


if __name__ == "__main__":
    run(cases)
