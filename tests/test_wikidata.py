"""Wikidata's claims read alike as JSON, RDF and KGTK, and RDF's terms read alike in tables and query results."""

import json

import pytest
from helpers import saved
from reading import facts

import dlm4g
from dlm4g.errors import Dlm4gError

WD = "http://www.wikidata.org/"
PATHS = {"wd": "entity/", "wdt": "prop/direct/", "p": "prop/", "ps": "prop/statement/", "pq": "prop/qualifier/"}
PATHS |= {"psv": "prop/statement/value/", "pqv": "prop/qualifier/value/", "wdno": "prop/novalue/"}
PREFIXES = "".join(f"@prefix {prefix}: <{WD}{path}> .\n" for prefix, path in PATHS.items()) + (
    "@prefix wikibase: <http://wikiba.se/ontology#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"
    "@prefix schema: <http://schema.org/> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .\n"
)
LABELS = {"Q901": "Orla", "Q902": "Imre", "Q903": "Kelmouth", "Q904": "Kelmouth"}


def year(number):
    return "time", f"{number:04}-01-01T00:00:00Z"


def amount(text, unit="Q199"):
    return "amount", text, unit


def snak(value):
    if value in ("novalue", "somevalue"):
        return {"snaktype": value}
    if isinstance(value, str):
        return {"datavalue": {"value": {"id": value}}}
    if value[0] == "time":
        return {"datavalue": {"value": {"time": f"+{value[1]}", "precision": 9}}}
    return {"datavalue": {"value": {"amount": value[1], "unit": f"{WD}entity/{value[2]}"}}}


def as_json(claims):
    entities = {id_: {"id": id_, "labels": {"en": {"language": "en", "value": text}}} for id_, text in LABELS.items()}
    for name, value, qualifiers, rank in claims:
        statement = {"mainsnak": snak(value), "rank": rank, "qualifiers": {k: [snak(v)] for k, v in qualifiers.items()}}
        entities["Q901"].setdefault("claims", {}).setdefault(name, []).append(statement)
    return entities


def in_turtle(prefix, name, value):
    if isinstance(value, str):
        return {"novalue": f"a wdno:{name}", "somevalue": f"{prefix}:{name} []"}.get(
            value, f"{prefix}:{name} wd:{value}"
        )
    if value[0] == "time":
        simple = f'"{value[1]}"^^xsd:dateTime'
        full = f"wikibase:timeValue {simple} ; wikibase:timePrecision 9"
    else:
        simple = f'"{value[1]}"^^xsd:decimal'
        full = f"wikibase:quantityAmount {simple} ; wikibase:quantityUnit wd:{value[2]}"
    return f"{prefix}:{name} {simple}" + f" ; {prefix}v:{name} [ {full} ]" * (prefix != "wdt")


def as_turtle(claims):
    lines = [f'wd:{id_} rdfs:label "{text}"@en .' for id_, text in LABELS.items()]
    for name, value, qualifiers, rank in claims:
        parts = [in_turtle("ps", name, value), *(in_turtle("pq", *pair) for pair in qualifiers.items())]
        lines.append(f"wd:Q901 p:{name} [ wikibase:rank wikibase:{rank.title()}Rank ; {' ; '.join(parts)} ] .")
        lines += [f"wd:Q901 {in_turtle('wdt', name, value)} ."] * (rank != "deprecated")
    return PREFIXES + "\n".join(lines)


def in_kgtk(value):
    if isinstance(value, str):
        return value
    return f"^{value[1]}/9" if value[0] == "time" else "".join(value[1:])


def as_kgtk(claims):
    rows = ["id\tnode1\tlabel\tnode2\trank", *(f"\t{id_}\tlabel\t'{text}'@en" for id_, text in LABELS.items())]
    for number, (name, value, qualifiers, rank) in enumerate(claims):
        rows.append(f"e{number}\tQ901\t{name}\t{in_kgtk(value)}\t{rank}")
        rows += [f"\te{number}\t{key}\t{in_kgtk(given)}" for key, given in qualifiers.items()]
    return "\n".join(rows)


