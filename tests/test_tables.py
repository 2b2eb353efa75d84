"""Tables and records: which column holds what, and what is said of it."""

import csv
import json
import re
import shlex
import subprocess
import sys

import pandas as pd
import polars as pl
import pytest
from helpers import BUNDLE, ingested, saved
from reading import INPUTS, facts, lines

import dlm4g
from dlm4g.errors import Dlm4gError
from dlm4g.sources import objects
from dlm4g.sources.tables import grouping

ADA = ["Ada | born | 1815", "Ada | city | London"]
READINGS = {
    "clean.csv": ["Ada Lovelace | birthPlace | London", "Ada Lovelace | birthDate | 1815-12-10"],
    "spreadsheet.csv": ["Ada Lovelace | birth place | London", "Ada Lovelace | BIRTH_DATE | 1815-12-10"],
    "looks-like-other-types.tsv": [
        "Corner Shop | postalCode | 01234",
        "Corner Shop | countryCode | NA",
        "Null | genre | None",
    ],
    "exports/sparql_select.csv": [
        "Acme Corp | ceo | Jane Doe",
        "Acme Corp | hq | Leeds",
        "Acme Corp | employees | 420",
    ],
    "exports/semmed.csv": [
        "Metformin | TREATS | Type 2 Diabetes",
        "Metformin | INHIBITS | Gluconeogenesis",
        "Ivermectin | not TREATS | COVID-19",
    ],
    "exports/other-columns.csv": ["Velotrin | side effect | Nausea"],
    "exports/negated.csv": [
        "Ivermectin | not treats [confidence: 0.98] | COVID-19",
        "Warfarin | interacts with [confidence: 0.95] | Aspirin",
        "Nordbank AG | CEO [from 1 January 2009 to 30 June 2015, confidence: 1.0] | Klaus Meier",
        "Nordbank AG | CEO [from 1 July 2015, confidence: 1.0] | Sofia Lind",
    ],
    "exports/ownership.csv": [
        "Halden Capital | OWNS [a share of 4.9%, as of 31 December 2024] | Brightwater Energy",
        "Orion Holdings | OWNS [a share of 62%, as of 31 December 2024] | Brightwater Energy",
    ],
    "exports/bracket-triples.txt": ["Orla Venn | works at | Tarn Mills", "Tarn Mills | located in | Kelmouth"],
    "misread/source_prov.json": ["Ada | height | 165"],
    "misread/source_prov2.csv": ["Ada | height | 165"],
    "misread/subj_to.json": ["Ada | employer [from 1990 to 1995] | IBM"],
    "misread/eav.json": ["Ada | height | 165 cm", "Ada | not spouse | Bob"],
    "misread/quote.tsv": ['Ada | nick | "Enchantress', 'Bob | height | 6"'],
    "misread/concat_bom.csv": ["Ada | a | b", "Bob | a | b"],
    "misread/pipe_hash.txt": ["Ada | birthPlace | London"],
    "misread/pipe_triples.txt": ["RDF | consists of | triples", "RDF | creator | W3C"],
    "misread/pipe_rowlike.txt": ["Ada | birthPlace | London", "Entity | type | Object", "Bob | birthPlace | Paris"],
    "misread/tripleperline.jsonl": ["Ada | birthPlace | London", "Ada | father | Byron"],
}


def offered(path, **options):
    """Return the `--columns` values in the message with which a file is refused."""
    with pytest.raises(Dlm4gError) as raised:
        dlm4g.read(path, **options)
    return [shlex.split(value.rstrip(".,"))[0] for value in re.findall(r"--columns ('.*?'|\S+)", str(raised.value))]


@pytest.mark.parametrize("name", READINGS)
def test_a_file_gives_its_facts(name):
    assert facts(name) == READINGS[name]


