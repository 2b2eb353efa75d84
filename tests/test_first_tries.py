"""Files are read rightly at the first try: wrapped graphs, lists across a sheet, and a document about itself."""

import json

import pytest
from helpers import saved
from openpyxl import Workbook
from reading import facts, lines

import dlm4g
from dlm4g.errors import Dlm4gError
from dlm4g.sources.labels.spellings import label_words


def network(start, relation, end):
    nodes = [{"id": "1", "label": start}, {"id": "2", "label": end}]
    return {"nodes": nodes, "edges": [{"source": "1", "target": "2", "relation": relation}]}


@pytest.mark.parametrize("wrap", [lambda both: {"graphs": both}, lambda both: both, lambda both: {"data": both}])
def test_each_graph_of_a_list_is_a_property_graph(tmp_path, wrap):
    both = [network("Orb", "owns", "Fen"), network("Kel", "supplies", "Orb")]
    graphs = dlm4g.read(saved(tmp_path / "a.json", json.dumps(wrap(both))))
    assert [lines([graph]) for graph in graphs] == [["Orb | owns | Fen"], ["Kel | supplies | Orb"]]


def test_a_record_that_holds_a_graph_keeps_its_own_facts(tmp_path):
    records = [{"name": "Orb", "town": "Kelmouth", "network": network("Ada", "knows", "Imre")}]
    assert "Orb | town | Kelmouth" in facts(saved(tmp_path / "a.json", json.dumps(records)))


def test_the_rows_of_an_answer_of_neo4j_are_one_graph(tmp_path):
    def row(id_, type_, end):
        nodes = [{"id": "1", "labels": ["Person"], "properties": {"name": "Ada"}}, end]
        edge = {"id": id_, "type": type_, "startNode": "1", "endNode": end["id"], "properties": {}}
        return {"graph": {"nodes": nodes, "relationships": [edge]}}

    firm = {"id": "2", "labels": ["Firm"], "properties": {"name": "Orb"}}
    phone = {"id": "3", "labels": ["Phone"], "properties": {"value": "555-0100"}}
    answer = {"results": [{"columns": ["p"], "data": [row("7", "OWNS", firm), row("8", "HAS_PHONE", phone)]}]}
    [graph] = dlm4g.read(saved(tmp_path / "a.json", json.dumps(answer | {"errors": []})))
    assert sorted(lines([graph])) == [
        "Ada | HAS_PHONE | Phone 3",
        "Ada | OWNS | Orb",
        "Ada | is a | person",
        "Orb | is a | firm",
        "Phone 3 | is a | phone",
        "Phone 3 | value | 555-0100",
    ]


def sheet(path, *rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    return path


def test_a_list_may_run_on_to_the_right_of_its_label(tmp_path):
    rows = [["Orb", 1990, "Kel", "Fen", "Dorn"], ["Pell", 2001, "Isen"], ["Lark", 2004, "Mor"]]
    found = facts(sheet(tmp_path / "a.xlsx", ["Firm", "Founded", "Countries"], *rows))
    towns = [fact for fact in found if "Countries" in fact]
    assert towns[:4] == [*(f"Orb | Countries | {name}" for name in ("Kel", "Fen", "Dorn")), "Pell | Countries | Isen"]


@pytest.mark.parametrize(
    ("label", "stray"), [("Country", ["Fen", "Dorn"]), ("Countries", ["ask Ada"]), ("Countries", [None, "a", "b"])]
)
def test_other_cells_past_the_header_are_refused(tmp_path, label, stray):
    rows = [["Orb", 1990, "Kel", *stray], ["Pell", 2001, "Isen"], ["Lark", 2004, "Mor"]]
    with pytest.raises(Dlm4gError, match="more cells than the header"):
        facts(sheet(tmp_path / "a.xlsx", ["Firm", "Founded", label], *rows))


def test_a_document_that_describes_itself_has_no_invented_name(tmp_path):
    text = '<> <http://purl.org/dc/terms/creator> "Ada Venn" .'
    [output] = dlm4g.load("shipped").generate(dlm4g.read(saved(tmp_path / "a.ttl", text)))
    assert output.text == "The document was created by Ada Venn."


def test_only_a_column_that_sparql_named_loses_its_label(tmp_path):
    table = saved(tmp_path / "a.csv", "name,RecordLabel,cityLabel\nOrb,Fen,Kelmouth\nPell,Dorn,Isenby\n")
    assert facts(table)[:2] == ["Orb | RecordLabel | Fen", "Orb | city | Kelmouth"]


@pytest.mark.parametrize(("label", "words"), [("teamIDretro", "team ID retro"), ("userIDNumber", "user ID number")])
def test_id_is_one_word_of_a_label(label, words):
    assert " ".join(label_words(label, {})) == words