FORMS = {
    "entities.json": lambda claims: json.dumps({"entities": as_json(claims)}),
    "dump.json": lambda claims: json.dumps(list(as_json(claims).values())),
    "lines.jsonl": lambda claims: "\n".join(map(json.dumps, as_json(claims).values())),
    "a.ttl": as_turtle,
    "kgtk.tsv": as_kgtk,
    "saved.csv": lambda claims: "Edges\n" + as_kgtk(claims).replace("\t", ",").replace("node", "Node"),
}
BORN = ("P19", "Q903", {}, "normal")


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize(
    ("claim", "expected", "noted"),
    [
        (("P26", "Q902", {"P580": year(1901), "P582": year(1910)}), "spouse [from 1901 to 1910] | Imre", ""),
        (("P26", "Q902", {"P580": year(1901), "P582": "novalue"}), "spouse [from 1901] | Imre", ""),
        (("P1082", amount("+420"), {"P585": year(2020)}), "population [as of 2020] | 420", ""),
        (("P127", "Q902", {"P1107": amount("+0.049")}), "owned by [a share of 4.9%] | Imre", ""),
        (("P2046", amount("+3", "Q712226"), {}), "area | 3 square kilometres", ""),
        (("P569", year(1871), {"P1480": "Q5727902"}), "date of birth | c. 1871", ""),
        (("P40", "novalue", {}), "child | none", ""),
        (("P22", "somevalue", {}), "father | unknown", ""),
        (("P26", "Q902", {"P276": "Q903"}), "spouse ⟦location: Kelmouth⟧ | Imre", ""),
        (("P26", "Q902", {"P276": "Q999"}), "spouse | Imre", "qualifiers (1: location)"),
        (("P26", "Q902", {"P99999": "Q903"}), "", "may reverse them, and cannot be said (1: P99999)"),
        (("P26", "Q902", {"P1310": "Q903"}), "", "may reverse them, and cannot be said (1: statement disputed by)"),
        (("P26", "Q902", {"P582": "somevalue"}), "", "may reverse them, and cannot be said (1: end time)"),
        (("P26", "Q902", {}, "deprecated"), "", "deprecated"),
        (("P26", "Q999", {}), "", "no label"),
        (("P2048", amount("+3", "Q999"), {}), "", "no label"),
    ],
)
def test_a_claim_is_said_with_its_qualifiers_or_not_at_all(tmp_path, capsys, name, claim, expected, noted):
    found = facts(saved(tmp_path / name, FORMS[name]([BORN, (*claim, "normal")[:4]])))
    assert set(found) == {"Orla | place of birth | Kelmouth", *[f"Orla | {expected}"] * bool(expected)}
    assert noted in capsys.readouterr().err


@pytest.mark.parametrize("name", FORMS)
def test_the_best_rank_wins_and_two_items_with_one_label_stay_two(tmp_path, name):
    claims = [BORN, ("P20", "Q904", {}, "preferred"), ("P20", "Q902", {}, "normal")]
    assert sorted(facts(saved(tmp_path / name, FORMS[name](claims)))) == [
        "Orla | place of birth | Kelmouth (Q903)",
        "Orla | place of death | Kelmouth (Q904)",
    ]


def test_only_the_main_item_is_described(tmp_path):
    described = 'wd:Q901 schema:description "poet"@en, "Dichterin"@de . wd:Q903 schema:description "town"@en .'
    found = facts(saved(tmp_path / "a.ttl", as_turtle([BORN]) + described))
    assert found == ["Orla | description | poet", "Orla | place of birth | Kelmouth"]


@pytest.mark.parametrize("other", ["", "<http://e.org/a> <http://e.org/b> 1 ."], ids=["alone", "among other data"])
@pytest.mark.parametrize(
    ("date", "expected"), [("1871-01-01", "1871"), ("1871-05-01", "May 1871"), ("1871-01-02", "1871-01-02")]
)
def test_a_bare_date_gets_no_day_that_may_be_a_filling(tmp_path, other, date, expected):
    bare = f'wd:Q901 rdfs:label "Orla"@en ; wdt:P569 "{date}T00:00:00Z"^^xsd:dateTime . {other}'
    assert f"Orla | date of birth | {expected}" in facts(saved(tmp_path / "a.ttl", PREFIXES + bare))


