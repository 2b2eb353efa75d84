"""Lists, references and edits: what makes the text of any graph readable and stable."""

import re

import pandas as pd
import pytest
import rdflib
from helpers import graph
from hypothesis import given, settings
from hypothesis import strategies as st

import dlm4g
from dlm4g.methods.corpus.lexicon import Lexicon
from dlm4g.methods.slots.cues import FREE
from dlm4g.methods.slots.rendering import flat
from dlm4g.writing.entities import Entities
from dlm4g.writing.realization import spelled
from dlm4g.writing.referring import refer
from dlm4g.writing.trees import Sentence, Word

ADA = [
    ("Ada Lovelace", "birthPlace", "London"),
    ("Ada Lovelace", "birthDate", "1815-12-10"),
    ("Ada Lovelace", "deathPlace", "Marylebone"),
    ("Ada Lovelace", "nationality", "England"),
    ("Ada Lovelace", "occupation", "mathematician"),
    ("London", "leader", "Sadiq Khan"),
    ("London", "populationTotal", "8866180"),
]


@pytest.fixture(scope="module")
def model():
    return dlm4g.load("shipped")


def text(model, triples):
    [output] = model.generate(triples)
    assert output.missing == ()
    return output.text


def sentences(text):
    return re.split(r"(?<=\.) ", text)


def test_tuples_frames_and_rdflib_graphs_give_one_text(model):
    frame = pd.DataFrame(ADA[:2], columns=["Subject", "Predicate", "Object"]).iloc[::-1, ::-1]
    rdf = rdflib.Graph().parse(
        data='@prefix : <http://e.org/> . :Ada_Lovelace :birthPlace :London ; :birthDate "1815-12-10" .'
    )
    assert len({text(model, given) for given in (ADA[:2], [ADA[:2]], iter(ADA[:2]), frame, rdf, [rdf])}) == 1
    with pytest.raises(dlm4g.Dlm4gError, match="row 2: a triple's tail is empty"):
        model.generate(pd.DataFrame({"s": ["a", "a"], "p": ["b", "c"], "o": [1, None]}))


@pytest.mark.parametrize(
    ("relation", "value"),
    [("BIRTH_DATE", "10 Dec 1815"), ("Date of Birth", "December 10, 1815"), ("birthdate", "1815-12-10 00:00:00")],
)
def test_the_spelling_of_a_relation_or_date_does_not_change_the_text(model, relation, value):
    assert text(model, [ADA[0], ("Ada Lovelace", relation, value)]) == text(model, ADA[:2])


@pytest.mark.parametrize(
    ("values", "listed"),
    [(["Oats", "Milk", "Salt", "Figs"], "figs, milk, oats and salt"), (["A, B", "C", "D"], "A, B; C; and D")],
)
def test_many_values_become_one_list(model, values, listed):
    assert listed in text(model, [("Porridge", "ingredient", value) for value in values])


@pytest.mark.parametrize(
    ("relation", "expected"),
    [
        ("worksAt", "Zed works at Orb."),
        ("made from", "Zed is made from Orb."),
        ("owns", "Zed owns Orb."),
        ("graduatedFrom", "Zed graduated from Orb."),
        ("near", "Zed is near Orb."),
        ("INSTANCE_OF", "Zed is an orb."),
        ("hasSupplier", "The supplier of Zed is Orb."),
    ],
)
def test_an_unknown_relation_gets_a_frame_that_suits_its_label(model, relation, expected):
    assert text(model, [("Zed", relation, "Orb")]).replace("the Orb", "Orb").replace("The Zed", "Zed") == expected


def test_a_verb_is_not_said_of_another_facts_value(model):
    written = text(model, [("Zed", "mentor", "Orb"), ("Zed", "worksWith", "Pin")])
    assert re.search(r"\b(?:Zed|it) works with Pin\b", written)
    written = text(model, [("Dune", "author", "Frank Herbert"), ("Dune", "coverArtist", "John Schoenherr")])
    assert "is John Schoenherr and was" not in written