@pytest.mark.parametrize(
    ("name", "ids", "fact", "count"),
    [
        ("products.csv", ["TR-1001", "KT-220"], "Trailblazer 40L Backpack | category | Backpacks", 10),
        ("hr.csv", ["E101", "E102"], "Priya Raman | start_date | 2021-03-01", 6),
        ("listing.json", ["14 Elm Street"], "14 Elm Street | garage | true", 7),
        ("wide-table.csv", ["http://www.wikidata.org/entity/Q900000001"], "Orla Venn | birthPlace | Kelmouth", 2),
    ],
)
def test_a_wide_row_is_a_graph_with_the_rows_id(name, ids, fact, count, capsys):
    graphs = dlm4g.read(INPUTS / "exports" / name)
    assert ([graph.id for graph in graphs[:2]], len(graphs[0].triples)) == (ids, count)
    assert fact in lines(graphs[:1])
    [told] = capsys.readouterr().err.splitlines()
    assert dlm4g.read(INPUTS / "exports" / name, columns=told.split("--columns ")[1]) == graphs


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "name,born,city\nAda,1815,London"),
        ("a.csv", "People;;;\n\nborn;Name;city;died\n1815;Ada;London;\n;;;"),
        ("a.csv", "some,,notes\nat the,,top\nName,born,city\nAda,1815,London"),
        ("a.csv", "```csv\nname,born,city\nAda,1815,London\n```"),
        ("a.csv", ",person,born,city\n0,Ada,1815,London"),
        ("a.csv", '"","born","city"\n"Ada",1815,"London"'),
        ("a.csv", "mathematician,born,city\nAda,1815,London"),
        ("a.csv", "id,name,born,city\n# checked\n7,Ada,1815,London"),
        ("a.txt", "| Name | born | city |\n|---|---|---|\n| Ada | 1815 | London |"),
        ("a.jsonl", '{"name": "Ada", "born": 1815}\n{"city": "London", "Name": "Ada", "died": null}'),
        ("a.json", '{"count": 1, "data": [{"name": "Ada", "born": 1815, "city": ["London"]}]}'),
        ("a.json", '{"data": [{"name": "Ada", "born": 1815},\n{"name": "Ada", "city": "London"}]}'),
        ("a.csv", f"uuid,name,born,city\n{'a' * 32},Ada,1815,London"),
        ("a.json", '{"name": {"0": "Ada"}, "born": {"0": 1815}, "city": {"0": "London"}}'),
        ("a.json", '{"Ada": {"born": 1815, "city": "London"}, "Bob": {}}'),
    ],
)
def test_a_wide_table_reads_alike_however_it_is_saved(tmp_path, name, content):
    assert facts(saved(tmp_path / name, content)) == ADA


def test_nested_values_and_split_names_are_said(tmp_path, capsys):
    jobs = [{"at": "IBM", "since": 1990}, {"at": "HP"}]
    record = {"first_name": "Ada", "last_name": "King", "home": {"city": "Rome"}, "job": jobs, "bio": "x" * 1001}
    record |= {"height": {"value": 165, "unit": "cm"}, "father": {"name": "Byron", "born": 1788}}
    assert facts(saved(tmp_path / "a.json", json.dumps([record]))) == [
        "Ada King | home city | Rome",
        "job 1 of Ada King | at | IBM",
        "job 1 of Ada King | since | 1990",
        "job 2 of Ada King | at | HP",
        "Ada King | height | 165 cm",
        "Ada King | father | Byron",
        "Byron | born | 1788",
    ]
    assert "1 values of more than 1,000 characters, under bio" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "first_facts"),
    [
        ("exports/column-order.tsv", ["Orla Venn | birthPlace | Kelmouth", "Orla Venn | Kelmouth | birthPlace"]),
        ("drug,action,disease\nAspirin,treats,Pain", ["Aspirin | treats | Pain", "Aspirin | action | treats"]),
        ("subject,relation,to,value\nAda,owes,Bob,5", ["Ada | owes | 5", "Ada | owes | Bob"]),
        ("s,p,o,valid\nAda,knows,Bob,false", ["Ada | not knows | Bob", "Ada | knows | Bob"]),
        ("s,p,o,qualifier\nAda,knows,Bob,NOT", ["Ada | not knows | Bob", "Ada | knows | Bob"]),
        ("name,illness,negated\nAda,flu,true", ["Ada | not illness | flu", "Ada | illness | flu"]),
    ],
)
def test_two_plausible_readings_are_refused_with_an_option_that_gives_each(tmp_path, content, first_facts):
    path = saved(tmp_path / "a.csv", content) if "\n" in content else INPUTS / content
    assert [facts(path, columns=value)[0] for value in offered(path)[:2]] == first_facts


