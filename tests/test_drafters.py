"""What the author of a phrases file needs to say a real table plainly, and how such tables are read by default."""

import pytest
from helpers import saved

import dlm4g
from dlm4g.cli.options import Per
from dlm4g.cli.phrases import phrases as phrases_command
from dlm4g.phrases.file import Phrases
from dlm4g.sources.labels.phrase import Phrase


@pytest.fixture(scope="module")
def model():
    return dlm4g.load("shipped", lazy=True)


def file(text, values=None, subject="name"):
    return {"version": 2, "subject": {"column": subject}, "text": [text], "values": values}


def written(model, text, row, values=None):
    [output] = model.generate([{"name": "Orb"} | row], phrases=file(text, values), strict=True)
    return output.text


def checked(model, text, rows, values=None):
    named = [{"name": f"Orb {'ABCDEF'[number]}"} | row for number, row in enumerate(rows)]
    return dlm4g.workbench(named, model).check(Phrases(file(text, values)))


def test_a_repeated_column_is_said_only_where_the_other_does_not_hold_it(model):
    rows = [{"name": "Peter Ash", "nick": "Peter", "age": "52"}, {"name": "Joanna Elm", "nick": "Jo", "age": "30"}]
    phrases = file("{s}[, known as {nick},] is {age}.", {"nick": {"said_by": "name"}})
    outputs = model.generate(rows, phrases=phrases, strict=True)
    assert [output.text for output in outputs] == ["Peter Ash is 52.", "Joanna Elm, known as Jo, is 30."]
    assert [len(output.sentences[0].triples) for output in outputs] == [2, 2]


@pytest.mark.parametrize(
    ("part", "whole", "is_said"),
    [("19272", "19,272 vehicles", True), ("2016", "2016-06-04", True), ("5", "1.5", False), ("5", "-5", False)],
)
def test_said_by_is_checked_against_the_rows(model, part, whole, is_said):
    report = checked(model, "{s} has {whole}.", [{"part": part, "whole": whole}], {"part": {"said_by": "whole"}})
    assert ["whole does not say part" in fault.message for fault in report.errors] == ([] if is_said else [True])


def test_said_by_needs_a_column_that_is_written(model):
    row = {"part": "Ely", "whole": "Ely Park", "beds": "4"}
    assert "wole is no column" in str(checked(model, "{s}: {whole}, {beds}.", [row], {"part": {"said_by": "wole"}}))
    assert "whole does not say part" in str(checked(model, "{s}: {beds}.", [row], {"part": {"said_by": "whole"}}))


@pytest.mark.parametrize("label", ["id", "rownames"])
def test_an_id_is_said_only_by_a_text_that_names_it(model, tmp_path, label):
    path = saved(tmp_path / "works.csv", f"{label},title,year\n21926,Blue Door,1990\n20832,Red Gate,1991\n")
    bench = dlm4g.workbench(path, model, subject="title")
    assert f'- {{{label}}}: an identifier, the first being "21926"; optional' in bench.prompt()
    assert "21926" not in dlm4g.workbench(path, model, subject="title", skip=label).prompt()
    for ending, said in ((f" as number {{{label}}}", " as number 21926"), ("", "")):
        report = bench.check(Phrases(file(f"{{s}} was made in {{year}}{ending}.", subject="title")), every_row=True)
        assert (report.faults, report.rows[0].outputs[0].text) == ([], f"Blue Door was made in 1990{said}.")


@pytest.mark.parametrize(
    ("text", "row", "values", "expected"),
    [
        ("[{name=Orb}The {s}|{s}] is {a}.", {"a": "hot"}, None, "The Orb is hot."),
        ("[{s=Sun}The {s}|{s}] is {a}.", {"a": "hot"}, None, "Orb is hot."),
        ("{s} is [{s={a}}its own|by {a}].", {"a": "Orb"}, None, "Orb is its own."),
        ("[[{a=}{s} is new|{s} is {a}][ in {b}]].", {"a": "hot", "b": "Ely"}, None, "Orb is hot in Ely."),
        ("[[{s} is {a}[ in {b}]]].", {"a": "hot"}, None, "Orb is hot."),
        ("{s} ran in {a}.", {"a": "16"}, {"a": {"read": "%y", "century": 1950}}, "Orb ran in 2016."),
        ("{s}: {a|,.5g}, {b|,.5g}.", {"a": "1.50000012", "b": "1234567"}, None, "Orb: 1.5, 1,234,600."),
        ("{s}'s state code is {a}.", {"a": "US"}, None, "Orb's state code is US."),
        ("{s} of {a} won.", {"a": "United States"}, None, "Orb of the United States won."),
        ("{s} is in {a} waters.", {"a": "US"}, None, "Orb is in US waters."),
        ("{s} sang “{a}”.", {"a": '"Go On"'}, None, "Orb sang “Go On”."),
        ("{s} ran {a} to {b}.", {"a": "1991 Apr 1", "b": "1991 Dec"}, None, "Orb ran 1 April 1991 to December 1991."),
    ],
)
def test_wording(model, text, row, values, expected):
    assert written(model, text, row, values) == expected