def test_a_sentence_about_unknown_relations_borrows_no_word_from_known_ones(model):
    labels = ["torque", "shelf life", "steward", "reviewed by", "pole length", "depends on"]
    written = text(model, [(f"Zed{n // 2}", label, f"Orb{n}") for n, label in enumerate(labels)])
    assert set(re.findall(r"\b[a-z]+\b", written.lower())) <= {*FREE, *" ".join(labels).split(), "also"}


@pytest.mark.parametrize(
    ("label", "said"), [("POLE_POSITION", "pole position"), ("LAPS", "laps"), ("GDP_RANK", "GDP rank"), ("ID", "ID")]
)
def test_of_a_label_in_capitals_only_acronyms_stay_so(label, said):
    assert Lexicon().relation(label) == said


def test_facts_that_share_no_entity_never_share_a_sentence(model):
    written = text(model, [(f"Town{n}", "country", f"Land{n}") for n in range(4)])
    assert [len(set(re.findall(r"\d", sentence))) for sentence in sentences(written)] == [1] * 4


def test_a_person_is_neither_it_nor_gendered_nor_one_name_repeated(model):
    written = text(model, ADA[:5])
    assert not re.search(r"(?i)\b(he|she|his|her|it|its)\b", written)
    assert written.count("Ada Lovelace") < written.count("Lovelace")


@pytest.mark.parametrize(
    ("name", "facts", "expected"),
    [
        ("Jo Bell", ["born | 1"], "Jo Bell is x. Bell is x. Bell's x. Bell is x."),
        ("Jo Bell", ["born | 1", "spouse | Al Bell"], "Jo Bell is x. Jo Bell is x. Jo Bell's x. Jo Bell is x."),
        ("Jo Bell", ["gender | Female"], "Jo Bell is x. She is x. Her x. Bell is x."),
        ("Jo Bell", ["gender | non-binary"], "Jo Bell is x. Bell is x. Bell's x. Bell is x."),
        ("Jo Bell", ["salary | 1"], "Jo Bell is x. Jo Bell is x. Jo Bell's x. Jo Bell is x."),
        ("Big Hall", ["floors | 1"], "Big Hall is x. It is x. Its x. Big Hall is x."),
    ],
)
def test_a_reference_says_no_more_than_the_graph(name, facts, expected):
    own = graph(*(f"{name} | {fact}" for fact in facts))
    entities = Entities(own.triples, {e: e for e in own.entities}, {"born": 4, "floors": -4})
    said = [flat([Word(name, name), *map(Word, rest.split())]) for rest in ("is x .", "is x .", "' s x .", "is x .")]
    refer([Sentence(tree, (), opener, topic) for tree, opener, topic in said], entities)
    assert " ".join(spelled(tree).text for tree, *_ in said) == expected


@pytest.mark.parametrize(
    ("after", "touched"),
    [
        ([*ADA[:5], ("London", "leader", "Jo Bell"), ADA[6]], "Sadiq Khan"),
        (ADA[:-1], "8,866,180"),
        ([*ADA, ("Ada Lovelace", "almaMater", "Home")], "nothing"),
    ],
)
def test_an_edit_leaves_the_other_sentences_word_for_word(model, after, touched):
    revision = model.edit(ADA, after)
    assert (revision.before.text, revision.after.missing) == (text(model, ADA), ())
    assert all(own in revision.after.text for own in sentences(revision.before.text) if touched not in own)
    assert touched not in revision.after.text
    assert revision.changes


entities = st.sampled_from(["Jo Bell", "Zoë", "村上春樹", "iPhone 4S", "[SEP]", "A, B", "1815-12-10", "12"])
relations = st.sampled_from(["birthPlace", "country", "leader", "maintenanceContractor", "好き", "gender"])
graphs = st.lists(st.tuples(entities, relations, entities), min_size=1, max_size=12)


@settings(max_examples=20)
@given(graphs, graphs)
def test_any_graph_and_any_edit_lose_no_name(model, before, added):
    after = before[::2] + added[:2]
    revision = model.edit(before, after)
    assert revision.before.text == model.generate(before[::-1])[0].text
    for triples, output in ((before, revision.before), (after, revision.after)):
        named = {}
        for span in reversed(output.spans):
            named[span.element] = output.text[span.start : span.end]
        entities = dlm4g.Graph.of(triples).entities
        assert [named[e].replace("10 December 1815", "1815-12-10") for e in entities] == list(entities)
