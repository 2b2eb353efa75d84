"""Tables and records as people lay them out: headers of two rows, periods, totals, notes and second tables."""

import json

import pytest
from helpers import saved
from reading import INPUTS, facts

import dlm4g
from dlm4g.errors import Dlm4gError
from dlm4g.sources.tables.table import TOP

BY_YEAR = ["Orb | revenue [in 2022] | 1", "Orb | cost [in 2022] | 2"]
BY_YEAR += ["Orb | revenue [in 2023] | 3", "Orb | cost [in 2023] | 4"]
TWO_TABLES = ["Lamp | price | 5", "Desk | price | 6", "Quill | phone | 555"]
STAFF = ["Orb | staff | 5", "Pine | staff | 6"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("tables/panel.csv", ["Tarnia | gdp [in 2019] | 100", "Tarnia | gdp [in 2020] | 90"]),
        ("tables/year-sheets.xlsx", ["Orb Works | revenue [in 2023] | 50", "Orb Works | revenue [in 2024] | 99"]),
        ("tables/second-table.xlsx", ["Orb Lamp | price | 50", "Quill Ltd | phone | 5551234"]),
        ("tables/total-row.csv", ["Orb Works | employees | 5", "Pine Ltd | employees | 6"]),
        ("graphs/dart-context.json", ["1994 Harrow Cup | WINNER | Ines Roca"]),
        (
            "tables/two-row-header.csv",
            [
                "Orb Works | revenue [in 2022] | 10",
                "Orb Works | cost [in 2022] | 5",
                "Orb Works | revenue [in 2023] | 20",
                "Orb Works | cost [in 2023] | 6",
            ],
        ),
        (
            "tables/nested-same-name.json",
            [
                "Orb Works | employees | John Smith",
                "John Smith | age | 30",
                "Orb Works | employees | John Smith (2)",
                "John Smith (2) | age | 62",
            ],
        ),
    ],
)
def test_a_file_gives_its_facts(name, expected):
    assert facts(name) == expected


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("name,2022,,2023,\n,revenue,cost,revenue,cost\nOrb,1,2,3,4", BY_YEAR),
        ("Report\n\n,2022,2022,2023,2023\n,revenue,cost,revenue,cost\nOrb,1,2,3,4", BY_YEAR),
        ("name,revenue,,cost,\n,2022,2023,2022,2023\nOrb,1,3,2,4", BY_YEAR),
        ("2022\nname,revenue,cost\nOrb,1,2\n\n2023\nname,revenue,cost\nOrb,3,4", BY_YEAR),
        ("name,year,revenue,cost\nOrb,2022,1,2\nOrb,2023,3,4", BY_YEAR),
        ("name,year,revenue,cost\nOrb,2022,1,2\n,2023,3,4", BY_YEAR),
        ("name,age,,city,country\nAda,5,,Rome,", ["Ada | age | 5", "Ada | city | Rome"]),
        (
            "name,year,town\nOrb,1990,Tarn\nOrb,1991,Moss",
            ["Orb | year | 1990", "Orb | town | Tarn", "Orb | year | 1991", "Orb | town | Moss"],
        ),
        (",Home,,Away,\nteam,won,lost,won,lost\nOrb,1,,3,", ["Orb | Home won | 1", "Orb | Away won | 3"]),
        ("name,height,city\n,cm,\nAda,165,Rome", ["Ada | height (cm) | 165", "Ada | city | Rome"]),
        ("Indicator,2019,2020\nRain,1,2", ["Rain | value [in 2019] | 1", "Rain | value [in 2020] | 2"]),
        ("title,year\nMoss,1990\nTarn,1991", ["Moss | year | 1990", "Tarn | year | 1991"]),
        (
            "firm,year,quarter,ceo,founded\nOrb,2019,Q1,Ann,1990\nOrb,2019,Q2,Bo,1990",
            ["Orb | ceo [in Q1 2019] | Ann", "Orb | ceo [in Q2 2019] | Bo", *["Orb | founded | 1990"] * 2],
        ),
        ("name,price,,supplier,phone\nLamp,5,,Quill,555\nDesk,6,,,", TWO_TABLES),
        ("name,price\nLamp,5\nDesk,6\n\nOur suppliers\nsupplier,phone,city\nQuill,555,", TWO_TABLES),
        ("name,price\nLamp,5\nDesk,6\nsupplier,phone\nQuill,555", TWO_TABLES),
        ("name,staff\nOrb,5\n\nPine,6\nname,staff", STAFF),
        ("name,staff\nOrb,5\nPine,6\n,11\n\nFigures are rounded\nSource: Tarn Office, 2020\n* provisional", STAFF),
        ("name,staff\nAll firms,\nOrb,5\nNorth total,5\nSubtotal,5\nPine,6\nGrand Total,11", STAFF),
        (
            "name,staff\nOrb,5\nTotal,200\nPine,6\nTotal Recall,3",
            [*STAFF, "Total | staff | 200", "Total Recall | staff | 3"],
        ),
        ("Name,Ada\nBorn,1815\nCity,London", ["Ada | Born | 1815", "Ada | City | London"]),
    ],
)
def test_a_table_is_read_as_a_person_would(tmp_path, content, expected):
    assert sorted(facts(saved(tmp_path / "a.csv", content))) == sorted(expected)


