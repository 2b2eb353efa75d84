from dataclasses import asdict
from itertools import islice
from pathlib import Path

from dlm4g import resume, tables
from dlm4g.bundle import Bundle
from dlm4g.files import atomic_folder, write_lines
from dlm4g.generation.verbalizer import Verbalizer
from dlm4g.graph import Graph, Span
from stages.common import RESUME, read_params, run

CHUNK = 500


def sample(bundle: Path, cases: Path, out: Path) -> None:
    """A text for each graph and for each edited graph, all written independently."""
    p = read_params()
    verbalizer = Verbalizer(Bundle.load(bundle), p.device)
    graphs = [example.graph for example in tables.read_examples(cases / "graphs")]
    edited = [Graph(tables.graph(row).triples, graphs[row["case"]].id) for row in tables.read(cases / "edits", "edits")]

    def work(chunk: list[Graph]) -> list[tables.Row]:
        return [asdict(output) for output in verbalizer.run(chunk, p.sample)]

    with resume.scratch(RESUME / "sample", p.sample, [bundle, cases]) as kept, atomic_folder(out) as folder:
        written = resume.in_chunks(graphs + edited, len(graphs + edited), CHUNK, work, kept)
        rows = (row | {"spans": [Span(*span) for span in row["spans"]]} for row in written)
        tables.write(folder / "outputs", "outputs", islice(rows, len(graphs)))
        tables.write(folder / "edited", "outputs", rows)
        write_lines(folder / "outputs.txt", tables.read_texts(folder / "outputs"))


if __name__ == "__main__":
    run(sample)
