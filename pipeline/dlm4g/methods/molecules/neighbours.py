"""The training molecules that are most like a given one are found by their fragments, without RDKit."""

from itertools import chain
from typing import NamedTuple

import numpy as np

from dlm4g.methods.molecules.fragments import Library, fragments
from dlm4g.molecule import Molecule
from dlm4g.sources.molecules.groups import groups
from dlm4g.sources.molecules.sentences import is_garbled

NEIGHBOURS = 32
RIDGE = 0.3  # how much the captions of two like molecules are expected to differ by chance
GROUP_WEIGHT = 3.0
CHARGE_WEIGHT = 12.0  # an acid and its anion share most fragments, and little of their captions
IONS = ("anion", "cation", "zwitterion")


class Neighbour(NamedTuple):
    caption: str
    weight: float


class Neighbours:
    """This searches the captions that a library keeps.

    Similarity is Tanimoto's, over fragments that count for more if they are rare, a group or a charge.
    """

    def __init__(self, library: Library) -> None:
        self._captions, self._known = library.captions, {own: n for n, own in enumerate(library.molecules)}
        self._ids = {fragment: number for number, fragment in enumerate(library.holders)}
        counts = [len(holders) for holders in library.holders.values()]
        self._weights = np.array(list(map(self._weight, self._ids, counts)))
        holders = np.fromiter(chain.from_iterable(library.holders.values()), np.int64)
        held = np.repeat(np.arange(len(counts)), counts)
        self._holders = np.split(holders, np.cumsum(counts)[:-1])
        self._held = np.split(held[holders.argsort(kind="stable")], np.bincount(holders).cumsum()[:-1])
        self._sizes = np.bincount(holders, self._weights[held])

    def own_caption(self, graph: Molecule) -> str:
        """Return the caption that training had for this very molecule, or the empty string if it had no sound one."""
        caption = self._captions[self._known[graph.smiles]] if graph.smiles in self._known else ""
        return "" if is_garbled(caption) else caption

    def of(self, graph: Molecule) -> list[Neighbour]:
        """Return the most similar molecules' captions, the nearest first, with weights that sum to 1.

        The weights are those of kernel regression (ordinary kriging). Neighbours that are like each other share one
        vote, and one that has only what the molecule lacks may count against its words.
        """
        own = sorted(fragments(graph))
        ids = [self._ids[fragment] for fragment in own if fragment in self._ids]
        size = self._weights[ids].sum() + sum(self._weight(f, 0) for f in own if f not in self._ids)
        shared = np.zeros(len(self._captions))
        for number in ids:
            shared[self._holders[number]] += self._weights[number]
        similarity = shared / (size + self._sizes - shared)
        nearest = (-similarity).argsort(kind="stable")[:NEIGHBOURS]
        kernel, ones = self._similarities(nearest) + RIDGE * np.eye(len(nearest)), np.ones(len(nearest))
        fitted, even = np.linalg.solve(kernel, np.stack([similarity[nearest], ones], 1)).T
        weights = fitted + even * (1 - fitted.sum()) / even.sum()
        return [Neighbour(self._captions[n], weight) for n, weight in zip(nearest, weights.tolist(), strict=True)]

    def _similarities(self, molecules: np.ndarray) -> np.ndarray:
        """Return the similarity of each of these training molecules to each."""
        held = [self._held[number] for number in molecules]
        ids, columns = np.unique(np.concatenate(held), return_inverse=True)
        has = np.zeros((len(held), len(ids)))
        has[np.repeat(np.arange(len(held)), list(map(len, held))), columns] = 1
        shared, sizes = (has * self._weights[ids]) @ has.T, self._sizes[molecules]
        return shared / (sizes[:, None] + sizes - shared)

    def _weight(self, fragment: str, holders: int) -> float:
        name = fragment.partition(" =")[0]
        is_charge = name in IONS or name.startswith("charge ")
        rarity = np.log((len(self._captions) + 2) / (holders + 1)) ** 0.5
        return rarity * (CHARGE_WEIGHT if is_charge else GROUP_WEIGHT if name in groups() else 1)
