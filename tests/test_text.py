"""A phrases file's whole text: its syntax, its values, its grammar, and what it leaves to the model."""

import json
import pickle

import pytest
from helpers import FIXTURES, saved
from hypothesis import given, settings
from hypothesis import strategies as st

import dlm4g
from dlm4g.phrases.file import Phrases
from dlm4g.writing.filling import Filler

STORED = FIXTURES / "v2/text.yaml"
VENUES = """\
name,kind,town,county,listed,rooms,fee,opened,days,row_key
Alder Hall,G,Harwick,Fenshire,1,1,1200,03/04/99,Weekdays;Holidays,k1
Birch House,M,Ely,,0,12,0,12/25/04,,k2
"""
ALDER = (
    "Alder Hall is an art gallery in Harwick, Fenshire. It is listed, has 1 room and costs £1,200.00 to hire.\n\n"
    "It opened in March 1999. It is open on weekdays and holidays."
)
BIRCH = (
    "Birch House is a museum in Ely. It is not listed, has 12 rooms and has no set fee.\n\nIt opened in December 2004."
)


@pytest.fixture(scope="module")
def model():
    return dlm4g.load("shipped")


def written(model, text, row, values=None, subject=None, **options):
    phrases = {"version": 2, "subject": {"column": "name", **(subject or {})}, "text": text, "values": values}
    [output] = model.generate([{"name": "Orb"} | row], phrases=phrases, **options)
    return output


def test_the_stored_file_writes_every_row_and_loads_no_model(tmp_path):
    lazy = dlm4g.load("shipped", lazy=True)
    outputs = lazy.generate(dlm4g.read(saved(tmp_path / "a.csv", VENUES)), phrases=STORED, strict=True)
    assert ([output.text for output in outputs], lazy.is_loaded) == ([ALDER, BIRCH], False)


def test_the_command_needs_no_model_and_parts_texts_that_have_paragraphs(cli, tmp_path):
    result = cli("generate", saved(tmp_path / "a.csv", VENUES), "--phrases", STORED, "--model", "none", "--strict")
    assert (result.status, result.out) == (0, f"{ALDER}\n\n\n{BIRCH}\n\n\n")


def test_jsonl_marks_each_value_and_cites_each_fact_once(cli, tmp_path):
    lines = cli("generate", saved(tmp_path / "a.csv", VENUES), "--phrases", STORED, "--format", "jsonl").out
    record = json.loads(lines.splitlines()[0])
    marked = {record["text"][span["start"] : span["end"]]: span["element"] for span in record["spans"]}
    assert marked.items() >= {"Alder Hall": "Alder Hall", "art gallery": "G", "March 1999": "03/04/99"}.items()
    cited = [[relation for _, relation, _ in said["triples"]] for said in record["sentences"]]
    assert cited == [["kind", "town", "county"], ["listed", "rooms", "fee"], ["opened"], ["days"]]
    last = record["sentences"][-1]
    assert record["text"][last["start"] : last["end"]] == "It is open on weekdays and holidays."
    assert (record["skipped"], record["missing"]) == ([["Alder Hall", "row_key", "k1"]], [])


SIZE = "{s} is [{h} high {and} {w} wide {and} {d} deep]."
SPAN = "{s} ran[{end={start}} in {start}| from {start} to {end}| from {start}]."
FLAGS = "{s} [has [{wifi=yes}Wi-Fi {and} {bar=yes}a bar][, but no [{wifi=no}Wi-Fi {or} {bar=no}bar]]|has neither]."


