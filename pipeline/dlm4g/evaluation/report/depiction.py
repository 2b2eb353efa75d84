"""A molecule is laid out in the plane for the report to draw.

RDKit's drawing code is not used, because it needs system libraries and its pictures are larger.
"""

from typing import Any

from rdkit import Chem
from rdkit.Chem import rdCIPLabeler, rdDepictor

from dlm4g.sources.molecules import graphs as molecules


def layout(smiles: str) -> dict[str, Any]:
    """Return the atoms as [x, y, label, R or S], the bonds as [atom, atom, order], and the atoms of each group."""
    molecule = molecules.parse(smiles)
    groups = {name: sorted(set().union(*found)) for name, found in molecules.matches(molecule).items()}
    rdCIPLabeler.AssignCIPLabels(molecule)
    rdDepictor.Compute2DCoords(molecule)
    Chem.Kekulize(molecule)
    places = (molecule.GetConformer().GetPositions() * 10).round().astype(int).tolist()
    atoms = zip(places, molecule.GetAtoms(), strict=True)
    return {
        "smiles": smiles,
        "atoms": [[x, -y, _label(atom), "".join(molecules.stereo(atom))] for (x, y, _), atom in atoms],
        "bonds": [[b.GetBeginAtomIdx(), b.GetEndAtomIdx(), int(b.GetBondTypeAsDouble())] for b in molecule.GetBonds()],
        "groups": groups,
    }


def _label(atom: Any) -> str:
    """Return an atom's label, such as `NH₂`. A plain carbon atom has none, since it is drawn as a corner."""
    charge, hydrogens = atom.GetFormalCharge(), atom.GetTotalNumHs()
    if atom.GetAtomicNum() == 6 and atom.GetDegree() and not charge and not atom.GetIsotope():
        return ""
    sign = f"{abs(charge) if abs(charge) > 1 else ''}{'+' if charge > 0 else '−'}" if charge else ""
    return f"{atom.GetIsotope() or ''}{atom.GetSymbol()}{('', 'H', *(f'H{n}' for n in '₂₃₄₅₆₇₈'))[hydrogens]}{sign}"
