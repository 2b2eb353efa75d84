"""Files as users save them."""

import csv
import gzip
import io
import json
import socket
from datetime import date, datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import public_data, saved
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

import dlm4g
from dlm4g.errors import Dlm4gError
from dlm4g.runtime import files
from dlm4g.sources.read import read

ADA = [("Ada", "birthPlace", "London"), ("Ada", "birthDate", "1815-12-10")]
ROWS = [dict(zip(("Subject", "Predicate", "Object"), triple, strict=True)) for triple in ADA]
PREFIXES = """@prefix : <http://example.org/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
SAVED = {
    "clean.csv": "subject,predicate,object\nAda,birthPlace,London\nAda,birthDate,1815-12-10\n",
    "excel.CSV": "\ufeffPeople;;\r\n\r\nHead;Relation;Tail\r\nAda ;birthPlace;London\r\n;;\r\nAda;birthDate;1815-12-10",
    "moved.csv": 'sep=,\nValue, Source, Subject, Property\nLondon, web, Ada, birthPlace\n"1815-12-10",,Ada,birthDate',
    "bare.tsv": "Ada\tbirthPlace\tLondon\nAda\tbirthDate\t1815-12-10\n",
    "labels.csv": "item,itemLabel,property,value\nQ1,Ada,birthPlace,London\nQ1,Ada,birthDate,1815-12-10",
    "cell.csv": 'id,triples\n1,"Ada | birthPlace | London\nAda | birthDate | 1815-12-10"',
    "pipes.txt": "# people\nAda | birthPlace | London\r\nAda|birthDate|1815-12-10\n\n",
    "bars.txt": 'Ada | birthPlace | London|\n"Ada"|"birthDate"|"1815-12-10"|\n||\n',
    "table.txt": "| s | p | o |\n|---|:-:|---|\n| Ada | birthPlace | London |\n| Ada | birthDate | 1815-12-10 |",
    "object.json": json.dumps({"triples": ADA}, indent=2),
    "triples.json": json.dumps(ADA, indent=2),
    "graphs.json": json.dumps([ADA]),
    "rows.json": json.dumps(ROWS),
    "rows.jsonl": "\n".join(map(json.dumps, ROWS)),
    "keys.jsonl": json.dumps({"triples": ROWS}),
    "a.ttl": PREFIXES + ':Ada :birthPlace :London ; :birthDate "1815-12-10"^^xsd:date .',
    "a.nt": "<http://e.org/Ada> <http://e.org/birthPlace> <http://e.org/London> .\n"
    '<http://e.org/Ada> <http://e.org/birthDate> "1815-12-10" .',
    "ld.json": '{"@context": {"@vocab": "http://e.org/"}, "@id": "http://e.org/Ada", "birthPlace": "London",\n'
    '"birthDate": "1815-12-10"}',
    "rdf.xml": '<?xml version="1.0"?><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
    'xmlns="http://e.org/"><rdf:Description rdf:about="http://e.org/Ada"><birthPlace>London</birthPlace>'
    "<birthDate>1815-12-10</birthDate></rdf:Description></rdf:RDF>",
}


def triples(path):
    return [sorted(graph.triples) for graph in dlm4g.read(path)]


@pytest.mark.parametrize("name", SAVED)
def test_every_format_reads_alike_from_a_file_gzipped_or_from_standard_input(tmp_path, monkeypatch, name):
    data = SAVED[name].encode()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    for path in (saved(tmp_path / name, data), saved(tmp_path / f"{name}.gz", gzip.compress(data)), "-"):
        assert triples(path) == [sorted(ADA)], path


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("s,p,o\nA,r,1\nB,r,2\nA,q,3", [("A", 2, ()), ("B", 1, ())]),
        ("id,s,p,o\nx,A,r,1\nx,B,r,2\ny,A,q,3", [("x", 2, ()), ("y", 1, ())]),
        ("id,s,p,o,text\nx,A,r,1,One.\nx,B,r,2,Two.", [("x", 2, ("One.", "Two."))]),
        ("s,p,o,text\nA,r,B,One.\nB,r,2,\nA,q,3,Two.", [("1", 2, ("One.",)), ("2", 1, ("Two.",))]),
        ("A | r | 1\nB | r | 2\n\n\nA | q | 3", [("1", 2, ()), ("2", 1, ())]),
    ],
)
def test_rows_are_grouped_by_id_text_head_or_empty_line(tmp_path, content, expected):
    assert [(e.graph.id, len(e.graph.triples), e.texts) for e in read(saved(tmp_path / "a.txt", content))] == expected


def test_text_that_looks_like_another_type_stays_text(tmp_path):
    path = saved(tmp_path / "a.tsv", 'head\trelation\ttail\nNull\tcode\t01234\nNull\tis\tNA\nNull\tsang\t"Help!" live')
    assert dlm4g.read(path)[0].entities == ("Null", "01234", "NA", '"Help!" live')


labels = st.text("ab ,;|\t\"'é\n", min_size=1, max_size=8).map(lambda text: f"x{text}x")


@given(st.lists(st.tuples(st.just("x"), labels, labels), min_size=1, max_size=5, unique=True), st.sampled_from(",;\t"))
def test_what_a_csv_writer_saves_is_read_back(tmp_path_factory, rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("head", "relation", "tail"), *rows])
    assert triples(saved(tmp_path_factory.mktemp("csv") / "a.csv", text.getvalue())) == [
        sorted(dlm4g.Graph.of(rows).triples)
    ]


def test_subjects_that_look_the_same_are_one_and_near_twins_are_warned_of(tmp_path, capsys):
    heads = ["Zoë Li", "Zoe\u0308 Li", "Zoë\xa0Li", "Zoë  Li", "ZOË LI"]
    path = saved(tmp_path / "a.csv", "s,p,o\n" + "".join(f"{head},r,{n}\n" for n, head in enumerate(heads)))
    assert [graph.entities for graph in dlm4g.read(path)] == [("Zoë Li", "0", "1", "2", "3"), ("ZOË LI", "4")]
    assert "Zoë Li and ZOË LI are read as two graphs" in capsys.readouterr().err


def test_a_workbook_is_read_as_it_shows(tmp_path, capsys):
    book = Workbook()
    book.active.append(["Notes on the export"])
    sheet = book.create_sheet("Facts")
    sheet.append(["Subject", "Predicate", "Object"])
    for value, shown in ((datetime(1958, 12, 10), "d/m/yy"), (1234, "00000"), (0.07, "0%"), (2.0, "General")):
        sheet.append(["A", "has", value])
        sheet.cell(sheet.max_row, 3).number_format = shown
    book.save(tmp_path / "a.xlsx")
    assert dlm4g.read(tmp_path / "a.xlsx")[0].entities == ("A", "1958-12-10", "01234", "7%", "2")
    assert "passed over the sheets Sheet" in capsys.readouterr().err
    sheet.append(["A", "has", "#N/A"])
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(Dlm4gError, match="sheet Facts, row 6: a triple's tail is empty"):
        dlm4g.read(tmp_path / "a.xlsx")


def test_parquet_holds_a_triple_or_a_graph_in_each_row(tmp_path):
    pq.write_table(pa.table({"o": [date(1815, 12, 10)], "s": ["Ada"], "p": ["birthDate"]}), tmp_path / "a.parquet")
    pq.write_table(pa.Table.from_pylist([{"id": 7, "triples": ROWS}]), tmp_path / "b.parquet")
    assert triples(tmp_path) == [ADA[1:], sorted(ADA)]


@pytest.mark.parametrize(
    ("turtle", "expected"),
    [
        (
            ':Q1 rdfs:label "München"@de, "Munich"@en ; :P17 :Q2 . :Q2 rdfs:label "Bayern"@de . :P17 rdfs:label "in" .',
            ["Munich | in | Bayern"],
        ),
        (":a :near <http://example.org/S%C3%A3o_Paulo> .", ["a | near | São Paulo"]),
        (":a :page <https://other.example/x/y.html> .", ["a | page | https://other.example/x/y.html"]),
        (':a :motto "Hi"@en, "Salut"@fr ; a :RadioStation .', ["a | is a | radio station", "a | motto | Hi"]),
        (":a a :Thing, :Q5, :Ship .", ["a | is a | ship"]),
        (':a :mass 1.2E7 ; :year "1976-01-01"^^xsd:gYear .', ["a | mass | 12000000", "a | year | 1976"]),
        (':a :at "2020-01-02T00:00:00Z"^^xsd:dateTime, "soon"^^xsd:date .', ["a | at | 2020-01-02", "a | at | soon"]),
        (':Ada :address [ :city "Rome" ] .', ["the address of Ada | city | Rome"]),
        (":a :job [ :at :Y ], [ :at :X ] .", ["job 1 of a | at | X", "job 2 of a | at | Y"]),
        ("_:x :likes _:x . :a :has [] .", ["a | has | unspecified", "item 1 | likes | item 1"]),
        (":a :has (:b :c) .", ["a | has | b", "a | has | c"]),
        (':x rdfs:label "Jo" ; :age 1 . :y rdfs:label "Jo" ; :age 2 .', ["Jo (x) | age | 1", "Jo (y) | age | 2"]),
    ],
)
def test_rdf_nodes_are_named_as_a_reader_would(tmp_path, turtle, expected):
    found = triples(saved(tmp_path / "a.ttl", PREFIXES + turtle))
    assert [" | ".join(triple) for graph in found for triple in graph] == expected


@pytest.mark.parametrize("context", ['"URL"', '[{"a": "http://e.org/a"}, "URL"]', '{"@import": "URL"}'])
def test_a_remote_context_is_refused_by_name_and_not_fetched(tmp_path, context):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/context"
        with pytest.raises(Dlm4gError, match=f"remote @context {url}"):
            read(saved(tmp_path / "a.jsonld", f'{{"@context": {context.replace("URL", url)}, "a": 1}}'))
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.slow
def test_real_rdf_exports():
    [wikidata] = triples(public_data("rdf/wikidata-Q18557122.ttl"))
    assert ("heart fibrosarcoma", "subclass of", "heart sarcoma") in wikidata
    assert not any("http" in head or len(relation) < 5 for head, relation, _ in wikidata)
    assert ("Akalwadi", "timeZone", "Indian Standard Time") in triples(public_data("rdf/21_desc.nt"))[0]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "no graph found"),
        ("a.csv", "head,relation,tail\n,,\n", "no graph found"),
        ("a.ttl", PREFIXES + ':a rdfs:label "A" .', "no graph found"),
        ("a.csv", "subject,predicat,object\na,b,c", "line 1: no column for the relation"),
        ("a.csv", "s,p,o,o\na,b,c,d", "two columns are named o"),
        ("a.csv", "s,p,o\na,b,c\nAl,born,Wheeler, Texas", "line 3: the row has more cells than the header"),
        ("a.csv", 's,p,o\n"a\nb",c,d\na,,c', "line 4: a triple's relation is empty"),
        ("a.csv", 's,p,o\na,b,"c\nd,e,f', "line 2: not valid CSV"),
        ("a.csv", "s,p,o\na,b,é".encode("latin-1"), "line 2: not UTF-8"),
        ("a.csv", "id,s,p,o\n,a,b,c", "line 2: the row has no id"),
        ("a.csv", "s,p,o\n" + "".join(f"a,b,{n}\n" for n in range(10_001)), "line 10002: .* the limit is 10,000"),
        ("a.csv", "s,p,o\n" + "," * 1_000_001, "line 2 is too long; the limit is 1,000,000"),
        ("a.csv", "s,p,o\na,b," + "c" * 200_000, r"line 2: not valid CSV \(field larger than field limit \(131072"),
        ("a.txt", "a | b | c\na | b", "line 2: a triple needs three fields"),
        ("a.ttl", PREFIXES + ":a :b .", "not valid RDF .*line 3"),
        ("a.xlsx", "s,p,o", "not an xlsx workbook"),
        ("a.parquet", "s,p,o", "not a Parquet file"),
        ("a.docx", "s,p,o", "unknown format"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_is_named_with_its_place_and_cause(tmp_path, name, content, cause):
    with pytest.raises(Dlm4gError, match=f"{name}.*{cause}"):
        read(saved(tmp_path / name, content))


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "a.xlsx").open("wb") as file:
        file.truncate(files.MAX_BYTES + 1)
    with pytest.raises(Dlm4gError, match="too large; the limit for its format is 200 MB"):
        read(tmp_path / "a.xlsx")


def test_bad_rows_can_be_skipped_and_are_reported(tmp_path, capsys):
    [graph] = dlm4g.read(saved(tmp_path / "a.csv", "s,p,o\na,b,c\na,b\na,d,e"), skip_invalid=True)
    assert (graph.entities, "a.csv, line 3: a triple's tail is empty" in capsys.readouterr().err) == (
        ("a", "c", "e"),
        True,
    )
