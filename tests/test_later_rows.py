"""A phrases file meets rows that its author did not see, and the check says beforehand where it would fail."""

import pytest
from helpers import saved

import dlm4g
from dlm4g.generation import profile
from dlm4g.phrases.file import Phrases

INNS = [
    {"name": "Alder Inn", "kind": "H", "town": "Ely", "beds": "4", "pool": "yes", "share": "0.125"},
    {"name": "Birch Inn", "kind": "B", "town": "Rye", "beds": "9", "pool": "yes", "share": "0.5"},
]


@pytest.fixture(scope="module")
def model():
    return dlm4g.load("shipped", lazy=True)


def written(model, text, row, values=None, subject=None, **options):
    phrases = {"version": 2, "subject": {"column": "name", **(subject or {})}, "text": [text], "values": values}
    [output] = model.generate([{"name": "Orb"} | row], phrases=phrases, **options)
    return output


def checked(model, rows, text, values=None):
    return dlm4g.workbench(rows, model).check(Phrases({"version": 2, "text": [text], "values": values}))


@pytest.mark.parametrize(
    ("text", "row", "expected"),
    [
        ("{s} ran[{a={b}} in {a}| from {a} to {b}].", {"a": "1928", "b": "1928"}, "Orb ran in 1928."),
        ("{s} ran[{a={b}} in {b}| from {a} to {b}].", {"a": "1928", "b": "1928"}, "Orb ran in 1928."),
        ("{s} has {n} city(ies) and {m} ferry(ferries).", {"n": "2", "m": "1"}, "Orb has 2 cities and 1 ferry."),
        (
            "{s} is {n} foot(feet) deep for {m} person(people).",
            {"n": "1", "m": "3"},
            "Orb is 1 foot deep for 3 people.",
        ),
        ("{s} has the code(old) {n}.", {"n": "2"}, "Orb has the code(old) 2."),
        ("{s} is tagged “{tags}”.", {"tags": ["a, b", "c", "d"]}, "Orb is tagged “a, b”, “c” and “d”."),
        ('{s} is tagged "{tags}."', {"tags": ["a1", "b1"]}, 'Orb is tagged "a1" and "b1."'),
        ("{s} is by “{maker}”.", {"maker": "Acme Inc."}, "Orb is by “Acme Inc.”"),
        ("{s} says “{tags} only”.", {"tags": ["a1", "b1"]}, "Orb says “a1 and b1 only”."),
        (
            "{s} is a {clr|lower} bed at {fee | ,.2f}.",
            {"clr": "OLIVE", "fee": "1200"},
            "Orb is an olive bed at 1,200.00.",
        ),
        ("{s} came {place|th} in {day|%B %Y}.", {"place": "2", "day": "2021-03-04"}, "Orb came 2nd in March 2021."),
        ("{s} is {in|out}.", {"in|out": "open"}, "Orb is open."),
        ("{s} has {x|.2f} and {y|.0%}.", {"x": "-0.00412", "y": "0.003"}, "Orb has -0.0041 and 0.3%."),
        ("{s} has {x|.2f} and {y|.2f}.", {"x": "0", "y": "0.00000000000000001"}, "Orb has 0.00 and 0.00."),
        ("{s} is by [{by=Unknown}an unknown hand|{by}].", {"by": "unknown"}, "Orb is by an unknown hand."),
    ],
)
def test_a_text_is_filled_in_with_nothing_left_over(model, text, row, expected):
    assert written(model, text, row, strict=True).text == expected


def test_a_slots_style_joins_its_columns_entry_but_cannot_contradict_it(model):
    assert written(model, "{s} is {x|lower}.", {"x": "A_Bed"}, {"x": {"replace": {"_": " "}}}).text == "Orb is a bed."
    with pytest.raises(dlm4g.Dlm4gError, match='already has the case "upper"'):
        written(model, "{s} is {x|lower}.", {"x": "Bed"}, {"x": {"case": "upper"}})
    with pytest.raises(dlm4g.Dlm4gError, match="goes under `subject`"):
        written(model, "{s|title} is {x}.", {"x": "Bed"})


def test_others_gives_words_for_a_new_code(model):
    values = {"kind": {"map": {"M": "museum"}, "others": "venue of kind {o}"}}
    texts = [written(model, "{s} is a {kind}.", {"kind": cell}, values, strict=True).text for cell in ("M", "Z")]
    assert texts == ["Orb is a museum.", "Orb is a venue of kind Z."]
    with pytest.raises(dlm4g.Dlm4gError, match="others must be keep, or words around the cell"):
        written(model, "{s} is a {kind}.", {"kind": "M"}, {"kind": {"others": "venue"}})


