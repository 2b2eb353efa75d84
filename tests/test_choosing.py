"""What a user leaves out stays out, a saved phrases file pins the types, and a graph can be said subject by subject."""

import json

import networkx as nx
import pytest
from helpers import saved
from reading import INPUTS

import dlm4g

FOLDER = INPUTS / "choosing"
FIRM = [
    ("Mara Voss", "manager", "Tom Reel"),
    ("Mara Voss", "city", "Harwick"),
    ("Tom Reel", "salary", "90000"),
    ("Tom Reel", "assistant", "Ida Kern"),
    ("Ida Kern", "phone", "555 0100"),
]


@pytest.fixture(scope="module")
def model():
    return dlm4g.load("shipped")


def said(output):
    return {triple for sentence in output.sentences for triple in sentence.triples}


def test_nothing_is_said_of_a_nested_record_whose_key_is_skipped(cli):
    result = cli("generate", FOLDER / "skip-nested.json", "--skip", "manager")
    assert "Harwick" in result.out
    assert not any(word in result.out for word in ("Tom", "Reel", "90"))
    assert "Facts left out on request: 2." in result.err


@pytest.mark.parametrize("options", [{"skip": "manager"}, {"phrases": {"Manager": "skip"}}])
@pytest.mark.parametrize("back", [[], [("Ida Kern", "admires", "Mara Voss")]], ids=["chain", "cycle"])
def test_nothing_is_said_that_hangs_on_a_skipped_fact_alone(model, options, back):
    [output] = model.generate(FIRM + back, **options)
    assert said(output) == {FIRM[1]}


@pytest.mark.parametrize(
    "manager",
    [
        {"salary": 90000},
        {"pay": {"salary": 90000}},
        [{"salary": 90000}, {"salary": 90001}],
        {"name": "Tom", "salary": 90000},
    ],
)
@pytest.mark.parametrize("skip", ["manager", "salary"])
def test_a_skipped_key_hides_all_that_lies_under_it(cli, tmp_path, manager, skip):
    data = saved(tmp_path / "a.json", json.dumps([{"name": "Mara Voss", "city": "Harwick", "manager": manager}]))
    assert "90,000" in cli("generate", data).out
    result = cli("generate", data, "--skip", skip)
    assert (result.status, "Harwick" in result.out, "90" in result.out) == (0, True, False)


def test_a_node_outlives_a_skipped_edge_and_an_edges_property_can_be_skipped(model):
    network = nx.DiGraph()
    network.add_node("Ann", salary=70000)
    network.add_node("No", city="Oslo")
    network.add_edge("Ann", "No", relation="likes", salary=90000, since=2009)
    network.add_edge("Ann", "NA", relation="visits")
    [whole], [unlinked], [unpaid] = (model.generate(network, skip=skip) for skip in ((), "likes", "salary"))
    assert all(part in whole.text for part in ("likes No", "visits NA", "70,000", "90000"))
    assert ("Oslo" in unlinked.text, "likes" in unlinked.text) == (True, False)
    assert ("2009" in unpaid.text, "000" in unpaid.text) == (True, False)


def test_a_row_with_no_fact_is_neither_aligned_nor_scored(cli, tmp_path):
    data = saved(tmp_path / "a.csv", "name,city,text\nOrb,Oslo,Orb is in Oslo.\nPin,,\nZed,Lima,Zed is in Lima.\n")
    assert cli("generate", data, "--output", "out.txt").status == 0
    assert len(cli("align", data, "--detector", "none", "--format", "jsonl").out.splitlines()) == 2
    scored = cli("score", data, "--outputs", "out.txt", "--metrics", "bleu,recall", "--detector", "none", "--json")
    assert json.loads(scored.out)["entity_recall"] == 1


def test_what_another_fact_leads_to_is_still_said(model):
    [output] = model.generate([*FIRM, ("Mara Voss", "mentor", "Ida Kern")], skip="manager")
    assert {fact.relation for fact in said(output)} == {"city", "mentor", "phone"}


def test_a_relation_includes_its_negated_and_qualified_facts(cli, model):
    assert cli("generate", FOLDER / "skip-negated.csv", "--skip", "treats").out == "\n"
    only = cli("generate", FOLDER / "skip-negated.csv", "--only", "treats").out
    assert "does not treat flu" in only
    assert "treats gout" in only
    facts = [("Orb", "not owns [from 2009]", "Pin"), ("Orb", "owns", "Zed"), ("Orb", "city", "Oslo")]
    assert said(model.generate(facts, skip="owns")[0]) == {facts[2]}
    assert said(model.generate(facts, skip="not owns")[0]) == set(facts[1:])


@pytest.mark.parametrize(
    "flags", [("--skip", "salery"), ("--skip", "wage"), ("--only", "cty"), ("--phrases", "p.yaml")]
)
def test_a_mistyped_relation_is_refused_before_any_text(cli, tmp_path, flags):
    saved(tmp_path / "p.yaml", "salery: skip")
    result = cli("generate", FOLDER / "skip-typo.csv", *flags)
    assert (result.status, result.out) == (2, "")
    assert "is no relation of the input; the nearest is" in result.err


