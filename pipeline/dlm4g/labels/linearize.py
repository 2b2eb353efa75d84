"""The paper's form of a graph: `[HEAD] h [REL] r [TAIL] t`, triples joined by `[SEP]`."""

from dlm4g.graph import Graph
from dlm4g.labels.names import name, relation_name

MARKERS = ("[HEAD]", "[REL]", "[TAIL]")
SEPARATOR = "[SEP]"


def linearize(graph: Graph) -> str:
    """For people and other models to read. Ours gets the markers as ids, so a label can never pass for one."""
    triples = graph.bonds if graph.smiles else [(name(h), relation_name(r), name(t)) for h, r, t in graph.triples]
    marked = [" ".join(f"{marker} {label}" for marker, label in zip(MARKERS, t, strict=True)) for t in triples]
    return f" {SEPARATOR} ".join(marked)