def test_a_column_without_a_header_that_may_reverse_a_fact_is_never_passed_over():
    path = INPUTS / "exports/extra-column.tsv"
    assert facts(path, columns=offered(path)[0])[1] == "orla_venn | not nationality | peru"
    assert offered(path, columns="head=1,relation=2,tail=3") == ["affirmed=4", "skip=4"]


@pytest.mark.parametrize(
    ("content", "fact"),
    [
        ("s,p,o,start,end\nA,r,B,12,45", "A | r | B"),  # offsets in a text
        ("s,p,o,start,end\nA,r,B,1990,present", "A | r [from 1990] | B"),
        ("s,p,o,is_true\nA,r,B,0", "A | not r | B"),
        ("s,p,o,share\nA,r,B,0.2", "A | r [a share of 0.2] | B"),
        ("s,p,o\nA,NEG_REGULATES,B", "A | NEG_REGULATES | B"),
        ("from,to,type,value\nA,B,r,5", "A | r | B"),
        ("entity,attribute,value,from,to\nA,r,B,1990,1995", "A | r [from 1990 to 1995] | B"),
        ('{"triples": [{"head": "A", "relation": "r", "tail": "B", "negated": true}]}', "A | not r | B"),
        ('Here are the triples:\n```\n1. ("A, Jr.", "r", "B"),\n```', "A, Jr. | r | B"),
        ("- (A (film), r, 1,200)", "A (film) | r | 1,200"),
        ("1. A | r | B\n2. A | r | B", "A | r | B"),
        ("1. FC Köln | r | B", "1. FC Köln | r | B"),
        ("#1 Record | r | B", "#1 Record | r | B"),
        ("city,isa,place\ncity,isa,place", "city | isa | place"),
        ("Company,founded by,Ada", "Company | founded by | Ada"),
    ],
)
def test_what_stands_beside_a_triple_is_understood(tmp_path, content, fact):
    assert facts(saved(tmp_path / "a.txt", content)) == [fact]


def test_a_qualifiers_date_is_not_guessed_at_in_silence(tmp_path, capsys):
    facts(saved(tmp_path / "a.csv", "s,p,o,start_date\nA,r,B,01/07/2015"))
    told = capsys.readouterr().err
    assert "01/07/2015" in told
    assert "may have the day or the month first" in told
    with pytest.raises(Dlm4gError, match="line 2: a fact's start is a count of days or seconds"):
        facts(saved(tmp_path / "a.csv", "s,p,o,start_date\nA,r,B,39814"))


@pytest.mark.parametrize(
    ("header", "expected"), [("name,staff_id,age", "7"), ("name,team_id,boss_id", "Ada"), ("name,team_id,ID", "36")]
)
def test_a_rows_id_is_found_wherever_it_stands(tmp_path, header, expected):
    assert dlm4g.read(saved(tmp_path / "a.csv", f"{header}\nAda,7,36"))[0].id == expected


def test_json_gets_the_notes_that_csv_does(tmp_path, capsys):
    inside = saved(tmp_path / "a.jsonl", '{"triples": [{"s": "A", "p": "r", "o": "B", "source": "web"}]}')
    for path in ("misread/source_prov.json", "misread/source_prov2.csv", inside):
        facts(path)
        assert re.search("passed over the .* source\n", capsys.readouterr().err)


