"""A shape that no reader knows by name is read for what it holds, or refused with its cause."""

import json

import pytest
from helpers import saved
from openpyxl import Workbook
from reading import facts

import dlm4g
from dlm4g.errors import Dlm4gError

ASH, BIRCH = {"id": "a", "name": "Ash"}, {"id": "b", "name": "Birch"}
FEEDS = {"source": "a", "target": "b", "type": "feeds"}


def of_json(tmp_path, value):
    return facts(saved(tmp_path / "a.json", json.dumps(value)))


@pytest.mark.parametrize(
    "document",
    [
        {"status": "ok", "payload": {"nodes": [ASH, BIRCH], "edges": [FEEDS]}},
        {"name": "Rivers", "streams": [ASH, BIRCH], "connections": [FEEDS]},
        {"objects": [ASH, BIRCH, {"source_ref": "a", "target_ref": "b", "relationship_type": "feeds"}]},
        [{"data": ASH}, {"data": BIRCH}, {"data": FEEDS}],
        {"nodes": [ASH, BIRCH], "edges": [{"sourceNodeId": "a", "targetNodeId": "b", "type": "feeds"}]},
        {"nodes": [ASH, BIRCH], "edges": [["a", "b", {"type": "feeds"}]]},
        {"nodes": [ASH, BIRCH], "links": [], "edges": [FEEDS]},
        {"nodes": [ASH, BIRCH], "edges": [FEEDS | {"type": "smoothstep", "label": "feeds"}]},
        {"nodes": [ASH, BIRCH], "edges": [{"from": "b", "to": "a", "label": "feeds", "arrows": {"from": True}}]},
        {
            "nodes": [{"id": "a", "lbl": "Ash"}, {"id": "b", "lbl": "Birch"}],
            "edges": [{"sub": "a", "pred": "feeds", "obj": "b"}],
        },
        {
            "boxes": [{"key": 1, "text": "Ash"}, {"key": 2, "text": "Birch"}],
            "lines": [{"from": 1, "to": 2, "label": "feeds"}],
        },
        {"elements": [{"label": "Ash"}, {"label": "Birch"}], "ties": [{"from": "Ash", "to": "Birch", "type": "feeds"}]},
    ],
)
def test_a_graph_is_found_by_what_it_holds(tmp_path, document):
    assert of_json(tmp_path, document) == ["Ash | feeds | Birch"]


def test_each_graph_under_a_key_is_read_and_what_stands_beside_is_noted(tmp_path, capsys):
    back = {"source": "b", "target": "a", "type": "drains"}
    both = {
        "wet": {"nodes": [ASH, BIRCH], "edges": [FEEDS], "year": 2020},
        "dry": {"nodes": [ASH, BIRCH], "edges": [back]},
    }
    assert of_json(tmp_path, both) == ["Ash | feeds | Birch", "Birch | drains | Ash"]
    assert "passed over year" in capsys.readouterr().err


def test_an_array_of_two_nodes_and_a_weight_is_no_triple(tmp_path):
    document = {"nodes": ["Ash", "Birch"], "edges": [["Ash", "Birch", 3]]}
    assert of_json(tmp_path, document) == ["Ash | is linked to [value: 3] | Birch"]


def test_lists_of_neighbours_are_no_columns(tmp_path):
    found = of_json(tmp_path, {"Ash": ["Birch"], "Birch": ["Ash"]})
    assert found == ["Ash | is linked to | Birch", "Birch | is linked to | Ash"]


def test_a_path_from_the_browser_of_neo4j_keeps_the_direction_of_its_edge(tmp_path):
    ada = {"identity": 1, "labels": ["Person"], "properties": {"name": "Ada"}}
    orb = {"identity": 2, "labels": ["Firm"], "properties": {"name": "Orb"}}
    edge = {"identity": 9, "start": 2, "end": 1, "type": "EMPLOYS", "properties": {}}
    path = {"start": ada, "end": orb, "segments": [{"start": ada, "relationship": edge, "end": orb}], "length": 1}
    found = of_json(tmp_path, [{"p": path}, {"n": ada, "r": edge, "m": orb}])
    assert found == ["Ada | is a | person", "Orb | is a | firm", "Orb | EMPLOYS | Ada"]


def test_records_with_a_start_and_an_end_are_no_edges(tmp_path):
    found = of_json(tmp_path, [{"name": "Ash", "start": 1990, "end": 1995}, {"name": "Birch", "start": 1995}])
    assert found == ["Ash | start | 1990", "Ash | end | 1995", "Birch | start | 1995"]


def test_records_are_found_in_an_envelope(tmp_path):
    answer = {"status": "ok", "response": {"total": 2, "docs": [{"name": "Ash", "age": 3}, {"name": "Elm", "age": 4}]}}
    assert of_json(tmp_path, answer) == ["Ash | age | 3", "Elm | age | 4"]


def test_a_record_with_a_key_is_no_envelope(tmp_path):
    assert "Order 7 | total | 30" in of_json(tmp_path, {"order_id": 7, "total": 30, "post": {"parcels": [{"kg": 2}]}})


def test_the_codes_of_a_lookup_are_no_labels(tmp_path):
    codes = {"AB": "Abbey", "ID": "Idle", "NO": "Norton", "KE": "Kelmouth", "FE": "Fenwick"}
    assert of_json(tmp_path, codes) == [f"{code} | value | {town}" for code, town in codes.items()]


