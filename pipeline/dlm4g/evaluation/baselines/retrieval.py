"""These baselines write nothing: they give a molecule the caption of a training molecule."""

import random
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from rdkit import DataStructs
from rdkit.Chem import rdFingerprintGenerator

from dlm4g.graph import Example, Graph
from dlm4g.molecule import as_molecule
from dlm4g.sources.molecules.graphs import parse

Lookup = Callable[[Graph], str]


def at_random(training: Sequence[Example]) -> Lookup:
    """Return a lookup that gives the caption of a random training molecule, seeded by the SMILES."""
    return lambda graph: random.Random(as_molecule(graph).smiles).choice(training).texts[0]


def nearest(training: Sequence[Example]) -> Lookup:
    """Return a lookup that gives the caption of the most similar training molecule.

    Similarity is Tanimoto's, between Morgan fingerprints of radius 2 and 2,048 bits.
    """
    generator = rdFingerprintGenerator.GetMorganGenerator(radius=2, fpSize=2048)

    def fingerprint(graph: Graph) -> Any:
        return generator.GetFingerprint(parse(as_molecule(graph).smiles))

    known = [fingerprint(example.graph) for example in training]

    def lookup(graph: Graph) -> str:
        return training[int(np.argmax(DataStructs.BulkTanimotoSimilarity(fingerprint(graph), known)))].texts[0]

    return lookup
