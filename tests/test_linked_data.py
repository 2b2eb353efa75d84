"""RDF and the common vocabularies are read for what they mean."""

import bz2
import gzip
import json
import lzma

import pytest
import rdflib
from helpers import saved
from reading import INPUTS, facts, lines

import dlm4g
from dlm4g.errors import Dlm4gError
from dlm4g.sources.labels import kinds
from dlm4g.sources.rdf import dates, parsing, vocabulary
from dlm4g.sources.rdf import facts as rdf_facts

PREFIXES = "@prefix : <http://example.org/> .\n" + "".join(
    f"@prefix {prefix}: <{iris.split()[0]}> .\n" for prefix, iris in vocabulary.table("common")["prefixes"].items()
)
# For each file its graphs, with a semicolon between facts, and words that its notes must hold.
READINGS = {
    "labels.ttl": (["Munich | country | Germany; Munich | foundingDate | 1158-06-14"], "further labels (2"),
    "exports/class-names.ttl": (
        ["Kelmouth Bridge | category | Bridges in Norway; Kelmouth Bridge | is a | bridge"],
        "types that say nothing",
    ),
    "exports/file-ending.n3": (["Orla Venn | birthPlace | Kelmouth"], ""),
    "exports/foaf.ttl": (
        [
            "Orla Venn | email address | orla@example.org; Orla Venn | is a | person; Orla Venn | nickname | orv; "
            "Orla Venn | title | Dr"
        ],
        "",
    ),
    "exports/iri-cells.csv": (["Imre Dask | birthPlace | Kelmouth"], ""),
    "exports/kgtk.tsv": (["Orla Venn | spouse | Imre Dask"], ""),
    "exports/label-language.ttl": (["goat cheese | madeFrom | goat milk"], "labels in another language"),
    "exports/long-literal.ttl": (
        ["Dunvarra | country | Ireland", "Kelmouth | country | Norway"],
        "more than 1,000 characters (1: comment)",
    ),
    "exports/museum.ttl": (
        [
            "Bronze Ritual Bell | current owner | Westport Museum; Bronze Ritual Bell | is a | human-made object; "
            "Bronze Ritual Bell | made of | bronze; "
            "the production of Bronze Ritual Bell | carried_out_by | Houma Foundry; "
            "the production of Bronze Ritual Bell | took_place_at | Shanxi",
            "Elin Sandberg | is a | person; Harbour at Dusk | artMedium | oil on canvas; "
            "Harbour at Dusk | creator | Elin Sandberg; Harbour at Dusk | dateCreated | 1887; "
            "Harbour at Dusk | height | 73 centimetres; Harbour at Dusk | is a | painting; "
            "Letter to the Harbour Board | creator | Elin Sandberg; "
            "Letter to the Harbour Board | date created | 1891-04-02; Letter to the Harbour Board | language | sv; "
            "Letter to the Harbour Board | subject | Shipping",
        ],
        "each is a graph",
    ),
    "exports/odd-date.ttl": (
        ["Kelmouth | foundingYear | 212 BC", "Varro Tullen | birthDate | 9 March 71 BC"],
        "one year earlier",
    ),
    "exports/onto.ttl": (
        [
            "Bob | not drives | Car17",
            "Every electric car | hasPart | at least one battery; Every electric car | is a | car; "
            "No electric car | is a | diesel car",
            "Every subject of “drives” | is a | person; Every value of “drives” | is a | car",
        ],
        "declarations (2",
    ),
    "exports/owl.ttl": (["Every ferry | carries | at least one passenger; Every ferry | is a | boat"], "declarations"),
    "exports/path-labels.tsv": (["Orla Venn | place_of_birth | Kelmouth"], "no header"),
    "exports/product.jsonld": (
        [
            "AquaBoil Kettle | brand | Hearthly; AquaBoil Kettle | is a | product; "
            "AquaBoil Kettle | price | 39.50 USD; Hearthly | is a | brand"
        ],
        "",
    ),
    "exports/schema-context.jsonld": (
        [
            "Orla Venn | birthDate | 1961-04-09; Orla Venn | is a | person; Orla Venn | worksFor | Tarn Mills; "
            "Tarn Mills | is a | organization"
        ],
        "",
    ),
    "exports/skos.ttl": (
        [
            "eel traps | also known as | eel pots; eel traps | broader concept | fishing gear; "
            "eel traps | part of | Harbour Thesaurus; eel traps | related to | basketry"
        ],
        "declarations",
    ),
    "exports/sparql-results.json": (["Orla Venn | place of birth | Kelmouth"], "head=itemLabel"),
    "exports/wikidata-clutter.ttl": (["Orla Venn | place of birth | Kelmouth"], "external ids (3"),
    "exports/wikidata-json.json": (["Orla Venn | place of birth | Kelmouth"], ""),
    "exports/wikidata-unit.ttl": (["Tarn Tower | height | 31.5 feet"], "bookkeeping"),
    "exports/wikidata-year.ttl": (["Orla Venn | date of birth | 1871"], "bookkeeping"),
    "misread/blanksame.ttl": (["John Smith (1) | age | 30", "John Smith (2) | age | 70"], "each is a graph"),
    "misread/bool.ttl": (["A | approved | yes"], ""),
    "misread/cr_comment.ttl": (["A | b | C; A | d | E"], ""),
    "misread/rel.jsonld": (["Ada | age | 36; Ada | birthPlace | London"], ""),
    "misread/twons.ttl": (["Ada | bornIn | Paris (P1); Ada | diedIn | Paris (P2); Paris (P1) | country | France"], ""),
    "misread/unit.ttl": (["A | mass | 5 kilograms"], ""),
    "misread/url.ttl": (["A | page | https://foo.com/docs#intro"], ""),
}