def test_a_column_of_an_object_may_hold_lists(tmp_path):
    found = of_json(tmp_path, {"name": ["Ash", "Elm"], "age": [3, 4], "uses": [["oars", "bows"], []]})
    assert found == ["Ash | age | 3", "Ash | uses | oars", "Ash | uses | bows", "Elm | age | 4"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", '[["Kelmouth", 59.9, 10.7], ["Fenwick", 60.3, 5.3]]', "a number second"),
        ("a.csv", "2.6,1.2,1\n0.5,3.3,2\n", "holds no relations"),
        ("a.csv", "Region,North,North\nLevel,Sector,Sector\nItem,Farms,Mills\nTaxes,5,3\n", "go on below North"),
    ],
)
def test_a_table_that_would_be_misread_is_refused(tmp_path, name, content, cause):
    with pytest.raises(Dlm4gError, match=cause):
        dlm4g.read(saved(tmp_path / name, content))


READINGS = "Ash,1,2,3,4\nElm,5,6,7,8\nFir,2,3,4,5\n"


def test_a_second_row_of_labels_is_no_subject(tmp_path, capsys):
    second = "Who are you?,How many rooms are there?,How many doors are there?,How many beds?,How many pets?"
    graphs = dlm4g.read(saved(tmp_path / "a.csv", f"name,Q1,Q2,Q3,Q4\n{second}\n{READINGS}"))
    assert [graph.id for graph in graphs] == ["Ash", "Elm", "Fir"]
    assert "further labels" in capsys.readouterr().err


def test_a_header_under_a_row_of_metadata_begins_a_table(tmp_path):
    found = facts(saved(tmp_path / "a.csv", f"name,lat,lon,alt,zone\nMast,51,2,30,1\ntree,DNI,DHI,GHI,Dew\n{READINGS}"))
    assert {"Mast | lat | 51", "Ash | DNI | 1"} <= set(found)


def test_a_row_of_missing_figures_is_a_subject(tmp_path):
    assert dlm4g.read(saved(tmp_path / "a.csv", f"name,a,b,c,d\nOak,none,none,none,few\n{READINGS}"))[0].id == "Oak"


@pytest.mark.parametrize(
    ("label", "subject"),
    [
        ("Id", "Id 1990"),
        ("order_id", "Order 1990"),
        ("EmployeeNumber", "Employee 1990"),
        ("year", "1990"),
        ("name", "1990"),
    ],
)
def test_a_bare_number_follows_what_it_numbers(tmp_path, label, subject):
    first, _ = dlm4g.read(saved(tmp_path / "a.csv", f"{label},doors,seats,bags\n1990,4,5,1\n1991,2,2,1\n"))
    assert (first.id, first.triples[0].head) == ("1990", subject)


def test_a_node_that_is_a_bare_number_is_called_a_node(tmp_path):
    document = {"nodes": [{"id": 1}, {"id": 2}], "edges": [{"source": 1, "target": 2}]}
    assert of_json(tmp_path, document) == ["Node 1 | is linked to | Node 2"]


@pytest.mark.parametrize(
    ("statements", "fact"),
    [
        (':p1 :givenName "Ada"; :familyName "King"; :age 5 .', "Ada King | age | 5"),
        ('<> :givenName "Ada"; :age 5 .', "Ada | age | 5"),
        (':p1 :name "Quill"; :age 5 .', "Quill | age | 5"),
        (':Abbey :label "Orb Records"; :age 5 .', "Abbey | age | 5"),
        ("<http://e.example/books/12> :age 5 .", "book 12 | age | 5"),
    ],
)
def test_a_thing_of_rdf_goes_by_the_best_name_that_it_has(tmp_path, statements, fact):
    assert fact in facts(saved(tmp_path / "a.ttl", f"@prefix : <http://e.example/> . {statements}"))


def test_a_row_of_comments_gives_the_units(tmp_path):
    table = "plant,build cost,fuel cost\ncomment,USD per kW,USD per kWh\nAsh,750,\nElm,1000,0.02\n"
    assert facts(saved(tmp_path / "a.csv", table))[0] == "Ash | build cost (USD per kW) | 750"


def test_the_labels_of_a_matrix_are_no_relations(tmp_path):
    found = facts(saved(tmp_path / "a.csv", ",alive,ill,dead\nalive,,0.2,0.1\nill,0.6,,0.3\ndead,,,\n"))
    assert found[:2] == ["alive | value ⟦column: ill⟧ | 0.2", "alive | value ⟦column: dead⟧ | 0.1"]


def test_a_sheet_that_is_refused_is_named_with_its_cause(tmp_path, capsys):
    book = Workbook()
    for row in (["name", "age"], ["Ash", 3]):
        book.active.append(row)
    figures = book.create_sheet("Figures")
    for row in (["name", "age", None, "height"], ["Ash", 3, "or", 5], ["Elm", 4, "or", 6]):
        figures.append(row)
    book.save(tmp_path / "a.xlsx")
    assert facts(tmp_path / "a.xlsx") == ["Ash | age | 3"]
    assert "sheet Figures, row 1: column 3 has no name" in capsys.readouterr().err


def test_a_label_over_the_last_column_does_not_make_a_header_of_the_first_row(tmp_path):
    table = ",,unit\nActivity,Milling,M EUR\nActivity,Farming,M EUR\nCommodity,Flour,M EUR\n"
    with pytest.raises(Dlm4gError, match="line 1"):
        dlm4g.read(saved(tmp_path / "a.csv", table))