def test_the_query_services_table_gets_no_such_day_but_any_other_table_keeps_it(tmp_path):
    assert facts(saved(tmp_path / "a.csv", "itemLabel,born\nOrla,1871-01-01T00:00:00Z")) == ["Orla | born | 1871"]
    assert "1871-01-01" in facts(saved(tmp_path / "a.csv", "name,born\nOrla,1871-01-01T00:00:00Z"))[0]


def test_a_bare_amount_is_warned_of(tmp_path, capsys):
    assert facts(saved(tmp_path / "a.ttl", PREFIXES + "wd:Q901 wdt:P2048 1.6 .")) == ["Q901 | height | 1.6"]
    assert "without any unit" in capsys.readouterr().err


def test_kgtk_says_no_value_and_unknown_value():
    assert facts("graphs/kgtk.tsv") == ["Orla Venn | child | none", "Orla Venn | place of death | unknown"]


def test_kgtks_further_columns_are_said_unless_they_are_its_upkeep(tmp_path):
    rows = "node1\tlabel\tnode2\tstatus\tsource\nOrb\tbought\t'Pine'@en\tcancelled\tCN\nOrb\tphone\t\"+441\"\t\t"
    assert facts(saved(tmp_path / "a.tsv", rows)) == ["Orb | bought ⟦status: cancelled⟧ | Pine", "Orb | phone | +441"]


def test_json_that_shows_another_site_gets_none_of_wikidatas_labels(tmp_path):
    assert facts("graphs/other-wikibase.json") == ["Salt Road | P19 | Quillon Press", "Salt Road | P6 | 3 Q573"]
    entities = as_json([BORN, ("P20", "Q902", {}, "normal")])
    titled = entities | {"Q902": entities["Q902"] | {"title": "Item:Q902"}}
    assert facts(saved(tmp_path / "a.json", json.dumps({"entities": titled})))[0] == "Orla | P19 | Kelmouth"
    labelled = entities | {"P19": {"id": "P19", "labels": {"en": {"language": "en", "value": "publisher"}}}}
    assert facts(saved(tmp_path / "a.json", json.dumps({"entities": labelled}))) == ["Orla | publisher | Kelmouth"]


def test_results_as_tsv_lose_their_marks_and_escapes():
    assert facts("graphs/sparql.tsv") == [
        'Velmor Mill | motto | Say "yes"\tnow',
        "Velmor Mill | city | Ardel",
        "Quillon Works | motto | Slow",
        "Quillon Works | city | Bexmoor",
    ]


def test_another_wikibase_does_not_get_wikidatas_labels(tmp_path):
    turtle = as_turtle([BORN]).replace(WD, "http://wiki.example/")
    assert facts(saved(tmp_path / "a.ttl", turtle)) == ["Orla | P19 | Kelmouth"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("s,p,o\nex:Q1,rdfs:label,Ada\nex:Q1,rdf:type,ex:RadioStation", ["Ada | is a | radio station"]),
        ('?s\t?p\t?o\n<http://e.org/a>\t<http://e.org/b>\t"1871"^^xsd:gYear\n', ["a | b | 1871"]),
        ("s,p,o\nex:Ferry,rdfs:subClassOf,ex:Boat", ["Every ferry | is a | boat"]),
        ("id,s,p,o\n1,dbr:Ada_King,foaf:mbox,mailto:a@b.example", ["Ada King | email address | a@b.example"]),
        ("s,p,o,negated\nex:Ada,ex:knows,ex:Bob,true", ["Ada | not knows | Bob"]),
        ("s\tp\to\n/c/en/ice_cream/n\t/r/IsA\t/c/en/dessert", ["ice cream | is a | dessert"]),
        ("s,p,o\nAda,/film/actor/film./film/performance/film,Up", ["Ada | film | Up"]),
        ("name,dbo:birthPlace\nAda,http://dbpedia.org/resource/London", ["Ada | birthPlace | London"]),
        ("node1\tlabel\tnode2\tnode1;label\nn.01\t/r/IsA\tthing\twhole|unit|all", ["whole | is a | thing"]),
        ("node1\tlabel\tnode2\tnegated\nada\tknows\t'Bob'@en\tTrue", ["ada | not knows | Bob"]),
    ],
)
def test_rdfs_terms_in_cells_read_as_they_do_in_rdf(tmp_path, content, expected):
    assert facts(saved(tmp_path / "a.tsv", content)) == expected


