from pathlib import Path

from dlm4g.evaluation import systems
from dlm4g.evaluation.baselines.finetune import prompt
from dlm4g.evaluation.baselines.peer import Peer
from dlm4g.evaluation.cases import Cases
from dlm4g.graph import Graph
from dlm4g.runtime import resume
from dlm4g.runtime.files import read_json
from stages.common import RESUME, read_params, run


def finetuned(model: Path, cases: Path, out: Path) -> None:
    """The texts of a fine-tuned baseline."""
    p, given = read_params(), Cases.load(cases)
    peer = Peer(str(model), p.device)

    def write(chunk: list[Graph]) -> list[str]:
        return peer.write([prompt(peer, graph) for graph in chunk], p.decoding)

    with resume.scratch(RESUME / f"baseline-{out.name}", p.decoding, [model, cases]) as kept:
        system = systems.run(write, given.graphs, given.edited, kept)
        system.facts |= {"kind": "finetuned", "parameters": peer.model.num_parameters()}
        system.facts |= read_json(model / "training.json")
        system.save(out)


if __name__ == "__main__":
    run(finetuned)
