"""A caption that says only what a molecule's structure bears out: no name, no role and no origin."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import networkx as nx
from rdkit import Chem
from rdkit.Chem import Descriptors, rdMolDescriptors

from dlm4g import params
from dlm4g.graph import Output, Span
from dlm4g.molecule import Molecule
from dlm4g.sources.molecules.graphs import parse

LEAST_CHAIN = 4  # carbon atoms; shorter chains are in almost everything

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_CYCLIC = {2: "bicyclic", 3: "tricyclic", 4: "tetracyclic", 5: "pentacyclic", 6: "hexacyclic"}
_ALL_MATCHES = 10**7  # RDKit stops at a thousand unless it is told more
_CHARGE = re.compile(r"[-+]\d*$")


class Mention(NamedTuple):
    """Words that name one of the graph's groups."""

    text: str
    group: str


Words = list[str | Mention]


def caption(graph: Molecule) -> Output:
    """Describe a molecule's formula, charge, components, rings, groups and chains. It leaves no fact in doubt."""
    molecule = parse(graph.smiles)
    sentences = [
        _formula(molecule),
        _charge(molecule),
        _components(molecule),
        _rings(molecule),
        _sentence("It contains ", _groups(molecule)),
        _sentence("Its carbon skeleton includes ", [*_chains(graph), *_multiple_bonds(molecule)]),
        _configuration(molecule),
    ]
    text, spans = "", []
    for sentence in filter(None, sentences):
        for piece in [*sentence, ". "]:
            if isinstance(piece, Mention) and piece.group in graph.entities:
                spans.append(Span(len(text), len(text) + len(piece.text), piece.group, "entity", "structure"))
            text += piece.text if isinstance(piece, Mention) else piece
    return Output(graph.id, text.rstrip(), tuple(spans), ())


def _formula(molecule: Any) -> Words:
    charge = Chem.GetFormalCharge(molecule)
    noun = "anion" if charge < 0 else "cation" if charge > 0 else "molecule"
    if len(Chem.GetMolFrags(molecule)) > 1 or (not charge and molecule.GetNumAtoms(onlyExplicit=False) == 1):
        noun = "substance"
    start = f"The {noun} has the formula {_elements(molecule)}"
    if any(not atom.GetAtomicNum() for atom in molecule.GetAtoms()):
        return [f"{start}, where * is a part that is not specified"]
    mass = Descriptors.MolWt(molecule)  # type: ignore[attr-defined]
    return [f"{start} and a molar mass of {mass:,.1f} g/mol"]


def _elements(molecule: Any) -> str:
    """Return the formula without its charge. Isotopes are counted apart, as in `C[13C]H6O`."""
    return _CHARGE.sub("", rdMolDescriptors.CalcMolFormula(molecule, separateIsotopes=True))


def _charge(molecule: Any) -> Words:
    charge = Chem.GetFormalCharge(molecule)
    return [f"Its net charge is {charge:+}"] if charge else []


def _components(molecule: Any) -> Words:
    parts = Chem.GetMolFrags(molecule, asMols=True, sanitizeFrags=False)
    if len(parts) < 2:
        return []
    counts = Counter(map(_component, sorted(parts, key=lambda part: -part.GetNumAtoms())))
    listed: list[Words] = [[_several(count, component)] for component, count in counts.items()]
    return _sentence(f"It has {_number(len(parts))} separate components: ", listed)


def _component(part: Any) -> str:
    if charge := Chem.GetFormalCharge(part):
        return f"{_elements(part)}({abs(charge)}{'+' if charge > 0 else '-'}) ion"
    return f"{_elements(part)} {'molecule' if part.GetNumAtoms(onlyExplicit=False) > 1 else 'atom'}"


