"""What a cell means by the rest of its table or workbook: a date's order, a flag among flags, its sheet."""

import pytest
from helpers import saved
from openpyxl import Workbook
from reading import facts

import dlm4g
from dlm4g.errors import Dlm4gError
from dlm4g.sources.values import valued


def values(path):
    graph = valued(dlm4g.read(path)[0], {}, "en-GB")
    return {triple.relation: value for triple, value in graph.values.items()}


def workbook(path, sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("unclear", "plain", "said"),
    [
        ("04/02/2017", "03/15/2016", "2 April 2017"),
        ("04.02.2017", "15.03.2016", "4 February 2017"),
        ("4/2/17", "3/15/16", "2 April '17"),
    ],
)
def test_a_date_in_a_note_is_read_in_its_columns_order(tmp_path, unclear, plain, said):
    panel = saved(tmp_path / "a.csv", f"name,date,sales\nOrb,{unclear},5\nOrb,{plain},6")
    assert facts(panel)[0] == f"Orb | sales [on {said}] | 5"
    triples = saved(tmp_path / "b.csv", f"head,relation,tail,since\nAda,owns,Orb,{unclear}\nBo,owns,Elm,{plain}")
    assert said in facts(triples)[0]


def test_a_date_in_a_note_stays_as_typed_if_no_cell_shows_the_order(tmp_path):
    path = saved(tmp_path / "a.csv", "name,date,sales\nOrb,04/02/2017,5\nOrb,05/03/2017,6")
    assert facts(path)[0] == "Orb | sales [on 04/02/2017] | 5"


def ticked(tmp_path, labels):
    rows = (",".join([f"Van {n}", *[str((n + 1) % 2)] * len(labels)]) for n in range(12))
    found = values(saved(tmp_path / "a.csv", "\n".join([",".join(["name", *labels]), *rows])))
    return {label for label, value in found.items() if value[0] == "true"}


def test_ones_among_many_flags_are_flags_unless_their_label_counts(tmp_path):
    plain = ["radio", "sunroof", "alarm", "heater", "spoiler", "towbar"]
    others, counts = ["ABS", "Fog_Lamps", "Power_Steering"], ["seats", "number_of_owners", "accidents", "race"]
    assert ticked(tmp_path, [*plain, *others, *counts]) == {*plain, *others}


def test_ones_under_plurals_are_counts_beside_few_flags(tmp_path):
    assert ticked(tmp_path, ["radio", "alarm", "heater", "dents", "repairs"]) == {"radio", "alarm", "heater"}


def test_a_decimal_comma_in_a_list_does_not_pass_for_two_items(tmp_path):
    path = saved(tmp_path / "a.csv", 'name,heights\nOrb,"87,5; 100; 120"\nElm,80; 94')
    assert values(path)["heights"][1] == ("87.5", "100", "120")


def test_sheets_that_disagree_are_named_in_their_facts(tmp_path):
    sheets = {
        "Wet": [["name", "yield"], ["Rye", 5]],
        "Dry": [["name", "yield"], ["Rye", 3]],
        "Seeds": [["name", "colour"], ["Rye", "grey"]],
    }
    expected = ["Rye | yield ⟦sheet: Wet⟧ | 5", "Rye | yield ⟦sheet: Dry⟧ | 3", "Rye | colour | grey"]
    assert facts(workbook(tmp_path / "a.xlsx", sheets)) == expected


def test_sheets_of_facts_that_disagree_on_a_figure_are_named(tmp_path):
    sheets = {title: [["head", "relation", "tail"], ["Rye", "yield", n]] for title, n in (("Wet", 5), ("Dry", 3))}
    assert facts(workbook(tmp_path / "a.xlsx", sheets))[1] == "Rye | yield ⟦sheet: Dry⟧ | 3"


def test_sheets_of_other_subjects_or_other_years_are_not_named(tmp_path):
    apart = {"A": [["name", "yield"], ["Rye", 5]], "B": [["name", "yield"], ["Oat", 3]]}
    assert facts(workbook(tmp_path / "a.xlsx", apart)) == ["Rye | yield | 5", "Oat | yield | 3"]
    years = {"2022": [["name", "yield"], ["Rye", 5]], "2023": [["name", "yield"], ["Rye", 3]]}
    assert facts(workbook(tmp_path / "b.xlsx", years)) == ["Rye | yield [in 2022] | 5", "Rye | yield [in 2023] | 3"]


def test_a_gml_file_is_read_only_if_it_holds_graphml(tmp_path):
    key = '<key id="r" for="edge" attr.name="relation"/>'
    graph = '<node id="Ada"/><node id="Orb"/><edge source="Ada" target="Orb"><data key="r">owns</data></edge>'
    content = f'<graphml>{key}<graph edgedefault="directed">{graph}</graph></graphml>'
    assert facts(saved(tmp_path / "a.gml", content)) == ["Ada | owns | Orb"]
    with pytest.raises(Dlm4gError, match="GML is not read; save the graph as GraphML"):
        dlm4g.read(saved(tmp_path / "b.gml", "graph [ node [ id 1 ] ]"))
