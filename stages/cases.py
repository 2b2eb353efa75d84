from itertools import islice
from pathlib import Path

from dlm4g import methods, params
from dlm4g.evaluation.cases import IN_PIECES
from dlm4g.evaluation.metrics.edits import edits, kind
from dlm4g.evaluation.systems import System
from dlm4g.runtime import tables
from dlm4g.runtime.console import note
from dlm4g.runtime.files import atomic_folder
from stages.common import read_params, run


def cases(corpus: Path, out: Path, references: Path) -> None:
    """The graphs to evaluate on, and edited copies of some. Their first references are scored as a system too."""
    p = read_params()
    settings = p.cases
    examples = list(tables.read_examples(corpus, settings.split, settings.graphs or None, settings.seed))
    graphs = [example.graph for example in examples]
    others = map(tables.graph, tables.sample(corpus, "corpus", None))
    edited = islice(edits(graphs, others, settings.seed), settings.edits)
    rows = ({"case": n, "kind": kind(graphs[n], graph), "triples": graph.triples} for n, graph in edited)
    with atomic_folder(out) as folder:
        tables.write(folder / "graphs", "corpus", map(tables.example_row, examples))
        note(f"{len(examples)} {settings.split} graphs and {tables.write(folder / 'edits', 'edits', rows)} edits.")
        if methods.of(p).writes_pieces:
            (folder / IN_PIECES).touch()
            note("The model writes bare word pieces, so every text is scored without its case, accents and spacing.")
    if len(examples) == settings.graphs:
        note(f"They are a seeded sample; cases.graphs=0 takes the whole {settings.split} split.")
    System([next(iter(e.texts), "") for e in examples], facts={"kind": params.REFERENCES}).save(references)


if __name__ == "__main__":
    run(cases)