def _rings(molecule: Any) -> Words:
    """Rings that share an atom are one system."""
    ends = ((bond.GetBeginAtomIdx(), bond.GetEndAtomIdx()) for bond in molecule.GetBonds() if bond.IsInRing())
    bonds = nx.Graph(list(ends))
    systems = [bonds.subgraph(atoms) for atoms in nx.connected_components(bonds)]
    named: dict[tuple[frozenset[int], int], Mention] = {}
    for mention, query in _table("rings"):
        for atoms in _matches(molecule, query):
            named.setdefault((frozenset(atoms), query.GetNumBonds()), mention)
    kinds: Counter[tuple[str | Mention, str]] = Counter()
    for system in sorted(systems, key=len, reverse=True):
        rings = system.size() - len(system) + 1
        if known := named.get((frozenset(system), system.size())):
            kinds[known, "ring" if rings == 1 else "ring system"] += 1
        elif rings == 1:
            kinds[f"{_number(len(system))}-membered", "ring"] += 1
        else:
            kinds[_CYCLIC.get(rings, f"{_number(rings)}-ring"), "system"] += 1
    return _sentence("It has ", [_counted(count, name, noun) for (name, noun), count in kinds.items()])


def _groups(molecule: Any) -> list[Words]:
    counts = ((mention, len({atoms[0] for atoms in _matches(molecule, query)})) for mention, query in _table("groups"))
    return [_counted(count, mention, "group") for mention, count in counts if count]


def _chains(graph: Molecule) -> Iterator[Words]:
    lengths = [int(name.removeprefix("chain of ")) for name in graph.groups if name.startswith("chain of ")]
    for length in sorted(lengths, reverse=True):
        if length >= LEAST_CHAIN:
            group = f"chain of {length}"
            yield _counted(graph.groups[group], Mention(f"{_number(length)}-carbon", group), "chain")


def _multiple_bonds(molecule: Any) -> Iterator[Words]:
    """The bonds of an aromatic ring are neither double nor single."""
    for order, pattern, formula in (("double", "[#6]=[#6]", "C=C"), ("triple", "[#6]#[#6]", "C≡C")):
        if count := len(set(map(frozenset, _matches(molecule, Chem.MolFromSmarts(pattern))))):
            name = f"non-aromatic {formula}" if order == "double" and molecule.GetAromaticAtoms() else formula
            yield _counted(count, Mention(name, f"{order} bond"), "bond")


def _configuration(molecule: Any) -> Words:
    counts = {
        "atom": sum(atom.GetChiralTag() != Chem.ChiralType.CHI_UNSPECIFIED for atom in molecule.GetAtoms()),
        "double bond": sum(bond.GetStereo() > Chem.BondStereo.STEREOANY for bond in molecule.GetBonds()),
    }
    listed: list[Words] = [[_several(count, noun)] for noun, count in counts.items() if count]
    return _sentence("The configuration is specified at ", listed)


@cache
def _table(section: str) -> list[tuple[Mention, Any]]:
    table = params.read_yaml(Path(__file__).with_suffix(".yaml"))[section]
    return [(Mention(name, group), Chem.MolFromSmarts(pattern)) for name, (pattern, group) in table.items()]


def _matches(molecule: Any, query: Any) -> Sequence[tuple[int, ...]]:
    return molecule.GetSubstructMatches(query, uniquify=False, maxMatches=_ALL_MATCHES)


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def _several(count: int, noun: str) -> str:
    return f"{_number(count)} {noun}{'s' if count > 1 else ''}"


def _counted(count: int, name: str | Mention, noun: str) -> Words:
    """Write `an ester group` or `two ester groups`."""
    if count > 1:
        return [f"{_number(count)} ", name, f" {noun}s"]
    vowel = re.match(r"[aeio]|8|1[18]-", name.text if isinstance(name, Mention) else name)
    return ["an " if vowel else "a ", name, f" {noun}"]


def _sentence(start: str, items: Sequence[Words]) -> Words:
    """List items after the start of a sentence. With no item there is no sentence."""
    words: Words = []
    for at, item in enumerate(items):
        words += [start if not at else " and " if at == len(items) - 1 else ", ", *item]
    return words