def of_turtle(tmp_path, turtle, name="a.ttl"):
    return "; ".join(facts(saved(tmp_path / name, PREFIXES + turtle)))


def of_schema(tmp_path, **fields):
    return facts(saved(tmp_path / "a.json", json.dumps({"@context": "http://schema.org/", "name": "X"} | fields)))


@pytest.mark.parametrize("name", READINGS)
def test_each_sample_is_read_rightly_and_notes_only_what_it_must(name, capsys):
    graphs, noted = READINGS[name]
    assert ["; ".join(lines([graph])) for graph in dlm4g.read(INPUTS / name)] == graphs
    notes = capsys.readouterr().err
    assert noted in notes if noted else not notes


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::UserWarning")
@pytest.mark.parametrize(
    ("name", "syntax", "pack"),
    [
        ("a.n3", "n3", bytes),
        ("a.nquads", "nt", bytes),
        ("a.nt.bz2", "nt", bz2.compress),
        ("a.ttl.xz", "turtle", lzma.compress),
        ("a.owl", "xml", bytes),
        ("a.owl.gz", "turtle", gzip.compress),
        ("a.jsonld", "json-ld", bytes),
        ("a.nt", "nt", lambda data: data.replace(b"\n", b"\r")),
        ("a.ttl", "turtle", lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")),
    ],
)
@pytest.mark.parametrize("sample", ["exports/museum.ttl", "exports/onto.ttl", "exports/wikidata-unit.ttl"])
def test_every_syntax_and_packing_gives_the_same_graphs(tmp_path, sample, name, syntax, pack):
    data = rdflib.Graph().parse(INPUTS / sample).serialize(format=syntax, encoding="utf-8")
    assert dlm4g.read(saved(tmp_path / name, pack(data))) == dlm4g.read(INPUTS / sample)


@pytest.mark.parametrize(
    ("literal", "expected"),
    [
        ('"1"^^xsd:boolean', "true"),
        ('"+007"^^xsd:integer', "7"),
        ('"1.10"^^xsd:decimal', "1.10"),
        ('"007"', "007"),
        ('"2020-03"^^xsd:gYearMonth', "March 2020"),
        ('"--03-09"^^xsd:gMonthDay', "9 March"),
        ('"0800"^^xsd:gYear', "800 AD"),
        ('"2020-03-09+01:00"^^xsd:date', "2020-03-09"),
        ('"2020-03-09T08:30:00Z"^^xsd:dateTime', "2020-03-09 08:30 UTC"),
        ('"2020-13-45"^^xsd:date', "2020-13-45"),
        ('"PT1H30M"^^xsd:duration', "1 hour 30 minutes"),
        ('"1"^^:foot', "1 foot"),
        ('"20"^^unit:DEG_C', "20 degrees Celsius"),
        ('"9"^^:kilometrePerHour', "9 kilometres per hour"),
        ('"5"^^:kg', "5 kg"),
        ('"52.0"^^dbt:minute', "52.0 (minute)"),
        ('"01234"^^:zipCode', "01234"),
        ('"Point(-0.12 51.5)"^^geosparql:wktLiteral', "51.5° N, 0.12° W"),
        ("[ qudt:numericValue 3 ; qudt:unit unit:M ]", "3 metres"),
        ('"""one\rtwo"""', "one\rtwo"),
    ],
)
def test_a_literal_is_read_by_its_datatype(tmp_path, literal, expected):
    assert of_turtle(tmp_path, f":a :b {literal} .") == f"a | b | {expected}"


@pytest.mark.parametrize(
    ("text", "precision", "has_year_zero", "expected"),
    [
        ("-0043-03-15T00:00:00Z", dates.DAY, True, "15 March 44 BC"),
        ("-0044-03-15T00:00:00Z", dates.DAY, False, "15 March 44 BC"),
        ("0000-01-01T00:00:00Z", dates.YEAR, True, "1 BC"),
        ("+1871-00-00T00:00:00Z", dates.YEAR, False, "1871"),
        ("+1871-05-01T00:00:00Z", dates.MONTH, False, "May 1871"),
        ("+1875-01-01T00:00:00Z", dates.DECADE, False, "the 1870s"),
        ("+1900-01-01T00:00:00Z", dates.CENTURY, False, "the 19th century"),
        ("-0201-01-01T00:00:00Z", dates.CENTURY, True, "the 3rd century BC"),
        ("-40000-01-01T00:00:00Z", 5, True, "c. 40,000 BC"),
    ],
)
def test_a_date_is_no_more_exact_than_it_is_known(text, precision, has_year_zero, expected):
    assert dates.date(text, precision, has_year_zero) == expected


def test_the_model_is_told_that_a_day_bc_is_a_date():
    assert [kinds.kind(tail) for tail in ("9 March 71 BC", "March 71 BC", "212 BC")] == ["date", "period", "period"]


@pytest.mark.parametrize(
    ("turtle", "expected"),
    [
        (":a foaf:homepage <http://example.org/about> .", "a | homepage | http://example.org/about"),
        (":a :notes <https://foo.example/docs#intro> .", "a | notes | https://foo.example/docs#intro"),
        (":a :notes <http://example.org/a.pdf> .", "a | notes | http://example.org/a.pdf"),
        (":a :homePage <../ada/> .", "a | homePage | ../ada/"),
        (":a :avatar <img/a.jpg> ; :site :Plant1 .", "a | avatar | img/a.jpg; a | site | Plant1"),
        (':a a :HamTopping . :HamTopping rdfs:label "CoberturaDeHam"@pt .', "a | is a | ham topping"),
        ("@prefix c: <http://c.example/c#> . :a :colour c:red .", "a | colour | red"),
        (':a :worksFor [ a :Firm ; :city "Rome" ] .', "a | worksFor | unnamed firm; unnamed firm | city | Rome"),
        (':a :by [ foaf:name "Jo" ] ; :for [ foaf:name "Jo" ] .', "a | by | Jo; a | for | Jo"),
        (":a a schema:Person, foaf:Person .", "a | is a | person"),
        (':a :has [ a rdf:Bag ; rdf:_1 "x" ; rdf:_2 "y" ] .', "a | has | x; a | has | y"),
        (":a owl:sameAs :b, <http://other.example/a> .", "a | same as | b"),
        (":a :b :c ; schema:image [ :size [ :width 3 ] ] ; dbo:wikiPageID 4 .", "a | b | c"),
        (':a wdt:P19 wd:Q1 ; :age 3 . wd:Q1 rdfs:label "Ulm" .', "a | age | 3; a | place of birth | Ulm"),
        (":a :top [ a :Maximum ; rdf:value 3 ] .", "the top of a | is a | maximum; the top of a | value | 3"),
    ],
)
def test_nodes_are_named_and_bookkeeping_is_left_out(tmp_path, turtle, expected):
    assert of_turtle(tmp_path, turtle) == expected


@pytest.mark.parametrize(
    ("axiom", "expected"),
    [
        ("rdfs:subClassOf [ owl:onProperty :eats ; owl:allValuesFrom :Leaf ]", "Every cow | eats | only leaves"),
        ("rdfs:subClassOf [ owl:onProperty :eats ; owl:hasValue :Grass ]", "Every cow | eats | Grass"),
        (
            "rdfs:subClassOf [ owl:onProperty :has ; owl:maxQualifiedCardinality 2 ; owl:onClass :Horn ]",
            "Every cow | has | at most 2 horns",
        ),
        ("rdfs:subClassOf [ owl:unionOf (:Pet :Asset) ]", "Every cow | is a | asset or a pet"),
        ("rdfs:subClassOf [ owl:intersectionOf (:Pet :Asset) ]", "Every cow | is a | asset; Every cow | is a | pet"),
        ("rdfs:subClassOf [ owl:complementOf :Fish ]", "No cow | is a | fish"),
        ("owl:disjointWith :Fish, :Eel, :Bird", "No cow | is a | bird, an eel or a fish"),
        ("a [ owl:complementOf :Fish ]", "Cow | not is a | fish"),
        ("owl:equivalentClass :Bovine", "Every bovine | is a | cow; Every cow | is a | bovine"),
        ("a owl:Class . [] a owl:AllDisjointClasses ; owl:members (:Fish :Cow)", "No cow | is a | fish"),
    ],
)
def test_an_axiom_is_said_truly(tmp_path, axiom, expected):
    assert of_turtle(tmp_path, f":Cow {axiom} .") == expected


@pytest.mark.parametrize(
    "expression",
    [
        "[ owl:onProperty :eats ; owl:maxCardinality 0 ]",
        "[ owl:complementOf [ owl:onProperty :eats ; owl:someValuesFrom :Meat ] ]",
        "[ owl:unionOf (:Pet [ owl:onProperty :eats ; owl:someValuesFrom :Meat ]) ]",
        "[ owl:onProperty [ owl:inverseOf :eats ] ; owl:someValuesFrom :Wolf ]",
        "_:loop . _:loop owl:intersectionOf (_:loop)",
    ],
)
def test_an_axiom_that_cannot_be_said_is_noted_and_not_garbled(tmp_path, capsys, expression):
    assert of_turtle(tmp_path, f":Cow rdfs:subClassOf :Animal, {expression} .") == "Every cow | is a | animal"
    assert "axioms that are not said" in capsys.readouterr().err


def test_the_formulas_of_n3_are_not_asserted(tmp_path, capsys):
    assert (
        of_turtle(tmp_path, ":a :b :c . { ?x :b :c } => { ?x :d :e } . :a :doubts { :f :g :h } .", "a.n3")
        == "a | b | c"
    )
    assert "quoted formulas, which assert no fact (2" in capsys.readouterr().err


def test_a_foreign_label_that_names_a_thing_is_warned_of(tmp_path, capsys):
    assert of_turtle(tmp_path, ':x1 rdfs:label "Köln"@de ; :on :Rhine .') == "Köln | on | Rhine"
    assert "no English label" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"cookTime": "PT1H", "sku": "P1D"}, ["X | cookTime | 1 hour", "X | sku | P1D"]),
        (
            {"offers": {"price": 5, "priceCurrency": "EUR", "availability": "https://schema.org/InStock"}},
            ["the offer of X | availability | in stock", "the offer of X | price | 5 EUR"],
        ),
        (
            {"baseSalary": {"currency": "USD", "value": {"value": "40.00", "unitText": "HOUR"}}},
            ["X | baseSalary | 40.00 USD per hour"],
        ),
        (
            {"member": {"@type": "OrganizationRole", "member": {"name": "Jo"}, "startDate": "1957", "endDate": "1970"}},
            ["X | member [from 1957 to 1970] | Jo"],
        ),
        ({"author": {"@id": "the author", "name": "Jo"}}, ["X | author | Jo"]),
    ],
)
def test_schema_org_keeps_units_and_says_its_terms(tmp_path, fields, expected):
    assert of_schema(tmp_path, **fields) == expected


