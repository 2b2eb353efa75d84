from pathlib import Path

from dlm4g.evaluation import systems
from dlm4g.evaluation.baselines.peer import Peer
from dlm4g.evaluation.baselines.zero_shot import prompt
from dlm4g.evaluation.cases import Cases
from dlm4g.graph import Graph
from dlm4g.runtime import resume
from stages.common import RESUME, read_params, run


def zero_shot(name: str, cases: Path, out: Path) -> None:
    """The texts of the instruction model NAME."""
    p, given = read_params(), Cases.load(cases)
    peer = Peer(p.baselines.zero_shot[name], p.device)

    def write(chunk: list[Graph]) -> list[str]:
        return peer.write([prompt(peer, graph, p.zero_shot) for graph in chunk], p.decoding)

    with resume.scratch(RESUME / f"baseline-{name}", (peer.name, p.zero_shot, p.decoding), [cases]) as kept:
        system = systems.run(write, given.graphs, given.edited, kept)
        system.facts |= {"kind": "zero_shot", "model": peer.name, "parameters": peer.model.num_parameters()}
        system.facts["train_seconds"] = 0
        system.save(out)


if __name__ == "__main__":
    run(zero_shot)
