"""A structure's caption says only what is true of it."""

import csv
import re

import pytest
from helpers import public_data
from rdkit.Chem import Fragments

from dlm4g.sources.molecules import graphs
from dlm4g.writing.structure import caption

COUNTS = {"a": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9}


def text(smiles):
    return caption(graphs.graph(smiles)).text


def test_a_whole_caption():
    assert text("C[C@H](N)C(=O)OC/C=C/c1ccccc1") == (
        "The molecule has the formula C12H15NO2 and a molar mass of 205.3 g/mol. It has a benzene ring. "
        "It contains a carboxylic ester group and a primary amino group. "
        "Its carbon skeleton includes a non-aromatic C=C bond. "
        "The configuration is specified at one atom and one double bond."
    )


@pytest.mark.parametrize(
    ("smiles", "said", "unsaid"),
    [
        ("C1CCNCC1", "a piperidine ring", "pyridine"),
        ("C1CCC2CCCCC2C1", "a bicyclic system", "naphthalene"),
        ("c1ccc2ccccc2c1", "a naphthalene ring system", "benzene"),
        ("C12C3C4C1C5C2C3C45", "a pentacyclic system", "six"),
        ("C1CCCCCCC1", "an eight-membered ring", "system"),
        ("CC(=O)O", "a carboxy group", "hydroxy"),
        ("CC(N)=O", "an amide group", "amino"),
        ("CC(=O)OC(C)=O", "C4H6O3", "ester"),
        ("COS(=O)(=O)O", "a sulfate group", "sulfo "),
        ("FC(F)(F)CCl", "a trifluoromethyl group and a chloro group", "fluoro group"),
        ("CC(=O)[O-]", "The anion has the formula C2H3O2 and a molar mass of 59.0 g/mol. Its net charge is -1", "y g"),
        ("[NH3+]CC(=O)[O-]", "a carboxylate group and a protonated amino group", "charge"),
        ("[Ca+2].[Cl-].[Cl-].O", "components: one H2O molecule, one Ca(2+) ion and two Cl(1-) ions", "chloro"),
        ("[2H]O[2H]", "D2O", "H2O"),
        ("*CO", "not specified", "mass"),
        ("CCCCCCCCCCCCCCCCCCO", "an 18-carbon chain", "ring"),
    ],
)
def test_a_name_is_used_only_where_it_is_true(smiles, said, unsaid):
    assert (said in text(smiles), unsaid in text(smiles)) == (True, False), text(smiles)


def test_every_spelling_gives_one_caption_whose_spans_name_the_graphs_groups():
    graph = graphs.graph("OC(=O)c1ccccc1O", "acid")
    output = caption(graph)
    assert (output.id, output.text, output.doubts) == ("acid", text("Oc1c(cccc1)C(O)=O"), [])
    spans = [(output.text[span.start : span.end], span.element) for span in output.spans]
    assert spans == [(name, name) for name in ("benzene", "carboxy", "hydroxy")]


@pytest.mark.slow
def test_the_counts_are_those_of_rdkits_own_descriptors():
    counters = {
        "aldehyde": Fragments.fr_aldehyde,
        "sulfone": Fragments.fr_sulfone,
        "carboxy(?:late)?": Fragments.fr_COO,
        "hydroxy": lambda molecule: Fragments.fr_Al_OH(molecule) + Fragments.fr_Ar_OH(molecule),
    }
    with public_data("molecules/chebi20-validation.txt").open() as file:
        every = [row["SMILES"] for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]
    for smiles in every[::10]:
        said, molecule = text(smiles), graphs.parse(smiles)
        for name, counter in counters.items():
            counts = re.findall(rf"(\w+) {name} group", said)
            assert sum(COUNTS.get(count.replace("an", "a")) or int(count) for count in counts) == counter(molecule)