def test_a_huge_string_is_counted_and_the_strings_around_it_stay_whole(tmp_path, capsys):
    huge = "a 'line' # \\n\n" * 3000
    turtle = f""":a :b 'say "x', \"\"\"{huge}"\"\"\", '''{huge}''' ; :c "it's # y" . # "\r:a :d 1 ."""
    assert of_turtle(tmp_path, turtle) == """a | b | say "x; a | c | it's # y; a | d | 1"""
    assert "more than 1,000 characters (2: b)" in capsys.readouterr().err


def test_reading_leaves_rdflib_as_it_was(tmp_path):
    with pytest.raises(Dlm4gError, match="not valid RDF"):
        of_turtle(tmp_path, ":a :b .")
    assert rdflib.NORMALIZE_LITERALS


def test_a_long_chain_of_blank_nodes_keeps_every_fact(tmp_path):
    chain = "".join(f"_:n{n} :next _:n{n + 1} ; :size {n} .\n" for n in range(300))
    assert of_turtle(tmp_path, f":a :next _:n0 . {chain}").count("| size |") == 300


def test_too_many_connected_facts_give_a_graph_for_each_subject(tmp_path, monkeypatch):
    monkeypatch.setattr("dlm4g.sources.rdf.grouping.MAX_TRIPLES", 2)
    path = saved(tmp_path / "a.ttl", PREFIXES + ":a :in :c ; :age 1 . :b :in :c . :d :age 2 .")
    assert [(graph.id, len(graph.triples)) for graph in dlm4g.read(path)] == [("a", 2), ("b", 1), ("d", 1)]


