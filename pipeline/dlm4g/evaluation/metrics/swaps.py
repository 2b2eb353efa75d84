"""A molecule is edited, for the edit metrics, by putting one group in the place of another."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import Any

from rdkit import Chem

from dlm4g.graph import Triple
from dlm4g.molecule import Molecule
from dlm4g.sources.molecules import graphs as molecules

ELEMENTS = (7, 8, 9, 17, 35)  # amino, hydroxy, fluoro, chloro and bromo
_GROUP = Chem.MolFromSmarts("[NH2,OH,F,Cl,Br;+0;D1;$(*-[#6;!$(C=*)])]")


def swaps(graph: Molecule, shuffled: Callable[[Iterable[Any]], list[Any]]) -> Iterator[Iterable[Triple]]:
    """Yield the triples of the molecule with one amino, hydroxy or halogen group replaced by another.

    Only swaps that change which groups the molecule has are yielded.
    """
    molecule = molecules.parse(graph.smiles)
    for (number,), element in shuffled(product(molecule.GetSubstructMatches(_GROUP), ELEMENTS)):
        edited = Chem.RWMol(molecule)
        edited.ReplaceAtom(number, Chem.Atom(element))
        after = molecules.graph(Chem.MolToSmiles(edited))
        if after.groups.keys() != graph.groups.keys():
            yield after.triples