@pytest.mark.parametrize("cell", ["Unknown", "No Data", "TBD", "N/A"])
def test_a_cell_that_stands_for_no_value_fills_no_slot_but_is_said_and_doubted(model, cell):
    text, row = "{s} is[ in {county} County, {state}| in {state}].", {"county": cell, "state": "Utah"}
    output = written(model, text, row, {"county": {"missing": []}})
    assert output.text.startswith("Orb is in Utah. ")
    assert (cell.lower() in output.text.lower(), output.sentences[1].doubted) == (True, ("county",))
    mapped = {"county": {"missing": [], "map": {cell: "No Man's"}}}
    assert written(model, text, row, mapped, strict=True).text == "Orb is in No Man's County, Utah."


def test_the_prompt_and_the_check_name_a_cell_that_stands_for_no_value(model):
    rows = [{"name": "Orb", "maker": "Unknown", "town": "Ely"}]
    assert 'give "Unknown" as `missing`' in dlm4g.workbench(rows, model).prompt()
    [fault] = checked(model, rows, "{s} is made[ by {maker}] in {town}.").faults
    assert "a cell of maker stands for no value" in fault.message


def test_a_surname_is_found_before_jr(model):
    output = written(model, "{s} sings. {he} is {age}.", {"name": "Jo Bell Jr.", "age": "40"}, None, {"surname": True})
    assert output.text == "Jo Bell Jr. sings. Bell is 40."


def test_notes_say_what_later_rows_would_break_and_fail_no_check(model):
    text = "{s} is a {kind} and is[{town=Ely} near|{town=Rye} far], with {beds} beds[{pool=yes} and a pool] at {share}."
    report = checked(
        model, INNS, text, {"kind": {"map": {"H": "hotel", "B": "bothy", "Z": "zoo"}}, "share": {"format": ".1f"}}
    )
    assert report.faults == []
    for expected in (
        "no cell of kind is Z; keep",
        "a new value of kind would break its sentence",
        "the table does not say what H means",
        "the format turns 0.125 into 0.1,",
        "town needs an option for a new value",
        "pool needs an option for both yes and no",
        "an empty kind or beds or share would take other facts with it",
        '"1 beds" would be wrong; write bed(s)',
        "a verb is repeated",
    ):
        assert expected in str(report)


def test_a_file_that_provides_for_later_rows_gets_no_note(model):
    text = "{s} is an inn[ of kind {kind}][{town=Ely} nearby| in {town}][ with {beds} bed(s)]"
    text += "[{pool=yes}, wet|, dry][ at {share|.3f}]."
    report = checked(model, INNS, text)
    assert (report.faults, report.notes) == ([], [])


def test_a_key_for_later_rows_is_no_fault_but_a_misspelled_one_is(model):
    rows = [{"name": "Orb", "genre": "Animation"}, {"name": "Elm", "genre": "Crime"}]

    def faults(key):
        values = {"genre": {"map": {"Crime": "crime", key: key}, "others": "keep"}}
        return [fault.message for fault in checked(model, rows, "{s} is {genre}.", values).faults]

    assert (faults("Western"), faults("Animaton")) == ([], ["no cell of genre is Animaton"])


def test_short_units_in_a_header_are_held_and_the_files_name_is_not(model, tmp_path):
    table = saved(tmp_path / "acme.csv", "name,w_in,warr_mo,bpm,lng,land\nOrb,4,6,90,2.261114,U.S.A.\n")
    text = (
        "{s} by Acme is {w_in} inches wide, lasts {warr_mo} months at {bpm} beats per minute, at {lng} in {land} (USA)."
    )
    [fault] = checked(model, table, text).faults
    assert 'hold the name "Acme";' in fault.message


def test_a_check_that_reads_its_input_again_gives_each_note_once(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(profile, "FIRST_ROWS", 2)
    table = saved(tmp_path / "a.csv", "name,town\nOrb,N/A\n" + "".join(f"Inn {n},Ely\n" for n in range(20)))
    result = cli("phrases", table, "--check", saved(tmp_path / "p.yaml", 'version: 2\ntext: "{s} is in {town}."'))
    assert [result.err.count(note) for note in ("each row is read as", "missing values are not said")] == [1, 1]


def test_a_drafts_examples_follow_the_locale(model):
    assert "March 4, 2021" in model.phrases([{"name": "Orb", "opened": "2021-03-04"}], locale="en-US")
