"""The encoder reads a molecule as fragments. They come from its triples, so training and sampling need no RDKit."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from hashlib import blake2s
from typing import Self

from dlm4g import params
from dlm4g.diffusion.shape import Shape
from dlm4g.diffusion.vocabulary import HEAD, REL, SEP, START, TAIL, UNKNOWN, Source
from dlm4g.methods.method import Encoder, Parts
from dlm4g.methods.molecules.pieces import CaptionVocabulary
from dlm4g.molecule import NO_BOND, Molecule

SHELVES = 16  # positions of the compact source. A fragment always lies on the same one.
COLUMNS = 16  # fragments at a position; a shelf with more takes further positions
ATOMS = 512  # numbers that the linear source tells apart
MIN_MOLECULES = 3  # a rarer fragment would only tell training molecules apart
MAX_FRAGMENTS = 50_000


@dataclass
class Library:
    """What a model keeps of its training molecules and their captions."""

    fragments: list[str] = field(default_factory=list)  # those that the source has a feature for
    successors: list[list[int]] = field(default_factory=list)  # the pieces that followed each piece
    captions: list[str] = field(default_factory=list)  # for sample.start=nearest
    molecules: list[str] = field(default_factory=list)  # the canonical SMILES that each of those captions is of
    holders: dict[str, list[int]] = field(default_factory=dict)  # the numbers of the molecules that have each fragment


def kind(atom: str) -> str:
    """Return an atom's label without its number: `C2 H1` gives `C H1`."""
    return re.sub(r"\d+", "", atom, count=1)


def fragments(graph: Molecule) -> set[str]:
    """Return the features that describe a molecule.

    They are its groups, its atoms with their surroundings up to two bonds away, how many it has of each, its charge and
    its size.
    """
    around: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for head, bond, tail in graph.bonds:
        if bond == NO_BOND:
            around[head] = []
        else:
            around[head].append((bond, tail))
            around[tail].append((bond, head))
    flat = {atom: [(_flat(bond), other) for bond, other in bonds] for atom, bonds in around.items()}
    kinds = {atom: kind(atom) for atom in around}
    near = _grown({atom: _flat(label) for atom, label in kinds.items()}, flat)
    counts = Counter(label for labels in (kinds, near, _grown(near, flat)) for label in labels.values())
    counts.update(label for atom, label in _grown(kinds, around).items() if label != near[atom])
    found = {f"{label} >{least}" for label, count in counts.items() for least in (0, 1, 3, 7, 15) if count > least}
    charge = sum(int(signed) for atom in around for signed in re.findall(r"[-+]\d+", atom))
    found |= {f"charge {charge}", *(f"atoms >{2**power}" for power in range((len(around) - 1).bit_length()))}
    return found.union(*({name, f"{name} ={count}"} for name, count in graph.groups.items()))


def _flat(label: str) -> str:
    return re.sub(r" [RSrsEZezMP]$", "", label)


def _grown(labels: Mapping[str, str], around: Mapping[str, list[tuple[str, str]]]) -> dict[str, str]:
    """Take a step of Morgan's algorithm: hash each atom's label together with its bonds and its neighbours' labels."""
    wider = {
        atom: (labels[atom], sorted((bond, labels[other]) for bond, other in bonds)) for atom, bonds in around.items()
    }
    return {
        atom: blake2s(repr(surroundings).encode(), digest_size=5).hexdigest() for atom, surroundings in wider.items()
    }


def learn(graphs: Iterable[Molecule], settings: params.Encode) -> Library:
    """Return a library of the commonest fragments among the training molecules."""
    counts: Counter[str] = Counter()
    for graph in graphs:
        counts.update(fragments(graph) if settings.source == "compact" else _labels(graph))
    ranked = sorted(counts, key=lambda fragment: (-counts[fragment], fragment))
    common = [fragment for fragment in ranked if counts[fragment] >= MIN_MOLECULES]
    return Library(common[:MAX_FRAGMENTS])


def _labels(graph: Molecule) -> set[str]:
    return {label for head, bond, tail in graph.bonds for label in (kind(head), bond, kind(tail))}


class MoleculeEncoder(Encoder):
    """This encodes a whole molecule of any size, as compact fragments or as linear bonds.

    The token UNKNOWN marks a position whose content is in its features.
    """

    vocabulary: CaptionVocabulary

    def __init__(self, settings: params.Encode, vocabulary: CaptionVocabulary, library: Library) -> None:
        self.settings, self.vocabulary, self.library = settings, vocabulary, library
        self.ids = {fragment: number for number, fragment in enumerate(library.fragments, 1)}
        self.offsets = {"atom": 1 + len(self.ids), "position": 1 + len(self.ids) + ATOMS}
        features = self.offsets["position"] + settings.max_source if settings.source == "linear" else 1 + len(self.ids)
        self.shape, self.successors = Shape(len(vocabulary), features), library.successors

    @classmethod
    def of(cls, settings: params.Encode, parts: Parts) -> Self:
        return cls(settings, CaptionVocabulary(parts["vocabulary"]["pieces"]), Library(**parts["library"]))

    def parts(self) -> Parts:
        return {"vocabulary": self.vocabulary.record(), "library": asdict(self.library)}

    def encode(self, graph: Molecule) -> Source:
        if self.settings.source == "compact":
            return tuple(self._shelved(graph))
        first, size = self.offsets["position"], self.settings.max_source
        return tuple((*row, first + index % size) for index, row in enumerate(self._linear(graph)))

    def _shelved(self, graph: Molecule) -> Iterator[tuple[int, ...]]:
        yield START, *[0] * COLUMNS
        ids = sorted(filter(None, map(self.ids.get, fragments(graph))))
        for shelf in range(SHELVES):
            shelved = [number for number in ids if number % SHELVES == shelf]
            for first in range(0, len(shelved), COLUMNS):
                yield UNKNOWN, *(shelved[first : first + COLUMNS] + [0] * COLUMNS)[:COLUMNS]

    def _linear(self, graph: Molecule) -> Iterator[tuple[int, int, int]]:
        """Yield the paper's `[HEAD] atom [REL] bond [TAIL] atom`. An atom is its kind plus its number."""
        for index, (head, bond, tail) in enumerate(graph.bonds):
            yield from ((SEP if index else START, 0, 0), (HEAD, 0, 0), self._atom(head))
            yield from ((REL, 0, 0), (UNKNOWN, self.ids.get(bond, 0), 0), (TAIL, 0, 0), self._atom(tail))

    def _atom(self, atom: str) -> tuple[int, int, int]:
        return UNKNOWN, self.ids.get(kind(atom), 0), self.offsets["atom"] + int(re.findall(r"\d+", atom)[0]) % ATOMS