@pytest.mark.parametrize(
    ("text", "row", "expected"),
    [
        ("{s} is a [{adj}] inn in {Town}", {"town": "Ely"}, "Orb is an inn in Ely."),
        ("{name} is a {adj} inn[ ({note})].", {"adj": "old"}, "Orb is an old inn."),
        ("{s} is a {n}-room inn.", {"n": "18"}, "Orb is an 18-room inn."),
        (SIZE, {"h": "2", "w": "3", "d": "4"}, "Orb is 2 high, 3 wide and 4 deep."),
        (SIZE, {"w": "3", "d": "4"}, "Orb is 3 wide and 4 deep."),
        (f"{SIZE} It is in {{town}}.", {"town": "Ely"}, "Orb is in Ely."),
        ("{s} is a {kind}. Its town is {town}.", {"town": "Ely"}, "Orb's town is Ely."),
        (
            "{s} is in {town} and No. {n} in St. {x}.",
            {"town": "Ely", "n": "2", "x": "Ives"},
            "Orb is in Ely and No. 2 in St. Ives.",
        ),
        (SPAN, {"start": "1928", "end": "1928"}, "Orb ran in 1928."),
        (SPAN, {"start": "1928", "end": "1930"}, "Orb ran from 1928 to 1930."),
        ("{s} is by {maker}[{brand={s}}| for {brand}].", {"maker": "Jo", "brand": "Orb"}, "Orb is by Jo."),
        ("{s} is [in {town}|of no fixed place] at {n}.", {"n": "2"}, "Orb is of no fixed place at 2."),
        (FLAGS, {"wifi": "Y", "bar": "N"}, "Orb has Wi-Fi, but no bar."),
        (FLAGS, {"wifi": "true", "bar": "true"}, "Orb has Wi-Fi and a bar."),
        ("{s} is [{open=yes}open|shut].", {"open": "No"}, "Orb is shut."),
        ("{s} is in {town}[{open=yes} and open| and shut].", {"town": "Ely"}, "Orb is in Ely."),
        ("{s} has [{n=0}no|{n}] spare room(s).", {"n": "0"}, "Orb has no spare rooms."),
        ("{s} has {n} child(s) and {m} box(es).", {"n": "2", "m": "1"}, "Orb has 2 children and 1 box."),
        (
            "{s} has {n} city(s). Its genre(s) is(are) {tags}.",
            {"n": "3", "tags": ["a1", "b1"]},
            "Orb has 3 cities. Its genres are a1 and b1.",
        ),
        ("{s} has {n} bed(s) and the tag(s) {tags}.", {"n": "3", "tags": ["a1"]}, "Orb has 3 beds and the tag a1."),
        ("{s} is owned by {owner}.", {"owner": "Acme Inc."}, "Orb is owned by Acme Inc."),
        (
            "{s} is in {a}, the {b} area.",
            {"a": "Netherlands", "b": "The Hague"},
            "Orb is in the Netherlands, The Hague area.",
        ),
        ("{s} is in {town}, {country}.", {"town": "Ely", "country": "UK"}, "Orb is in Ely, UK."),
        (
            "{s} beat the {a} team and the {b} team.",
            {"a": "Team Sky", "b": "Red Team"},
            "Orb beat Team Sky and the Red Team.",
        ),
        ("{s} weighs {mass} kg and costs ${fee}.", {"mass": "5 lb", "fee": "€20"}, "Orb weighs 5 lb and costs €20."),
        ("{s} has {area} square metres.", {"area": "5 ha"}, "Orb has 5 ha."),
        ("{s} is {width} inch wide.", {"width": "1/2"}, "Orb is 1/2 inch wide."),
        ("{s} made ${profit}.", {"profit": "-40"}, "Orb made -$40."),
        ("{s} [[see {{{a}}}]] a||b.", {"a": "x"}, "Orb [see {x}] a|b."),
        ("{s} is [[{a} {and} {b}] in all].", {"a": "red", "b": "big"}, "Orb is red and big in all."),
        ("{s} says {a}.", {"a": "{s} [x|y] a room(s) {0.__class__}"}, "Orb says {s} [x|y] a room(s) {0.__class__}."),
        ("{a} is sold by {s}.", {"a": "tea"}, "Tea is sold by Orb."),
    ],
)
def test_a_text_is_filled_in(model, text, row, expected):
    output = written(model, [text], row, strict=True)
    assert output.text == expected
    assert {fact.relation for said in output.sentences for fact in said.triples} == set(row)


