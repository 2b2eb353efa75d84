"""The shipped model says a label as it is meant: no sense, unit, direction or negation is added or lost."""

import re

import pytest
from helpers import ROOT

import dlm4g
from dlm4g.writing import planning

INPUTS = ROOT / "tests/inputs/wording"


@pytest.fixture(scope="module")
def model():
    return dlm4g.load("shipped")


@pytest.mark.parametrize(
    ("name", "holds", "lacks"),
    [
        ("shared-tail.csv", ["Orla Venn was born in Kelmouth.", "Imre Dask died in Kelmouth."], ["who ", "which "]),
        ("same_pair.csv", ["capital", "largest city", "nationality", "born in France"], []),
        ("predecessor.csv", ["The predecessor of Windows 11 is Windows 10."], []),
        ("false-relation.csv", ["genre", "region", "title"], ["music", "plays", "dish"]),
        (
            "verb-as-noun.tsv",
            [
                "Velotrin disrupts cell division",
                "complicates pregnancy",
                "palliates joint pain",
                "ZORB1 upregulates KLM4",
                "practises fencing",
            ],
            [],
        ),
        ("invented_units.csv", ["165", "40", "77 euro"], ["metre", "meter", "cm", "dollar", "$"]),
        ("spelled_units.csv", ["Tower is 300 feet tall.", "2 miles"], ["metre", "feet feet"]),
        ("relation_marks.csv", ["birth place ?", "5%"], []),
        ("version.csv", ["2024.1.2"], ["January"]),
        ("underscores.csv", ["my_file.py", r"C:\my_dir\a_b"], []),
        ("surname.csv", ["Night Ferry is a", "thriller"], [". Ferry", " Ferry's genre is thriller. Ferry"]),
        ("article.csv", ["Kel Light is an unidentified object."], []),
    ],
)
def test_a_file_that_was_said_wrongly(model, name, holds, lacks):
    text = " ".join(output.text for output in model.generate(dlm4g.read(INPUTS / name)))
    assert [part for part in holds if part not in text] + [part for part in lacks if part in text] == [], text


@pytest.mark.parametrize(
    ("relation", "tail", "expected"),
    [
        ("waterproof", "true", "Orb is waterproof."),
        ("in_stock", "FALSE", "Orb is not in stock."),
        ("has_sauna", "no", "Orb does not have a sauna."),
        ("acquired", "Pinecrest", "Orb acquired Pinecrest."),
        ("ACQUIRED_BY", "Pinecrest", "Orb was acquired by Pinecrest."),
        ("acquired", "2019", "Orb was acquired in 2019."),
        ("may contain", "peanuts", "Orb may contain peanuts."),
        ("not treats", "asthma", "Orb does not treat asthma."),
        ("bedrooms", "1", "Orb has 1 bedroom."),
        ("depends on", "auth_service", "Orb depends on auth_service."),
        ("founded by", "Alan_Bean", "Orb was founded by Alan Bean."),
        ("ships to", "Netherlands", "Orb ships to the Netherlands."),
        ("comment", "Sold out in the first week.", "The comment of Orb is “Sold out in the first week.”"),
        ("depth_m", "40 m", "Orb has a depth of 40 m."),
        ("owns [from 2009 to 2015]", "Pinecrest", "Orb owns Pinecrest (from 2009 to 2015)."),
    ],
)
def test_one_fact(model, relation, tail, expected):
    [output] = model.generate([("Orb", relation, tail)])
    assert (output.text, output.missing) == (expected, ())


@pytest.mark.parametrize(
    "label", ["frobnicated", "zorp_enabled", "can_glide", "needs a permit", "halal", "has been audited"]
)
def test_a_boolean_is_negated_exactly_when_it_is_false(model, label):
    texts = [output.text for output in model.generate([[("Orb", label, value)] for value in ("true", "false")])]
    assert [len(re.findall(r"\b(?:not|cannot|marked no)\b", text)) for text in texts] == [0, 1]
    assert not re.search("true|false", " ".join(texts))


@pytest.mark.parametrize(
    ("name", "shortened"), [("Maria Gonzalez", True), ("Wang Fang", False), ("Night Ferry", False)]
)
def test_a_name_is_shortened_only_after_a_sure_given_name(model, name, shortened):
    facts = ["born in Oslo", "reports to Jo", "works for Orb", "speaks French", "manages Pin", "studied at Yale"]
    [output] = model.generate([(name, *fact.rsplit(" ", 1)) for fact in facts])
    assert (output.text.count(name.split()[1]) > output.text.count(name)) == shortened


def test_renaming_changes_at_most_an_article_or_a_pronoun(model):
    def written(head, tail):
        facts = [("supplier", tail), ("weight", "3 kg"), ("ships to", "Oslo"), ("color", "red"), ("recyclable", "yes")]
        text = model.generate([(head, *fact) for fact in facts])[0].text.replace(head, "X").replace(tail, "Y")
        return re.sub(
            r"\b(?:its|X's)", "X's", re.sub(r"\bit\b", "X", re.sub(r"\bthe (?=[xy]\b)", "", text.lower()))
        ).lower()

    assert (
        len(
            {
                written(*names)
                for names in [("Orb 3", "Acme"), ("srv-042", "Payments Team"), ("Harbour Bridge", "Jo Bell")]
            }
        )
        == 1
    )


@pytest.mark.parametrize("tail", ["12.5", "2020-03-01"])
def test_subjects_that_cannot_share_a_sentence_are_tried_together_only_once(model, monkeypatch, tail):
    tried, holds = [], planning.holds
    monkeypatch.setattr(planning, "holds", lambda messages: tried.extend(messages) or holds(messages))
    [output] = model.generate([(f"Crate {n}", "audit", tail) for n in range(200)])
    assert len(output.sentences) == 200
    assert len(tried) < 200 * 10