@pytest.mark.parametrize(("name", "pack"), [("a.ttl", bytes), ("a.nt.bz2", bz2.compress), ("a.n3.xz", lzma.compress)])
def test_a_file_past_the_limit_is_refused_before_it_is_parsed(tmp_path, monkeypatch, name, pack):
    monkeypatch.setattr(rdf_facts, "MAX_BYTES", 1000)
    with pytest.raises(Dlm4gError, match="too large"):
        dlm4g.read(saved(tmp_path / name, pack(b"no RDF " * 200)))


def test_too_many_statements_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(parsing, "MAX_STATEMENTS", 2)
    with pytest.raises(Dlm4gError, match="too many statements; the limit is 2"):
        of_turtle(tmp_path, ":a :b 1, 2, 3 .")


@pytest.mark.parametrize(
    ("entities", "cause"),
    [
        ('<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(5)), "entities expand"),
        ('<!ENTITY e5 SYSTEM "other.txt">', "external entity other.txt"),
    ],
    ids=["growing", "external"],
)
def test_xml_entities_neither_blow_up_nor_read_another_file(tmp_path, entities, cause):
    saved(tmp_path / "other.txt", "text")
    root = f'<rdf:RDF xmlns:rdf="{rdflib.RDF}"><rdf:Description><rdf:value>&e5;</rdf:value></rdf:Description></rdf:RDF>'
    with pytest.raises(Dlm4gError, match=cause):
        dlm4g.read(saved(tmp_path / "a.rdf", f"<!DOCTYPE a [{entities}]>{root}"))


def listed(path):
    (graph,) = dlm4g.read(path)
    return {relation: tails for (_, relation), tails in graph.lists.items()}


def test_the_steps_of_a_recipe_keep_the_files_order():
    steps = [listed(INPUTS / "graphs" / name)["recipeInstructions"] for name in ("recipe.jsonld", "steps.ttl")]
    assert steps == [
        ("Weigh the flour.", "Knead the dough.", "Bake it."),
        ("Wash the leeks", "Boil for ten minutes", "Add cream"),
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.ttl", PREFIXES + ":a :member (30 10 30) ."),
        ("a.ttl", PREFIXES + ":a :member [ a rdf:Seq ; rdf:_10 30 ; rdf:_2 10 ; rdf:_1 30 ] ."),
        ("a.ttl", PREFIXES + ":a a rdf:Seq ; rdf:_3 30 ; rdf:_2 10 ; rdf:_1 30 ."),
        ("a.jsonld", '{"@context": "http://schema.org", "name": "a", "member": [30, 10, 30]}'),
        ("a.jsonld", '{"@context": "http://schema.org", "name": "a", "member": {"@list": [30, 10, 30]}}'),
    ],
)
def test_a_list_keeps_its_order_and_its_repeats(tmp_path, name, content):
    assert listed(saved(tmp_path / name, content)) == {"member": ("30", "10", "30")}