@pytest.mark.parametrize(
    ("entry", "cell", "expected"),
    [
        ({"format": ",.2f"}, "1234.565", "1,234.57"),
        ({"format": ",.1f", "decimal": ","}, "1.234,56", "1,234.6"),
        ({"format": ".0f"}, "$19.50", "$20"),
        ({"format": ".1f"}, "-0.01", "-0.01"),
        ({"format": ".1%"}, "0.1336", "13.4%"),
        ({"format": "d"}, "12000.0", "12000"),
        ({"format": "05d"}, "2134", "02134"),
        ({"format": "th"}, "112", "112th"),
        ({"format": "th"}, "23", "23rd"),
        ({"format": "%A %d %B %Y"}, "2021-03-04", "Thursday 4 March 2021"),
        ({"format": "%I:%M %p"}, "13:06:00", "1:06 pm"),
        ({"read": "%m/%d/%y", "century": 1950}, "7/16/49", "16 July 2049"),
        ({"read": "%m/%d/%y", "century": 1950}, "7/16/50", "16 July 1950"),
        ({"type": "year", "century": 1900}, "98", "1998"),
        ({"case": "lower"}, "TV Show", "TV show"),
        ({"case": "lower"}, "LEASED", "leased"),
        ({"case": "title"}, "BANK OF THE USA, 5TH ST", "Bank of the USA, 5th St"),
        ({"case": "name", "type": "text"}, "O'NEIL, JO JR.", "Jo O'Neil Jr."),
        ({"case": "upper"}, "rwd", "RWD"),
        ({"replace": {"_": " ", " ": "_"}}, "home_win", "home win"),
        ({"split": "/", "map": {"a": "ash", "b": "", "c": "elm"}}, "a/b/C", "ash and elm"),
        ({"map": {1: "one"}}, "1.0", "one"),
        ({"map": {"0": "nothing"}, "format": ".2f"}, "3", "3.00"),
        ({"map": {"M": "museum"}, "others": "keep"}, "Zoo", "Zoo"),
        ({"article": "the"}, "Louvre", "the Louvre"),
    ],
)
def test_a_value_is_written_as_its_entry_asks(model, entry, cell, expected):
    output = written(model, ["{s} shows {x} here."], {"x": cell}, {"x": entry}, strict=True)
    assert output.text == f"Orb shows {expected} here."


@pytest.mark.parametrize(
    ("subject", "row", "expected"),
    [
        ({"person": True}, {"name": "Jo Bell", "sex": "F"}, "Jo Bell sings. She is 40, and her fans love her."),
        ({"person": True}, {"name": "Jo Bell"}, "Jo Bell sings. Jo Bell is 40, and their fans love Jo Bell."),
        (
            {"surname": True, "case": "name"},
            {"name": "Dijk, Jo"},
            "Jo Dijk sings. Dijk is 40, and Dijk's fans love Dijk.",
        ),
        ({"person": False}, {}, "Orb sings. It is 40, and its fans love it."),
        ({"noun": "act"}, {}, "Orb sings. The act is 40, and the act's fans love the act."),
        (
            {"plural": True, "article": "the"},
            {"name": "Herons"},
            "The Herons sings. They is 40, and their fans love them.",
        ),
    ],
)
def test_a_pronoun_comes_from_the_file_and_the_row_or_not_at_all(model, subject, row, expected):
    text = ["{s} sings.", "{He} is {age}, and {his} fans love {him}."]
    assert written(model, text, row | {"age": "40"}, subject=subject, strict=True).text == expected


def test_a_skipped_gender_gives_no_pronoun(model):
    output = written(model, ["{s} sings. {he} is {age}."], {"gender": "female", "age": "40"}, skip="gender")
    assert output.text == "Orb sings. Orb is 40."