@pytest.mark.parametrize(
    ("name", "columns", "cause"),
    [
        ("exports/graphrag.csv", None, "no column for the relation"),
        ("misread/trail_comma.csv", None, "line 2: the row has more cells than the header"),
        ("broken-line.jsonl", None, "line 2: a triple needs three fields"),
        ("clean.csv", "head=who", "--columns names who, but the columns are subject, predicate, object"),
        ("clean.csv", "head=4", "--columns names 4"),
        ("clean.csv", "boss=subject", "with the roles head, relation"),
        ("clean.csv", "head=1,head=2", "the role head twice"),
        ("clean.csv", "head=1,tail=subject", "two of the roles"),
        ("exports/semmed.csv", "negated=PMID", "line 2: the negated column must hold true or false"),
        ("misread/score_input.jsonl", "head=id", "holds whole graphs"),
    ],
)
def test_a_refusal_names_its_cause(name, columns, cause):
    with pytest.raises(Dlm4gError, match=cause):
        facts(name, columns=columns)


def test_a_bad_record_is_skipped_and_the_others_are_read(tmp_path, capsys):
    path = saved(
        tmp_path / "a.jsonl",
        '{"name": "Ada", "born": 1815}\n{"name": [1], "born": 1}\n7\n{"name": "Ada", "city": "London"}\n{',
    )
    assert facts(path, skip_invalid=True) == ADA
    assert sorted(re.findall(r"skipped \S+ line (\d)", capsys.readouterr().err)) == ["2", "3", "5"]


def test_a_frame_and_records_read_as_their_file_does():
    path = INPUTS / "exports/hr.csv"
    frame, records = pd.read_csv(path), list(csv.DictReader(path.read_text().splitlines()))
    for given in (frame, frame.set_index("employee_id"), pl.read_csv(path), records):
        assert list(objects.graphs(given)) == dlm4g.read(path)
    assert next(objects.graphs(frame, {"head": 1})).triples[0] == ("E101", "name", "Priya Raman")
    assert lines(objects.graphs(pd.DataFrame([("Ada", "born", 1815)] * 2))) == ADA[:1]


def test_generate_takes_a_polars_frame_as_it_does_a_pandas_one():
    facts, model = {"head": ["Oslo", "Lima"], "relation": ["founded"] * 2, "tail": [1040, 1535]}, dlm4g.load(BUNDLE)
    oslo, lima = (output.text for output in model.generate(pl.DataFrame(facts), steps=2))
    assert [oslo, lima] == [output.text for output in model.generate(pd.DataFrame(facts), steps=2)]
    assert ("1040" in oslo, "1535" in lima) == (True, True)


def test_rows_that_are_far_apart_still_make_one_graph(tmp_path, monkeypatch):
    path = saved(tmp_path / "a.csv", "s,p,o\n" + "".join(f"{'CAB'[n % 3]},r,{n // 6}\n" for n in range(20)))
    whole = dlm4g.read(path)
    monkeypatch.setattr(grouping, "IN_MEMORY", 2)
    assert dlm4g.read(path) == whole
    assert [(graph.id, len(graph.triples)) for graph in whole] == [("C", 4), ("A", 4), ("B", 3)]


def test_a_corpus_takes_columns_and_an_encoding(tmp_path):
    rows = "".join(f"Zoë {n},{n},Zoë {n} is {n}.\n" for n in range(5))
    path = saved(tmp_path / "a.csv", f"who,age,summary\n{rows}".encode("cp1252"))
    examples, _ = ingested(tmp_path / "corpus", path=path, columns="head=who,text=summary", encoding="cp1252")
    assert (examples[0].graph.triples, examples[0].texts) == ((("Zoë 0", "age", "0"),), ("Zoë 0 is 0.",))


def test_json_lines_are_read_without_any_other_formats_library():
    code = "import sys, dlm4g, dlm4g.cli, dlm4g.sources.objects; dlm4g.read(sys.argv[1]); print(*sys.modules)"
    command = [sys.executable, "-c", code, INPUTS / "misread/score_input.jsonl"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert {"networkx", "openpyxl", "pandas", "polars", "rdflib"}.isdisjoint(loaded)
