import random
from dataclasses import asdict, replace
from pathlib import Path

from dlm4g.bundle import Bundle
from dlm4g.evaluation.cases import Cases
from dlm4g.evaluation.systems import System, timed
from dlm4g.generation.verbalizer import Verbalizer
from dlm4g.graph import Graph, Span
from dlm4g.runtime import cluster, resume, tables
from dlm4g.runtime.files import atomic_folder, write_json
from stages.common import RESUME, read_params
from stages.devices import run_on_every_device

TRACED = 3


def sample(bundle: Path, cases: Path, out: Path) -> None:
    """A text for each graph and for each edited graph, all written independently, and the steps of a few."""
    p, given = read_params(), Cases.load(cases)
    verbalizer, graphs = Verbalizer(Bundle.load(bundle), p.device), given.graphs

    def work(chunk: list[Graph]) -> list[tables.StoredRow]:
        return [asdict(replace(output, sentences=())) for output in verbalizer.run(chunk, p.sample)]

    with resume.scratch(RESUME / "sample", p.sample, [bundle, cases], tidy=cluster.leads()) as kept:
        of_process = kept / f"{cluster.rank()}-of-{cluster.size()}"
        outputs, speed = timed(cluster.share(graphs), work, of_process / "graphs")
        edited, _ = timed(cluster.share(given.edited), work, of_process / "edited")
        outputs, edited, speeds = cluster.whole(outputs), cluster.whole(edited), cluster.gather(speed)
        if not cluster.leads():
            return
        with atomic_folder(out) as folder:
            for name, rows in (("outputs", outputs), ("edited", edited)):
                typed = (row | {"spans": [Span(*span) for span in row["spans"]]} for row in rows)
                tables.write(folder / name, "outputs", typed)
            facts = {"kind": "diffusion", "graphs_per_second": sum(speeds)}
            System([row["text"] for row in outputs], [row["text"] for row in edited], facts).write(folder)
            traced = random.Random(0).sample(range(len(graphs)), min(TRACED, len(graphs)))
            steps = [{"case": n, "steps": verbalizer.trace(graphs[n], p.sample)} for n in traced]
            write_json(folder / "steps.json", steps)


if __name__ == "__main__":
    run_on_every_device(sample)