@pytest.mark.parametrize(
    ("values", "row", "doubt"),
    [
        ({"x": {"map": {"M": "museum"}}}, {"x": "Z"}, 'x: the map lacks "Z"'),
        ({"x": {"format": ".2f"}}, {"x": "TBD"}, 'x: "TBD" does not fit the format ".2f"'),
        ({"x": {"format": "%d %B"}}, {"x": "2021-03"}, 'x: "2021-03" does not fit the format "%d %B"'),
        ({}, {"x": "true"}, "x: the phrases file does not say it"),
    ],
)
def test_a_value_that_does_not_fit_is_still_said_but_never_as_an_empty_one(model, values, row, doubt):
    arguments = ["{s} is in {town}[ as a {x}| as nothing]."], row | {"town": "Ely"}, values
    output = written(model, *arguments)
    assert output.text.startswith("Orb is in Ely. ")
    assert ([fact.relation for fact in output.sentences[1].triples], len(output.doubts)) == (["x"], 1)
    assert output.doubts[0].endswith(doubt)
    with pytest.raises(dlm4g.Doubted):
        written(model, *arguments, strict=True)


def test_strict_fails_on_what_next_months_export_adds(cli, tmp_path):
    for change, named in (
        (VENUES.replace(",M,", ",Z,"), "kind (1)"),
        (VENUES.replace("row_key", "floors"), "floors (2)"),
        (VENUES.replace("name,", "title,"), "name (2)"),
        (VENUES.replace("12/25/04", "25/12/04"), "opened (1)"),
    ):
        result = cli("generate", saved(tmp_path / "a.csv", change), "--phrases", STORED, "--strict")
        assert (result.status, named in result.err, "--check" in result.err) == (1, True, True)


def test_a_cell_of_another_type_than_the_file_states_is_doubted(model):
    phrases = {"version": 2, "values": {"beds": {"type": "number"}}, "relations": {"beds": "{s} has {o} bed(s)"}}
    outputs = model.generate([{"name": "Orb", "beds": cell} for cell in ("3", "3-5", "soon")], phrases=phrases)
    assert [output.doubts for output in outputs] == [[], [], ['beds: "soon" is no number']]


@pytest.mark.parametrize("options", [{"skip": "end"}, {"only": "start,town"}])
def test_what_is_skipped_is_not_taken_for_empty(model, options):
    text = ["{s} is in {town}[ and ran from {start} to {end}| and has run since {start}]."]
    output = written(model, text, {"town": "Ely", "start": "1928", "end": "1930"}, **options)
    assert output.text.startswith("Orb is in Ely. ")
    assert ("1928" in output.text, "1930" in output.text, "since" in output.text) == (True, False, False)
    assert (output.skipped, output.missing) == ((("Orb", "end", "1930"),), ())


def test_the_locale_writes_dates_that_have_no_format(model):
    output = written(model, ["{s} opened on {opened}."], {"opened": "2021-03-04"}, locale="en-US")
    assert output.text == "Orb opened on March 4, 2021."


def test_the_files_column_names_the_rows_unless_the_user_chooses_another(model):
    rows, phrases = [{"name": "Orb", "maker": "Acme"}], {"version": 2, "subject": {"column": "maker"}}
    assert model.generate(rows, phrases=phrases | {"text": ["{s} makes {name}."]})[0].text == "Acme makes Orb."
    assert model.generate(rows, phrases=phrases, columns="head=name")[0].sentences[0].triples[0].head == "Orb"


def test_a_graphs_other_subjects_and_its_negations_and_notes_are_kept(model):
    graph = [("Orb", "town", "Ely"), ("Orb", "staff [in 2019]", "12"), ("Orb", "owner", "Jo Bell")]
    graph += [("Jo Bell", "age", "40"), ("Orb", "not town", "Rye")]
    phrases = {"version": 2, "text": ["{s} is an inn in {town}, owned by {owner}.", "It had {staff} staff."]}
    [whole] = model.generate(graph, phrases=phrases)
    assert whole.text.startswith("Orb is an inn in Ely, owned by Jo Bell. It had 12 staff (in 2019). ")
    assert sorted(fact for said in whole.sentences for fact in said.triples) == sorted(graph)
    assert all(whole.text[span.start : span.end] == span.element for span in whole.spans if span.kind == "entity")
    orb, jo = model.generate(graph, phrases=phrases, per="entity")
    assert (orb.id, "40" in orb.text, jo.id, "inn" in jo.text, "40" in jo.text) == (
        "Orb",
        False,
        "Jo Bell",
        False,
        True,
    )