@pytest.mark.parametrize(
    ("relation", "tail"),
    [
        ("path", "/usr/local/bin"),
        ("name:en", "Ada King"),
        ("km/h", "3:2"),
        ("image", "nginx:latest"),
        ("code", "CHEBI:15377"),
        ("source", "https://foo.example/docs#intro"),
        ("url", "https://foo.example/resource/guide"),
        ("source", "https://foo.example/resource/ab12.json"),
        ("formula", "a^^b"),
    ],
)
def test_a_cell_that_only_looks_like_a_term_stays_as_typed(tmp_path, relation, tail):
    assert facts(saved(tmp_path / "a.csv", f"s,p,o\nAda,{relation},{tail}")) == [f"Ada | {relation} | {tail}"]


XSD = "http://www.w3.org/2001/XMLSchema#"
BOUND = {
    "item": {"type": "uri", "value": f"{WD}entity/Q901"},
    "itemLabel": {"type": "literal", "xml:lang": "en", "value": "Orla"},
    "born": {"type": "literal", "datatype": f"{XSD}dateTime", "value": "1871-01-01T00:00:00Z"},
    "living": {"type": "literal", "datatype": f"{XSD}boolean", "value": "yes"},
    "site": {"type": "uri", "value": "https://orla.example/about"},
}


def results_xml():
    variables = "".join(f'<variable name="{name}"/>' for name in (*BOUND, "unbound"))
    cells = [
        f'<binding name="{name}"><{term["type"]}'
        + "".join(f' {key}="{term[key]}"' for key in ("xml:lang", "datatype") if key in term)
        + f">{term['value']}</{term['type']}></binding>"
        for name, term in BOUND.items()
    ]
    body = f"<head>{variables}</head><results><result>{''.join(cells)}</result></results>"
    return f'<?xml version="1.0"?><sparql xmlns="http://www.w3.org/2005/sparql-results#">{body}</sparql>'


@pytest.mark.parametrize("name", ["a.json", "a.srj", "a.xml", "a.srx"])
def test_a_querys_results_are_a_table(tmp_path, capsys, name):
    results = json.dumps({"head": {"vars": [*BOUND, "unbound"]}, "results": {"bindings": [BOUND]}})
    found = facts(saved(tmp_path / name, results if "j" in name else results_xml()))
    assert found == ["Orla | born | 1871", "Orla | living | yes", "Orla | site | https://orla.example/about"]
    assert "without a precision" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", '{"head": {"vars": ["a"]}, "results": {"bindings": [{"a": {"value": null}}]}}', "a value is null"),
        ("a.json", '{"head": {}, "boolean": true}', "an ASK query"),
        ("a.json", '{"head": {"vars": ["a"]}, "results": 3}', "not valid SPARQL results"),
        ("a.json", '{"entities": {"Q1": {"id": "Q1", "claims": {"P1": [{}]}}}}', "not Wikidata's JSON"),
        ("a.json", '{"entities": {"Q1": {"id": "Q1",\n}}}', "line 2: not valid JSON"),
        ("a.tsv", "node1\tlabel\tnode2\nQ1\tP2\tQ3\nQ1\tP2\n", "line 3: an edge needs"),
    ],
)
def test_bad_linked_data_is_named_with_its_cause(tmp_path, name, content, cause):
    with pytest.raises(Dlm4gError, match=f"{name}.*{cause}"):
        dlm4g.read(saved(tmp_path / name, content))


def test_results_as_tsv_keep_their_languages_when_a_spreadsheet_saves_them(tmp_path):
    saved(tmp_path / "a.tsv", '?name\t?city\t?town\nOrb\tArdel@en\t"""Fen""@en"\n')
    assert facts(tmp_path / "a.tsv") == ["Orb | city | Ardel", "Orb | town | Fen"]