def test_a_node_that_is_described_twice_repeats_nothing(tmp_path):
    jo = {"@id": "jo", "jobTitle": "cook"}
    assert of_schema(tmp_path, author=jo, editor=jo).count("jo | jobTitle | cook") == 1
    assert not listed(tmp_path / "a.json")


def test_unnamed_steps_are_numbered_by_the_file_or_by_their_positions(tmp_path):
    steps = [{"text": f"Do {letter}", "tool": "pan"} for letter in "zyxwvutsrqp"]
    texts = [fact for fact in of_schema(tmp_path, step=steps) if "| text |" in fact]
    assert texts == [f"step {n} of X | text | {step['text']}" for n, step in enumerate(steps, 1)]
    found = of_schema(tmp_path, step=[{"text": "Bake", "position": 2}, {"text": "Mix", "position": 1}])
    assert {"step 1 of X | text | Mix", "step 2 of X | text | Bake"} < set(found)


def test_a_fact_is_said_with_its_named_graph():
    expected = [
        "Orb | ceo [graph: y2020] | Mara",
        "Orb | ceo [graph: y2024] | Tom",
        "Orb | owns ⟦graph: refuted⟧ | Pine",
    ]
    assert facts("graphs/named-graphs.trig") == expected


@pytest.mark.parametrize(
    ("turtle", "expected"),
    [
        (":data { :a :owns :b }", "a | owns | b"),
        (":retracted { :a :owns :b }", "a | owns ⟦graph: retracted⟧ | b"),
        (":a :owns :b . :g { :a :owns :b , :c }", "a | owns | b; a | owns ⟦graph: g⟧ | c"),
        (':g { :a :owns :b } :g rdfs:label "Rumours" .', "a | owns ⟦graph: Rumours⟧ | b"),
        (":refuted { :Eel rdfs:subClassOf :Snake }", "Every eel | is a ⟦graph: refuted⟧ | snake"),
        (
            ":a :owns :b . [] a owl:Axiom ; owl:annotatedSource :a ; owl:annotatedProperty :owns ; "
            'owl:annotatedTarget :b ; :status "disputed" .',
            "a | owns ⟦status: disputed⟧ | b",
        ),
        (
            ":a :owns :b . :s a rdf:Statement ; rdf:subject :a ; rdf:predicate :owns ; rdf:object :b ; :until 2015 .",
            "a | owns [until: 2015] | b",
        ),
    ],
)
def test_what_is_said_of_a_statement_is_said_with_it(tmp_path, turtle, expected):
    assert of_turtle(tmp_path, turtle, "a.trig") == expected


