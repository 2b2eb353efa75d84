"""Molecules as graphs, their groups, and the pieces of their captions."""

import json

import pytest
from helpers import public_data, saved
from hypothesis import given
from hypothesis import strategies as st
from rdkit import Chem

from dlm4g import Dlm4gError, params
from dlm4g.align.aliases import FIXED_BUDGET, alias_table
from dlm4g.align.link import link
from dlm4g.evaluation.baselines.retrieval import nearest
from dlm4g.evaluation.metrics.edits import edits
from dlm4g.evaluation.metrics.estimates import values
from dlm4g.evaluation.metrics.garbled import garbled
from dlm4g.evaluation.metrics.grounding import Edit, grounding
from dlm4g.graph import Example, Graph, Pair
from dlm4g.methods.molecules.consensus import Consensus
from dlm4g.methods.molecules.fragments import Library, fragments
from dlm4g.methods.molecules.neighbours import Neighbour, Neighbours
from dlm4g.methods.molecules.pairing import keep_captions
from dlm4g.methods.molecules.pieces import CaptionVocabulary
from dlm4g.sources.molecules.graphs import graph as molecule
from dlm4g.sources.molecules.groups import groups, mentions
from dlm4g.sources.read import read

ALANINE, ACETATE = "OC(=O)[C@@H](N)C", "CC(=O)[O-].[Na+]"
VARIED = [
    *(ALANINE, ACETATE, "C/C=C\\C/C=C/CO", "c1ccc2[nH]ccc2c1", "[2H]C([2H])Cl", "O[C@H]1CC[C@@H](N)CC1", "O", "[Fe+3]"),
    *("OC[C@H]1O[C@@H](O)[C@H](O)[C@@H](O)[C@@H]1O", "C[N+](C)(C)C[C@H](O)CC([O-])=O", "C[S@](=O)c1ccccc1"),
]


@given(st.sampled_from(VARIED), st.integers(1, 10**6), st.booleans(), st.booleans())
def test_every_spelling_of_a_molecule_gives_one_graph(smiles, seed, kekule, hydrogens):
    own = Chem.AddHs(Chem.MolFromSmiles(smiles)) if hydrogens else Chem.MolFromSmiles(smiles)
    if kekule:
        Chem.Kekulize(own, clearAromaticFlags=True)
    assert molecule(Chem.MolToRandomSmilesVect(own, 1, randomSeed=seed)[0]) == molecule(smiles)


@pytest.mark.parametrize(
    ("a", "b"),
    [(ALANINE, ALANINE.replace("@@", "@")), ("C/C=C/C", "C/C=C\\C"), (ACETATE, "CC(=O)[O-]"), ("C", "[13CH4]")],
)
def test_isomers_salts_and_isotopes_differ_for_the_model_too(a, b):
    assert molecule(a).bonds != molecule(b).bonds
    assert fragments(molecule(a)) != fragments(molecule(b))


def test_a_salt_keeps_its_ions_and_an_atom_its_traits():
    assert molecule(ACETATE).bonds == (
        ("C1 H3", "single", "C2"),
        ("C2", "double", "O3"),
        ("C2", "single", "O4 -1"),
        ("Na5 +1", "no bond", "Na5 +1"),
    )
    assert ("C1 H3", "single", "C2 H1 S") in molecule(ALANINE).bonds
    assert ("C1 aromatic H1", "aromatic ring", "C2 aromatic H1") in molecule("C1=CC=CC=C1").bonds


@pytest.mark.parametrize(
    ("smiles", "has", "lacks"),
    [
        ("CCCCCCCCCCCCCCCC(=O)O", {"chain of 16": 1, "carboxy": 1}, {"ester", "chain of 15", "ketone"}),
        ("CC(C)CCOC(C)=O", {"chain of 4": 1, "acetate ester": 1}, {"chain of 5", "ether", "hydroxy"}),
        ("Oc1ccc(Cl)cc1Cl", {"phenol": 1, "chlorine": 2, "benzene": 1}, {"cyclohexane", "chain of 6"}),
        ("C[N+](=O)[O-]", {"nitro": 1}, {"anion", "cation", "zwitterion", "amino"}),
    ],
)
def test_groups_are_found_by_structure(smiles, has, lacks):
    found = molecule(smiles).groups
    assert (has.items() <= found.items(), lacks & found.keys()) == (True, set())


def test_every_alias_names_its_own_group_within_the_budget():
    for name, group in groups().items():
        assert len(group.aliases) <= FIXED_BUDGET
        assert isinstance(group.pattern, int) or Chem.MolFromSmarts(group.pattern)
        assert {span.element for alias in group.aliases for span, _ in mentions(alias.strip("*"))} == {name}


