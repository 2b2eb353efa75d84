"""The paper's zero-shot baselines are prompted with a system line, guidance, an instruction, and the triples."""

from dlm4g import params
from dlm4g.evaluation.baselines.peer import Peer
from dlm4g.graph import Graph
from dlm4g.molecule import Molecule
from dlm4g.sources.labels.names import name, relation_name

_PLACE = "\0"


def request(graph: Graph, settings: params.ZeroShot) -> str:
    """Write what the user asks of the model: the guidance, the instruction, and the graph."""
    triples = ", ".join(f"(<S> {name(h)} | <P> {relation_name(r)} | <O> {name(t)})" for h, r, t in graph.triples)
    if isinstance(graph, Molecule):
        triples = graph.smiles
    return "\n".join(filter(None, [settings.guidance, settings.instruction, triples]))


def messages(asked: str, settings: params.ZeroShot) -> list[dict[str, str]]:
    """Return the conversation in which the user has `asked` something."""
    return [{"role": "system", "content": settings.system}, {"role": "user", "content": asked}]


def prompt(peer: Peer, graph: Graph, settings: params.ZeroShot) -> list[int]:
    """Encode the prompt for a graph, in the model's chat format if it has one.

    The triples are encoded apart from the chat's markup, so that no label can pass for markup.
    """
    asked = request(graph, settings)
    if not peer.tokenizer.chat_template:
        return peer.encode(f"{settings.system}\n{asked}\n", special=True)
    chat = peer.tokenizer.apply_chat_template(messages(_PLACE, settings), tokenize=False, add_generation_prompt=True)
    before, after = (
        peer.tokenizer.encode(markup, add_special_tokens=False, split_special_tokens=False)
        for markup in chat.split(_PLACE)
    )
    return [*before, *peer.encode(asked), *after]
