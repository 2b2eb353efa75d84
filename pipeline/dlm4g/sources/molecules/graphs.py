"""RDKit turns a molecule into a graph: its SMILES, the groups that it has, and a triple for each bond."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from rdkit import Chem, rdBase
from rdkit.Chem import rdCIPLabeler

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Triple, checked_text
from dlm4g.molecule import NO_BOND, SMILES, WHOLE, Molecule
from dlm4g.sources.molecules.groups import groups

MAX_ATOMS = 2_000
MAX_SMILES = 20_000
CIP_STEPS = 2_000_000  # about a second; without a bound, some cages never finish

Atoms = tuple[int, ...]


def parse(smiles: str) -> Any:
    """Return RDKit's molecule for a SMILES, or raise an error that says what is wrong with it.

    A doubled backslash is read as one: ChEBI-20 doubles them all, and valid SMILES never does.
    """
    options: Any = Chem.SmilesParserParams()
    options.parseName = options.sanitize = options.removeHs = False  # or `CCO not smiles` would be ethanol
    checked_text(smiles, "the SMILES", MAX_SMILES)
    with rdBase.BlockLogs():
        found = Chem.MolFromSmiles(smiles.replace("\\\\", "\\"), options) if smiles.isascii() else None
        if not found or not found.GetNumAtoms():
            raise Dlm4gError(f"bad SMILES; found {smiles[:80]!r}")
        if (size := found.GetNumHeavyAtoms()) > MAX_ATOMS:
            raise Dlm4gError(f"the molecule has too many atoms; it has {size:,}; the limit is {MAX_ATOMS:,}")
        if problems := Chem.DetectChemistryProblems(found):
            raise Dlm4gError(f"bad SMILES; found {smiles[:80]!r} ({problems[0].Message().strip()})")
        options.sanitize = options.removeHs = True
        return Chem.MolFromSmiles(smiles.replace("\\\\", "\\"), options)


def graph(smiles: str, id: str = "") -> Molecule:
    """Return a molecule's graph. Atoms are numbered as in its canonical SMILES, so every spelling gives the same."""
    given = parse(smiles)
    for atom in given.GetAtoms():
        atom.SetAtomMapNum(0)
    canonical = Chem.MolToSmiles(parse(Chem.MolToSmiles(given)))
    molecule = parse(canonical)
    try:
        rdCIPLabeler.AssignCIPLabels(molecule, maxRecursiveIterations=CIP_STEPS)
    except RuntimeError:
        raise Dlm4gError(f"the molecule is too symmetric for its stereocentres to be named; {smiles[:80]}") from None
    atoms = list(map(_atom, molecule.GetAtoms()))
    triples = [Triple(WHOLE, SMILES, canonical)]
    triples += [Triple(WHOLE, f"has {len(found)}", name) for name, found in matches(molecule).items()]
    triples += [Triple(atoms[b.GetBeginAtomIdx()], _bond(b), atoms[b.GetEndAtomIdx()]) for b in molecule.GetBonds()]
    alone = (atoms[atom.GetIdx()] for atom in molecule.GetAtoms() if not atom.GetDegree())
    return Molecule((*triples, *(Triple(atom, NO_BOND, atom) for atom in alone)), id)


def _atom(atom: Any) -> str:
    """Label an atom by its element, number and traits, such as `C2 H1 R` or `N7 aromatic +1`."""
    charge, hydrogens, isotope = atom.GetFormalCharge(), atom.GetTotalNumHs(), atom.GetIsotope()
    traits = {
        "aromatic": atom.GetIsAromatic(),
        f"H{hydrogens}": hydrogens,
        f"{charge:+}": charge,
        f"({isotope})": isotope,
    }
    return " ".join([f"{atom.GetSymbol()}{atom.GetIdx() + 1}", *filter(traits.get, traits), *stereo(atom)])


def _bond(bond: Any) -> str:
    return " ".join([str(bond.GetBondType()).lower(), *["ring"] * bond.IsInRing(), *stereo(bond)])


def stereo(part: Any) -> list[str]:
    """Return the CIP label in a list, if there is one: R or S of an atom, E or Z of a bond.

    Unlike chiral tags, these labels do not depend on the order of the atoms.
    """
    return [part.GetProp("_CIPCode")] if part.HasProp("_CIPCode") else []


@cache
def _query(smarts: str) -> Any:
    return Chem.MolFromSmarts(smarts)


def matches(molecule: Any) -> dict[str, list[Atoms]]:
    """Return, for each group that the molecule has, the atoms of each occurrence."""
    chains, found = list(_chains(molecule)), {}
    for name, (pattern, _) in groups().items():
        if isinstance(pattern, int):
            found[name] = [chain for chain in chains if len(chain) == pattern]
        else:
            found[name] = list(molecule.GetSubstructMatches(_query(pattern), maxMatches=MAX_ATOMS))
    return {name: occurrences for name, occurrences in found.items() if occurrences}


def _chains(molecule: Any) -> Iterator[Atoms]:
    """Yield the longest path in each tree of carbon atoms outside rings.

    It runs from the atom farthest from an arbitrary one to the atom farthest from that.
    """
    carbons = {atom.GetIdx(): atom for atom in molecule.GetAtoms() if atom.GetAtomicNum() == 6 and not atom.IsInRing()}

    def paths(start: int) -> list[Atoms]:
        found: list[Atoms] = [(start,)]
        for path in found:
            onward = (other.GetIdx() for other in carbons[path[-1]].GetNeighbors())
            found += [(*path, other) for other in onward if other in carbons and other not in path[-2:]]
        return found

    left = set(carbons)
    while left:
        tree = paths(min(left))
        left -= {path[-1] for path in tree}
        yield paths(tree[-1][-1])[-1]