def test_groups_are_linked_inside_names_and_an_absent_one_is_an_invention():
    graph, text = molecule("OC(=O)c1ccccc1O"), "İ: a 2-Hydroxybenzoic acid in a bromo retinol, a fluorochrome."
    links, absent = link(graph, text)
    assert [(text[s.start : s.end], s.element) for s in links] == [
        ("Hydroxy", "hydroxy"),
        ("benz", "benzene"),
        ("oic acid", "carboxy"),
    ]
    assert [span.element for span in absent] == ["bromine"]
    assert [span.element for span in link(graph, text, aliases=alias_table([graph], 1)).links] == ["hydroxy"]


def test_an_edit_replaces_one_group_and_the_scores_see_it():
    before = molecule("ClCC")
    [(_, after)] = edits([before, molecule("CCC")], [], seed=0)
    assert after.smiles in ("CCN", "CCO", "CCF", "CCBr")
    examples, bromide = [Example(before)], molecule("BrCC")
    scores = values(
        grounding(examples, ["A chloride, alcohol or diol."], None, [Edit(0, bromide, "A bromide.")]), examples
    )
    # The graph has chlorine, carbon and methyl. Both names of the hydroxy group are one invention.
    assert (scores["groups_present"], scores["invented_entities"], scores["fgt_0"]) == (0.5, 1, 2 * 1 / (3 + 2))
    assert scores["esr"] == pytest.approx(2 / 3)


@pytest.mark.parametrize("others", [0, 1])
def test_a_molecule_with_no_known_group_and_a_caption_that_names_none_agree(others):
    examples = [Example(molecule("[Xe]")), *[Example(molecule("ClCC"))] * others]
    texts = ["A noble gas.", *["A chloride."] * others]
    scores = values(grounding(examples, texts, None), examples, params.Intervals(resamples=100, seed=0))
    assert scores["fgt_0"] == (1 + 0.5 * others) / (1 + others)
    assert (scores.get("entity_recall"), scores.get("groups_present")) == ((1 / 3, 1) if others else (None, None))


def test_the_nearest_neighbour_is_the_most_alike():
    lookup = nearest([Example(molecule(smiles), (smiles,)) for smiles in ("c1ccccc1O", "CCCCCCO", ACETATE)])
    assert [lookup(molecule(smiles)) for smiles in ("CCCCCCCCO", "Cc1ccccc1O")] == ["CCCCCCO", "c1ccccc1O"]


def kept(captions, most=100, seed=0):
    library, pairs = Library(), [Pair(molecule(smiles), text, []) for smiles, text in captions.items()]
    keep_captions(library, pairs, params.Encode(captions=most, seed=seed))
    return library


def test_no_more_captions_are_kept_than_asked_for_and_each_stays_with_its_molecule():
    captions = {smiles: f"It is {number}." for number, smiles in enumerate(VARIED)}
    assert kept(captions, 0) == Library()
    library = kept(captions, 4)
    assert len(library.captions) == 4
    assert library == kept(captions, 4) != kept(captions, 4, seed=1)
    found = [Neighbours(library).own_caption(molecule(smiles)) for smiles in captions]
    assert [own for own, text in zip(found, captions.values(), strict=True) if own == text] == library.captions


def test_a_neighbour_with_the_same_charge_is_nearer_than_the_conjugate_acid():
    index = Neighbours(kept({smiles: smiles for smiles in ("CCCCCCCC(=O)O", "CCCCCC(=O)[O-]", *VARIED[2:8])}))
    found = index.of(molecule("CCCCCCCC(=O)[O-]"))
    assert [caption for caption, _ in found[:2]] == ["CCCCCC(=O)[O-]", "CCCCCCCC(=O)O"]
    assert sum(weight for _, weight in found) == pytest.approx(1)
    assert len(index.of(molecule("[Xe]"))) == 8


def test_a_draft_takes_the_sentences_that_are_agreed_on_and_true_of_the_molecule():
    role, halide = "It has a role as a plant metabolite.", "It is a chloride."
    neighbours = [
        Neighbour("The molecule is an alcohol. It is a bromide. It was first found on Mars in the year 1999.", 0.3),
        Neighbour(f"The molecule is an alcohol. {role} {halide}", 0.35),
        Neighbour(f"The molecule is an ester. {role} {halide}", 0.35),
    ]
    assert Consensus(neighbours, {"hydroxy", "chlorine"}).draft() == ["The molecule is an alcohol.", role, halide]
    assert Consensus(neighbours, {"ester"}).draft() == ["The molecule is an ester.", role]