def test_a_slot_with_a_note_picks_that_fact(model):
    graph = [("Orb", "staff [in 2019]", "12"), ("Orb", "staff [in 2020]", "15")]
    texts = ["{s} grew from {staff [in 2019]} in 2019 to {staff [in 2020]} in 2020.", "{s} had {staff} staff."]
    assert [model.generate(graph, phrases={"version": 2, "text": text})[0].text for text in texts] == [
        "Orb grew from 12 in 2019 to 15 in 2020.",
        "Orb had 12 (in 2019) and 15 (in 2020) staff.",
    ]


def test_an_edit_changes_only_its_value(model):
    phrases = {"version": 2, "text": ["{s} has {rooms} room(s)."]}
    before, after = ([{"name": "Orb", "rooms": rooms, "colour": "red"}] for rooms in ("1", "2"))
    assert model.edit(before, after, phrases=phrases).changes == [("1 room.", "2 rooms.")]


def test_a_filler_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(Filler(Phrases.of(STORED)))).keys == Filler(Phrases.of(STORED)).keys


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ('text: ["{s} is [in {town}."]', r"line 2: a \[ has no partner"),
        ('text:\n  - "{s} is here."\n  - "It is {a} {and} {b}."', "line 4: {and} parts the items of a list"),
        ("text:\n  - {s}", "line 3: a sentence goes in quotes"),
        (f'text: ["{"[ " * 50}"]', "nested more than"),
        ('values: {x: {format: "999999999d"}}', "is no format"),
        ('values: {x: {format: ".999999999f"}}', "is no format"),
        ('values: {x: {format: "%999999999Y"}}', "is no format"),
        ('values: {x: {format: "{0.__class__}"}}', "is no format"),
        ("values: {x: {map: {M: [a]}}}", "needs words in quotes"),
        ("values: {x: {century: 19}}", "earliest year"),
        ("subject: {person: maybe}", "line 2: person must be true or false"),
        (
            "a: &a [x, x, x, x]\n"
            + "".join(f"{b}: &{b} [{f'*{a}, ' * 9}]\n" for a, b in zip("abcdefghi", "bcdefghij", strict=True)),
            "too large",
        ),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_file_is_refused_with_its_line(tmp_path, lines, cause):
    with pytest.raises(dlm4g.Dlm4gError, match=cause):
        Phrases.of(saved(tmp_path / "p.yaml", f"version: 2\n{lines}\n"))


def test_a_flat_file_may_have_relations_named_as_sections_are(model):
    phrases = {"text": "{s} reads {o}", "subject": "{s} is about {o}"}
    [output] = model.generate([("Orb", "text", "Hello"), ("Orb", "subject", "Tea")], phrases=phrases)
    assert ("reads Hello" in output.text, "is about Tea" in output.text) == (True, True)


TOKENS = [
    "{s}",
    "{a}",
    "{b}",
    "{his}",
    "{a=1}",
    "{b=}",
    "{a={b}}",
    "{and}",
    "[",
    "]",
    "|",
    "a ",
    "the ",
    "box(es)",
    *" ,.$(“",
]
CELLS = st.sampled_from(["", "1", "0", "true", "The End.", "{a}", "-5", "5 kg", "x; y"])


@settings(max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(TOKENS), max_size=12), CELLS, CELLS)
def test_any_text_is_refused_or_cites_each_fact_once(model, tokens, a, b):
    phrases = Phrases({"version": 2, "text": ["".join(tokens)], "relations": dict.fromkeys("abc", "{s} has {o}")})
    if not phrases.faults:
        graph = [("Orb", relation, cell) for relation, cell in (("a", a), ("b", b), ("c", "tea")) if cell]
        [output] = model.generate(graph, phrases=phrases)
        assert sorted(fact for said in output.sentences for fact in said.triples) == sorted(graph)
        assert " ".join(output.text[said.start : said.end] for said in output.sentences) == output.text
