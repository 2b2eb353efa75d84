"""A molecule is a graph whose triples hold its SMILES, its chemical groups and its bonds."""

from collections.abc import Iterable
from functools import cached_property

from dlm4g.graph import Graph, Triple

WHOLE = ""  # the head of the triples about the whole molecule. No input can have this label.
SMILES, NO_BOND = "smiles", "no bond"


class Molecule(Graph):
    """Its first triple gives its SMILES, the next ones count its groups, and the rest are its bonds."""

    @cached_property
    def entities(self) -> tuple[str, ...]:
        """Return its groups, since a caption names no atom."""
        return tuple(self.groups)

    @cached_property
    def relations(self) -> tuple[str, ...]:
        return ()

    @property
    def smiles(self) -> str:
        """Return its canonical SMILES."""
        return self.triples[0].tail

    @property
    def groups(self) -> dict[str, int]:
        """Return how many it has of each group."""
        counted = (triple for triple in self.triples[1:] if triple.head == WHOLE)
        return {tail: int(relation.removeprefix("has ")) for _, relation, tail in counted}

    @property
    def bonds(self) -> tuple[Triple, ...]:
        """Return it in the paper's form: (atom, bond, atom). An atom with no bond has NO_BOND to itself."""
        return tuple(triple for triple in self.triples if triple.head != WHOLE)


def restored(triples: Iterable[Triple], id: str = "") -> Graph:
    """Return the molecule or the knowledge graph whose triples were stored."""
    triples = tuple(triples)
    return Molecule(triples, id) if triples and triples[0].head == WHOLE else Graph(triples, id)


def as_molecule(graph: Graph) -> Molecule:
    """Return a graph that is already known to be a molecule, as one."""
    assert isinstance(graph, Molecule)
    return graph
