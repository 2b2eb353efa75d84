import random
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Option

from dlm4g import methods, params
from dlm4g.evaluation.cases import IN_PIECES
from dlm4g.evaluation.metrics.edits import edits, kind
from dlm4g.evaluation.systems import System
from dlm4g.graph import Graph
from dlm4g.runtime import tables
from dlm4g.runtime.console import note
from dlm4g.runtime.files import atomic_folder
from dlm4g.sources.corpora.catalogue import source
from dlm4g.sources.corpora.ingest import one_split
from stages.common import read_params, run


def cases(
    catalogue: Path,
    corpus: Path,
    out: Path,
    references: Path,
    workspace: Annotated[Path, Option(envvar="DVC_ROOT")] = Path(),
) -> None:
    """The graphs to evaluate on, and edited copies of some. Their first references are scored as a system too."""
    p = read_params()
    settings = p.cases
    others: Iterable[Graph]  # from which an edit takes its new entity
    if settings.data:
        given = source(params.Data(name=settings.data, path=str(catalogue)), catalogue, workspace)
        training = map(tables.graph, tables.sample(corpus, "corpus", "train", None))
        known = {relation for graph in training for relation in graph.relations}
        examples = [replace(e, seen=known.issuperset(e.graph.relations)) for e in one_split(given, settings.split)]
        others = [example.graph for example in examples]
        if 0 < settings.graphs < len(examples):
            examples = random.Random(settings.seed).sample(examples, settings.graphs)
    else:
        examples = list(tables.read_examples(corpus, settings.split, settings.graphs or None, settings.seed))
        others = map(tables.graph, tables.sample(corpus, "corpus", None))
    graphs = [example.graph for example in examples]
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
