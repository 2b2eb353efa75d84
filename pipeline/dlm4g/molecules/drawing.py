"""A molecule laid out in the plane, for the page to draw. RDKit's own drawing needs system libraries, and is larger."""

from typing import Any

from rdkit import Chem
from rdkit.Chem import rdCIPLabeler, rdDepictor

from dlm4g.molecules import graphs as molecules


def layout(smiles: str) -> dict[str, Any]:
    """Atoms as [x, y, label, R or S], bonds as [atom, atom, order], and the atoms of each group."""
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
    """Empty for a plain carbon atom, which is a corner."""
    charge, hydrogens = atom.GetFormalCharge(), atom.GetTotalNumHs()
    if atom.GetAtomicNum() == 6 and atom.GetDegree() and not charge and not atom.GetIsotope():
        return ""
    sign = f"{abs(charge) if abs(charge) > 1 else ''}{'+' if charge > 0 else '−'}" * bool(charge)
    return f"{atom.GetIsotope() or ''}{atom.GetSymbol()}{('', 'H', *(f'H{n}' for n in '₂₃₄₅₆₇₈'))[hydrogens]}{sign}"