def test_python_refuses_a_mistyped_relation_but_not_one_that_these_graphs_happen_to_lack(model):
    with pytest.raises(dlm4g.Dlm4gError, match="the nearest is salary"):
        model.generate(FIRM, skip="salery")
    assert said(model.generate(FIRM[:2], skip="salary")[0]) == set(FIRM[:2])


@pytest.mark.parametrize(
    ("data", "phrases", "text"),
    [
        ("ok.csv", "merge-key.yaml", "Orb is in Harwick."),
        ("ok.csv", "escape.yaml", "Orb is in ␛[31mHarwick."),
        ("ok.csv", "seconds.yaml", "Orb has a lap time (s) of Harwick."),
        ("the.csv", "the.yaml", "Ember Stove is available to pre-order."),
    ],
)
def test_a_phrase_is_used_word_for_word(cli, data, phrases, text):
    assert cli("generate", FOLDER / data, "--phrases", FOLDER / phrases).out.strip().removeprefix("The ") == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ((FOLDER / "bad-date-key.yaml").read_text(), "not valid YAML (month must be in 1..12"),
        ("? [[a]]\n: skip", "p.yaml"),
        ("version: 3", "has format version 3"),
        ("version: 2\ncity: skip", "line 2: city is no section"),
        ("version: 2\nvalues: [city]", "line 2: values needs an indented entry"),
        ("version: 2\nvalues:\n  city: {type: town}", "line 3: type must be one of"),
    ],
)
def test_a_faulty_file_gets_one_message(cli, tmp_path, content, cause):
    result = cli("generate", FOLDER / "ok.csv", "--phrases", saved(tmp_path / "p.yaml", content))
    assert (result.status, result.out, result.err.count("error:")) == (2, "", 1)
    assert cause in result.err


def test_a_flat_file_may_word_a_relation_named_version(model):
    [output] = model.generate([("Orb", "version", "2.10")], phrases={"version": "{s} is at release {o}"})
    assert output.text == "Orb is at release 2.10."


def test_a_cells_own_unit_wins_over_that_of_a_phrase(model):
    rows = [{"name": "Orb", "weight_kg": "2", "fee": "5"}, {"name": "Pin", "weight_kg": "5 lb", "fee": "€20"}]
    texts = [o.text for o in model.generate(rows, phrases={"weight_kg": "{s} weighs {o} kg", "fee": "{s} costs ${o}"})]
    assert all(part in texts[0] for part in ("weighs 2 kg", "costs $5"))
    assert all(part in texts[1] for part in ("weighs 5 lb", "costs €20"))
    assert "kg" not in texts[1]


def test_a_saved_phrases_file_makes_a_rows_text_depend_on_that_row_alone(cli, tmp_path):
    header, row = "name,opened,region,size\n", "Alder Hall,03/04/2027,NO,Y\n"
    whole = saved(tmp_path / "whole.csv", f"{header}{row}Birch Hall,12/25/2026,SE,M\n")
    alone = saved(tmp_path / "alone.csv", header + row)
    assert cli("phrases", whole, "--output", "p.yaml").status == 0
    first = cli("generate", whole).out.splitlines()[0]
    assert "4 March 2027" in first
    assert cli("generate", alone).out.strip() != first
    assert cli("generate", alone, "--phrases", "p.yaml").out.strip() == first
    assert "March 4, 2027" in cli("generate", alone, "--phrases", "p.yaml", "--locale", "en-US").out


def test_new_columns_are_added_to_each_section_of_a_saved_file(cli, tmp_path):
    mine = (
        'version: 2\nrelations:\n    # Mine\n    city: "{s} lies in {o}"\n\n# Types\nvalues:\n    city: {type: code}\n'
    )
    saved(tmp_path / "p.yaml", mine)
    assert cli("phrases", FOLDER / "skip-typo.csv", "--output", "p.yaml").status == 0
    again = (tmp_path / "p.yaml").read_text()
    assert [line for line in again.splitlines() if line and line in mine.splitlines()] == list(
        filter(None, mine.splitlines())
    )
    assert again.count("\n    salary:") == 2
    assert "lies in Harwick" in cli("generate", FOLDER / "skip-typo.csv", "--phrases", "p.yaml").out


def test_per_entity_gives_each_subject_a_passage(cli, tmp_path):
    graph = saved(tmp_path / "a.jsonl", json.dumps({"triples": FIRM}))
    records = list(map(json.loads, cli("generate", graph, "--per", "entity", "--format", "jsonl").out.splitlines()))
    assert [record["id"] for record in records] == ["Mara Voss", "Tom Reel", "Ida Kern"]
    for record in records:
        facts = [tuple(triple) for sentence in record["sentences"] for triple in sentence["triples"]]
        assert sorted(facts) == sorted(fact for fact in FIRM if fact[0] == record["id"])
    assert "Reel" not in cli("generate", graph, "--per", "entity", "--skip", "manager", "--format", "csv").out