def test_quads_keep_their_graphs_too(tmp_path):
    quads = "<e:a> <e:owns> <e:b> .\n<e:a> <e:owns> <e:c> <e:doubts> .\n"
    assert facts(saved(tmp_path / "a.nq", quads)) == ["a | owns | b", "a | owns ⟦graph: doubts⟧ | c"]


def test_a_unit_is_made_plural_at_its_noun_and_a_bare_count_has_none():
    assert facts("graphs/units.jsonld")[1:] == [
        "Velmor Roadster | numberOfDoors | 4",
        "Velmor Roadster | tyrePressure | 900 millimetres of mercury",
    ]


@pytest.mark.parametrize(
    ("literal", "stated"),
    [
        ("12000", "number"),
        ("true", "boolean"),
        ('"2020-03-09"^^xsd:date', "date"),
        ('"12000"^^xsd:string', "text"),
        ('"yes"^^xsd:boolean', "text"),
        ('"1,200"^^xsd:integer', "text"),
        ('"12000"', ""),
    ],
)
def test_a_literal_states_its_type(tmp_path, literal, stated):
    (graph,) = dlm4g.read(saved(tmp_path / "a.ttl", f"{PREFIXES} :a :b {literal} ."))
    assert graph.triples[0].tail.stated == stated


def test_an_iri_loses_its_underscores_but_keeps_what_tells_it_apart(tmp_path):
    turtle = r':Ada_King :wrote :Orb_\(novel\) ; :likes :Fen_\(band\), :Fen_\(town\) ; :login "ada_k" .'
    assert of_turtle(tmp_path, turtle).replace("Ada King | ", "") == (
        "likes | Fen (band); likes | Fen (town); login | ada_k; wrote | Orb"
    )