def test_the_check_names_a_literal_bracket_and_a_dropped_day(model):
    assert "[[ writes the bracket itself" in checked(model, "[[{s} is {a}]].", [{"a": "hot"}]).faults[0].message
    report = checked(model, "{s} ended in {a|%B %Y}.", [{"a": "1991 Dec"}, {"a": "1991 Apr 1"}])
    assert any("drops the day of 1991 Apr 1" in note.message for note in report.notes)


@pytest.mark.parametrize(
    ("text", "rows", "values", "warnings"),
    [
        ("{s} ran in {mo}.", [{"mo": "07"}], {"mo": {"map": {"07": "July"}}}, 0),
        ("{s} ran in {mo}.", [{"mo": "07"}], {"mo": {"map": {"07": "June"}}}, 1),
        ("{s} makes {speed (m/s)} metres per second.", [{"speed (m/s)": "4"}], None, 0),
        ("{s} makes {speed (m)} metres per second.", [{"speed (m)": "4"}], None, 1),
        ("{s} has {beds} bed(s).", [{"beds": "4"}], {"beds": {"map": {"0": "no"}, "others": "keep"}}, 0),
        ("{s} is by {maker}.", [{"maker": "UNESCO"}, {"maker": "Fen"}, {"maker": "Ash"}], None, 0),
        ("{s} is by {maker}.", [{"maker": "FENWICK"}, {"maker": "ASHDOWN"}], None, 1),
    ],
)
def test_only_what_needs_a_look_is_warned_of(model, text, rows, values, warnings):
    assert len(checked(model, text, rows, values).faults) == warnings


def test_a_draft_refuses_per_entity(tmp_path):
    with pytest.raises(dlm4g.Dlm4gError, match="--per goes with"):
        phrases_command(saved(tmp_path / "inns.csv", "name,beds\nOrb,4\n"), per=Per.entity)


@pytest.mark.parametrize("states", [("Texas", "Texas"), ("TX", "Texas"), ("Texas", "TX")])
def test_a_column_that_repeats_another_of_its_name_is_read_once(tmp_path, states):
    table = "name,state,rank,state\n" + "".join(f"Orb {n},{states[0]},{n},{states[1]}\n" for n in range(120))
    graphs = dlm4g.read(saved(tmp_path / "colleges.csv", table))
    assert [fact.tail for fact in graphs[0].triples if fact.relation == "state"] == ["Texas"]
    with pytest.raises(dlm4g.Dlm4gError, match="line 122: the two columns named state differ"):
        dlm4g.read(saved(tmp_path / "colleges.csv", f"{table}Fen,Ohio,9,Utah\n"))


@pytest.mark.parametrize(
    ("table", "head"),
    [
        ("artist,track,date,peak\nAmber,Go On,2000-02-26,4\nJo Ash,Stay,2000-03-18,9\n", "Go On"),
        ("lat,county,carries,load\n39.2,Kent,Elm Road,192 vehicles\n39.3,Kent,Ash Way,28 vehicles\n", "Row 1"),
    ],
)
def test_neither_a_count_nor_a_maker_names_the_row(tmp_path, table, head):
    assert dlm4g.read(saved(tmp_path / "data.csv", table))[0].triples[0].head == head


@pytest.mark.parametrize(
    ("label", "cells", "expected"),
    [
        ("climb", "1740 1110 1210 2300 4225 1650 3450 8775", "number"),
        ("qrv", "1741 1113 1210 2302 4225 1658 3450 8775", "text"),
        ("bpm", "155 149 76", "number"),
        ("years", "30 14 8", "number"),
        ("start_pr", "0.99 0.01 1", "number"),
        ("total_number_of_missions", "3 1 2", "number"),
        ("hue", "10YR 7.5YR 5R", "text"),
    ],
)
def test_plain_numbers_are_numbers(model, label, cells, expected):
    rows = [{"name": f"Orb {number}", label: cell} for number, cell in enumerate(cells.split())]
    assert dlm4g.workbench(rows, model).columns[0].type == expected


@pytest.mark.parametrize(
    ("relation", "tail", "expected"),
    [
        ("society", "false", "is marked no for “society”"),
        ("strategic_action", "false", "is marked no for “strategic action”"),
        ("honors_contracts", "false", "is marked no for “honors contracts”"),
        ("CalFireIncident", "false", "is marked no for “cal fire incident”"),
        ("CountyIds", "19", " 19."),
        ("milk", "cow", " cow milk."),
        ("amenity", "sauna", "amenity of Orb is sauna."),
        ("chamber", "house", " is house."),
    ],
)
def test_a_label_is_not_read_in_a_false_sense(model, relation, tail, expected):
    assert expected in model.generate([[("Orb", relation, tail)]])[0].text


def test_a_winning_passive_is_doubted(model, monkeypatch):
    writer = model.composer(dlm4g.workbench([{"name": "Orb", "beds": "4"}], model).content).model()[0]
    monkeypatch.setattr("dlm4g.methods.labels.wording.phrase", lambda *_: Phrase(("was", "acquired", "{o}")))
    monkeypatch.setattr(writer.chooser, "_framed", {})
    monkeypatch.setattr(writer.chooser, "_idiom", lambda *_: None)
    [output] = model.generate([[("Orb", "acquired", "Fenwick")]])
    assert "its passive may change who does what" in output.doubts[0]