def test_what_lies_past_the_first_rows_counts_too(tmp_path):
    rows = "".join(f"Firm {n},{year},{n}\n" for year in (2019, 2020) for n in range(2 * TOP))
    found = facts(saved(tmp_path / "a.csv", f"name,year,staff\n{rows}\nsupplier,phone\nQuill,555"))
    assert (found[0], found[-1], len(found)) == ("Firm 0 | staff [in 2019] | 0", TWO_TABLES[-1], 4 * TOP + 1)


def test_a_total_is_noted(capsys):
    facts("tables/total-row.csv")
    assert "that are totals, such as line 4" in capsys.readouterr().err


def test_each_row_has_a_graph_even_without_a_fact():
    graphs = dlm4g.read(INPUTS / "tables/emptyrow.csv")
    assert [(graph.id, len(graph.triples)) for graph in graphs] == [
        ("Alder Lamp", 1),
        ("Birch Desk", 0),
        ("Cedar Stool", 1),
    ]


def test_a_products_variants_are_one_graph_that_keeps_each_price_with_its_size():
    [graph] = dlm4g.read(INPUTS / "tables/shopify.csv")
    prices = {relation: tail for _, relation, tail in graph.triples if "Price" in relation}
    assert prices == {f"Variant Price ⟦size {size}⟧": f"{n}.00" for size, n in zip("SML", (20, 22, 24), strict=True)}
    assert (graph.id, graph.lists) == ("trail-tee", {("Trail Tee", "Size"): ("S", "M", "L")})
    assert ("Trail Tee", "Vendor", "Fernwick") in graph.triples


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("repeated-header.csv", "two columns are named name;.* --columns skip=3,skip=4"),
        ("duplicate-key.json", "the key 'Orb Lamp' twice"),
        ("extra-cell.csv", "line 2: the row has more cells than the header"),
    ],
)
def test_a_refusal_names_its_cause(name, cause):
    with pytest.raises(Dlm4gError, match=cause):
        facts(f"tables/{name}")


def test_a_column_without_a_label_is_not_dropped_unasked(tmp_path):
    path = saved(tmp_path / "a.csv", "name,,staff\nOrb,closed,5\nPine,,6")
    with pytest.raises(Dlm4gError, match="column 2 has no name, and holds closed; name it, or give --columns skip=2"):
        facts(path)
    assert facts(path, columns="skip=2") == STAFF


@pytest.mark.parametrize(
    "value",
    [
        {"columns": ["name", "age", "city"], "index": [0], "data": [["Al Vo", 3, "Rome"]]},
        [["name", "age", "city"], ["Al Vo", 3, "Rome"]],
        {"name": ["Al Vo"], "age": [3], "city": ["Rome"]},
        [{"name": {"first": "Al", "last": "Vo"}, "age": 3, "city": "Rome"}],
        {"records": [{"id": 1, "fields": {"name": "Al Vo", "age": 3, "city": "Rome"}}]},
    ],
)
def test_records_read_alike_however_a_program_wraps_them(tmp_path, value):
    assert facts(saved(tmp_path / "a.json", json.dumps(value))) == ["Al Vo | age | 3", "Al Vo | city | Rome"]


def test_the_thing_that_holds_a_list_of_records_is_not_lost(tmp_path):
    path = saved(tmp_path / "a.json", json.dumps({"company": "Orb", "staff": [{"name": "Al", "age": 3}]}))
    assert facts(path) == ["Orb | staff | Al", "Al | age | 3"]


def test_json_values_keep_their_types_their_order_and_their_repeats(tmp_path):
    [box] = dlm4g.read(INPUTS / "values/list-repeats.json")
    assert box.lists == {("Orb Box", "size"): ("30", "10", "30"), ("Orb Box", "scores"): ("5", "5", "3")}
    [graph] = dlm4g.read(saved(tmp_path / "a.json", '[{"name": "Al", "age": 1.10, "ok": true, "code": "7"}]'))
    assert [(tail, tail.stated) for _, _, tail in graph.triples] == [("1.10", "number"), ("true", "boolean"), ("7", "")]
    assert "Mara Voss | city | Harwick" in facts("values/nan.json")
