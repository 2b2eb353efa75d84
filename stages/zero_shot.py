from pathlib import Path
from typing import Any

from dlm4g.evaluation import systems
from dlm4g.evaluation.baselines import served
from dlm4g.evaluation.baselines.peer import Peer
from dlm4g.evaluation.baselines.zero_shot import prompt
from dlm4g.evaluation.cases import Cases
from dlm4g.graph import Graph
from dlm4g.runtime import resume
from dlm4g.runtime.console import note
from stages.common import RESUME, read_params, run


def zero_shot(name: str, cases: Path, out: Path) -> None:
    """The texts of the instruction model NAME, which is loaded or is on a server."""
    p, given = read_params(), Cases.load(cases)
    entry = p.baselines.zero_shot[name]
    facts: dict[str, Any] = {"kind": "zero_shot", "model": entry}
    if chat := served.chat_of(entry):
        note(f"Sending {len(given.graphs):,} graphs and {len(given.edited):,} edited ones to {chat} ({chat.route}).")
        if p.decoding.beams > 1:
            note("warning: a served model decodes greedily, whatever decoding.beams is")
        facts["model"] = chat.model
    else:
        peer = Peer(entry, p.device)
        facts["parameters"] = peer.model.num_parameters()

    def write(chunk: list[Graph]) -> list[str]:
        if chat:
            return served.write(chat, chunk, p.zero_shot, p.decoding)
        return peer.write([prompt(peer, graph, p.zero_shot) for graph in chunk], p.decoding)

    with resume.scratch(RESUME / f"baseline-{name}", (entry, p.zero_shot, p.decoding), [cases]) as kept:
        system = systems.run(write, given.graphs, given.edited, kept)
        system.facts |= facts | {"train_seconds": 0}
        system.save(out)


if __name__ == "__main__":
    run(zero_shot)