def test_a_draft_does_not_take_over_a_neighbours_flaws():
    neighbours = [Neighbour("It is (an oil. It is red. It is red.", 0.9), Neighbour("It is a wax. It is red.", 0.1)]
    assert Consensus(neighbours, ()).draft() == ["It is a wax.", "It is red."]


def test_the_share_of_garbled_captions_is_scored():
    sound = ["It is a 2-[(1R)-x]ol(1-). It is red.", "It is in Bacillus sp. B1. It is in Bacillus sp. B2."]
    texts = [*sound, "It is a [(1R]-x)ol.", "It is an ol(1-.", "It is red. It is an oil. It is red."]
    assert [row[0] for row in garbled(texts).rows] == [0, 0, 1, 1, 1]


CAPTIONS = ["It is a (2S,3R)-2-amino-3-hydroxybutanoate(1-).", "It is an N(6)-[(1->4)-beta-D-Glc]5'-O ester, pH 7.3."]


@given(st.lists(st.text(sorted(set("".join(CAPTIONS)) - {" "}), min_size=1), min_size=1).map(" ".join))
def test_pieces_give_a_text_back_letter_for_letter(text):
    pieces = CaptionVocabulary.learn(CAPTIONS * 3, 100)
    assert " It is" in pieces.pieces
    for own in (text, *CAPTIONS):
        assert (pieces.decode(pieces.encode(own)), pieces.ends(pieces.encode(own))[-1]) == (own, len(own))


def record(smiles, title):
    own = Chem.MolFromSmiles(smiles)
    own.SetProp("_Name", title)
    return f"{Chem.MolToMolBlock(own)}> <Description>\nx\n\n$$$$\n"


BUTENE = "C/C=C\\C"
FILES = {
    "a.smi": f"# Two\n{ALANINE} a\n\n{BUTENE}\tb\n",
    "b.smi": f"SMILES Name\r\n{ALANINE} a\r\n{BUTENE} b",
    "lines.txt": f"{ALANINE} a\n{BUTENE} b\n",
    "a.csv": f"My molecules\n\nName;SMILES\na;{ALANINE}\n;\nb;{BUTENE}\n",
    "chebi.txt": f'CID\tSMILES\tdescription\na\t{ALANINE}\t"An" acid\nb\tC/C=C\\\\C\tx\n',
    "m3.csv": f'id,smiles_x,Description\na,{ALANINE},"x, y"\nb,{BUTENE},x\n',
    "a.jsonl": "\n".join(json.dumps({"id": id_, "smiles": own}) for id_, own in (("a", ALANINE), ("b", BUTENE))),
    "a.sdf": record(ALANINE, "a") + record(BUTENE, "b"),
    "sdf-with-no-ending": (record(ALANINE, "a") + record(BUTENE, "b")).replace("\n", "\r\n"),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_molecules(tmp_path, name):
    found = [example.graph for example in read(saved(tmp_path / name, FILES[name]))]
    assert found == [molecule(ALANINE, "a"), molecule(BUTENE, "b")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "smiles,description\nCC,A.\nCCO not smiles,Broken.\n", "line 3: bad SMILES; found 'CCO not smiles'"),
        ("a.csv", "smiles,description\nCC,A.\n,None.\n", "line 3: bad SMILES; found ''"),
        ("a.smi", "CC\n\nC(C\n", "line 3: bad SMILES"),
        ("a.smi", "CCé\n", "line 1: bad SMILES"),
        ("a.smi", "C(C)(C)(C)(C)C\n", "line 1: bad SMILES.*valence"),
        ("a.smi", "C" * 2001, "too many atoms; it has 2,001; the limit is 2,000"),
        ("a.sdf", record("C", "a") + "b\nbroken\n$$$$\n", "line 11: the record that starts here is not a valid"),
    ],
)
def test_a_bad_molecule_is_reported_with_its_line(tmp_path, name, content, message):
    with pytest.raises(Dlm4gError, match=message):
        read(saved(tmp_path / name, content))


def test_no_triples_pass_for_a_molecule():
    with pytest.raises(Dlm4gError, match="head is empty"):
        Graph.of(molecule("C").triples)


@pytest.mark.parametrize(
    ("name", "rows", "texts"),
    [("chebi20-test.txt", 3300, 3300), ("m3-20m-bbbp-200.csv", 198, 192)],
)
@pytest.mark.slow
def test_every_valid_published_row_is_read(name, rows, texts):
    """Two of M3-20M's 200 give an atom too many bonds, and six others have no description."""
    examples = read(public_data(f"molecules/{name}"), skip_invalid=True)
    assert (len(examples), sum(len(example.texts) for example in examples)) == (rows, texts)