def test_owls_own_syntaxes_are_refused_by_name(tmp_path):
    with pytest.raises(Dlm4gError, match="is in OWL/XML, which is not read; save it as RDF/XML"):
        facts("graphs/owlxml.owl")
    for opening in ("Prefix(:=<http://e.org/>)", "Prefix: : <http://e.org/>"):
        with pytest.raises(Dlm4gError, match="functional or Manchester syntax"):
            facts(saved(tmp_path / "a.owl", opening))


def test_an_unlabelled_iri_in_a_folder_of_things_goes_by_its_end(tmp_path):
    site = "http://orb.example"
    content = f"<{site}/staff/Ada_Voss> <{site}/knows> <{site}/person/bo-reel>, <{site}/person/17>, <{site}/a/news> ."
    found = {name for graph in dlm4g.read(saved(tmp_path / "a.ttl", content)) for name in graph.entities}
    assert found == {"Ada Voss", "bo-reel", f"{site}/person/17", f"{site}/a/news"}


def test_a_fault_in_rdf_xml_is_given_its_line(tmp_path):
    start = '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:e="http://orb.example/">'
    with pytest.raises(Dlm4gError, match=r"not valid RDF \(line 3: [A-Za-z]+ "):
        dlm4g.read(saved(tmp_path / "a.rdf", f"{start}\n<e:T>\n<e:p><e:A/><e:B/></e:p>\n</e:T></rdf:RDF>"))
