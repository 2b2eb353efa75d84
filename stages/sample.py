import random
from dataclasses import asdict, replace
from pathlib import Path

from dlm4g.evaluation.cases import Cases
from dlm4g.evaluation.systems import System, timed
from dlm4g.generation.verbalizer import Verbalizer
from dlm4g.graph import Graph, Span
from dlm4g.runtime import cluster, resume, tables
from dlm4g.runtime.console import note
from dlm4g.runtime.files import atomic_folder, write_json
from stages.common import RESUME, read_params
from stages.devices import run_on_every_device

TRACED = 3


def sample(bundle: Path, cases: Path, out: Path) -> None:
    """A text for each graph and for each edited graph, all written independently, and the steps of a few."""
    p, given = read_params(), Cases.load(cases)
    verbalizer = Verbalizer(bundle, p.device)
    graphs, changed = (list(map(verbalizer.writer.readable, some)) for some in (given.graphs, given.edited))
    too_long = sum(len(whole.triples) - len(cut.triples) for whole, cut in zip(given.graphs, graphs, strict=True))
    if too_long and cluster.leads():
        note(f"{too_long} triples are each longer than encode.max_source. They go unsaid, and are scored as misses.")

    def work(chunk: list[Graph]) -> list[tables.StoredRow]:
        return [asdict(replace(output, sentences=())) for output in verbalizer.run(chunk, p.sample)]

    with resume.scratch(RESUME / "sample", p.sample, [bundle, cases], tidy=cluster.leads()) as kept:
        of_process = kept / f"{cluster.rank()}-of-{cluster.size()}"
        outputs, speed = timed(cluster.share(graphs), work, of_process / "graphs")
        edited, _ = timed(cluster.share(changed), work, of_process / "edited")
        outputs, edited, speeds = cluster.whole(outputs), cluster.whole(edited), cluster.gather(speed)
        if not cluster.leads():
            return
        with atomic_folder(out) as folder:
            for name, rows in (("outputs", outputs), ("edited", edited)):
                typed = (row | {"spans": [Span(*span) for span in row["spans"]]} for row in rows)
                tables.write(folder / name, "outputs", typed)
            facts = {"kind": "diffusion", "graphs_per_second": sum(speeds), "triples_too_long": too_long}
            System([row["text"] for row in outputs], [row["text"] for row in edited], facts).write(folder)
            traced = random.Random(0).sample(range(len(graphs)), min(TRACED, len(graphs)))
            steps = [{"case": n, "steps": verbalizer.trace(graphs[n], p.sample)} for n in traced]
            write_json(folder / "steps.json", steps)


if __name__ == "__main__":
    run_on_every_device(sample)
