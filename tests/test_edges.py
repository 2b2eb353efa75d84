"""In every format, an edge keeps its ends, its type and its direction, and its properties are said."""

import json
import shutil

import networkx as nx
import pytest
from helpers import saved
from reading import INPUTS, facts, lines

import dlm4g
from dlm4g.errors import Dlm4gError
from dlm4g.sources import objects

KINDS = ["Paul Quill | is a | person", "Orb | is a | company"]
USERS = ["Orla Venn | is a | user", "Orla Venn | KNOWS [from 1993] | Tam Brisk", "Tam Brisk | is a | user"]
READINGS = {
    "neo-source.jsonl": ["Mira Voss | is a | person", "Mira Voss | WORKS_AT [source: 1] | Orb", *KINDS],
    "neo-source-word.jsonl": ["Mira Voss | is a | person", "Mira Voss | WORKS_AT ⟦source: LinkedIn⟧ | Orb", *KINDS],
    "neo-from-to.jsonl": ["Mira Voss | is a | person", "Mira Voss | WORKS_AT [from 1995 to 2001] | Orb", *KINDS],
    "neo-start-end.jsonl": ["Mira Voss | is a | person", "Mira Voss | WORKS_AT [from 1995 to 2001] | Orb", *KINDS],
    "neo-type.jsonl": ["Mira Voss | is a | person", "Mira Voss | SUED ⟦type: civil⟧ | Orb", *KINDS],
    "neo4j-type": ["Orla Venn | KNOWS ⟦type: close⟧ | Tam Brisk"],
    "neo4j-header-files": ["Orla Venn | is a | person", "Orla Venn | KNOWS | Tam Brisk", "Tam Brisk | is a | person"],
    "apoc-json-format.json": USERS,
    "apoc-array.csv": [USERS[0], "Orla Venn | kids | Sim", "Orla Venn | kids | Anka", *USERS[1:]],
    "dynamic.gexf": [
        "Velmor Mill | employees [from 2001 to 2005] | 40",
        "Velmor Mill | supplies [from 2001 to 2003] | Quillon Works",
        "Quillon Works | owns [from 1990 to 1995] | Velmor Mill",
    ],
    "kind.gexf": [
        "Velmor Mill | products | flour",
        "Velmor Mill | products | bran",
        "Velmor Mill | supplies | Quillon Works",
        "Velmor Mill | owns | Quillon Works",
    ],
    "member-flipped.json": [f"{club} Club | member | Mara Voss" for club in ("Orb", "Pine", "Rex")],
    "undirected.json": ["Quillon Works | is linked to ⟦relation: owns⟧ | Velmor Mill"],
    "yed.graphml": [
        "Quillon Works | part of | Ardel Holdings",
        "Quillon Works | supplies | Velmor Mill",
        "Ardel Holdings | owns | Velmor Mill",
    ],
    "all-default.graphml": [
        "Velmor Mill | country | Ardel",
        "Velmor Mill | not supplies ⟦country: Ardel⟧ | Quillon Works",
        "Velmor Mill | supplies ⟦country: Ardel⟧ | Brannock Yard",
        "Quillon Works | country | Ardel",
        "Brannock Yard | country | Ardel",
    ],
    "nested.graphml": [
        "Quillon Works | founded | 1902",
        "Quillon Works | part of | Ardel Holdings",
        "Brannock Yard | founded | 1903",
        "Brannock Yard | part of | Ardel Holdings",
        "Velmor Mill | supplies | Quillon Works",
        "Ardel Holdings | owns | Velmor Mill",
    ],
    "status-false.csv": ["Orb | treats ⟦status: false⟧ | flu", "Orb | acquired ⟦status: cancelled⟧ | Pine"],
}
NAMED = [{"id": "1", "name": "Ada"}, {"id": "2", "name": "Orb"}]
OWNS, UNDIRECTED = "Ada | owns | Orb", "Ada | is linked to ⟦relation: owns⟧ | Orb"


def of_json(tmp_path, value, **options):
    return facts(saved(tmp_path / "a.json", json.dumps(value)), **options)


def of_files(tmp_path, **files):
    for name, content in files.items():
        saved(tmp_path / f"{name}.csv", content)
    return facts(tmp_path)


def graphml(edge, default="directed", more=""):
    keys = '<key id="r" for="edge" attr.name="relation"/>'
    graph = f'<graph edgedefault="{default}"><node id="Ada">{more}</node><node id="Orb"/>{edge}</graph>'
    return f'<graphml xmlns:y="http://www.yworks.com/xml/graphml">{keys}{graph}</graphml>'


def gexf(edge, graph='defaultedgetype="directed"', nodes='<node id="1" label="Ada"/><node id="2" label="Orb"/>'):
    declared = '<attributes class="edge"><attribute id="0" title="source" type="string"/></attributes>'
    return f"<gexf><graph {graph}>{declared}<nodes>{nodes}</nodes><edges>{edge}</edges></graph></gexf>"


@pytest.mark.parametrize("name", READINGS)
def test_each_sample_is_read_as_its_format_defines_it(name):
    assert facts(f"graphs/{name}") == READINGS[name]


def neo4j(properties):
    nodes = [{"type": "node", "id": node["id"], "properties": {"name": node["name"]}} for node in NAMED]
    edge = {"type": "relationship", "id": "0", "label": "owns", "start": {"id": "1"}, "end": {"id": "2"}}
    return nodes, edge | {"properties": properties}


def wrapped(value, type_="g:Int32"):
    return {"@type": type_, "@value": value}


def vertex(id_, name, **more):
    return {"id": wrapped(id_), "label": "", "properties": {"name": [{"id": wrapped(9), "value": name}]}} | more


def tinker_graph(properties):
    kept = {key: wrapped({"key": key, "value": value}, "g:Property") for key, value in properties.items()}
    edge = {
        "id": wrapped(5),
        "label": "owns",
        "outV": wrapped(1),
        "inV": wrapped(2),
        "inVLabel": "",
        "properties": kept,
    }
    vertices = [wrapped(vertex(int(node["id"]), node["name"]), "g:Vertex") for node in NAMED]
    return wrapped({"vertices": vertices, "edges": [wrapped(edge, "g:Edge")]}, "tinker:graph")


KEEPING_APART = {
    "apoc array": lambda given: [*neo4j(given)[0], neo4j(given)[1]],
    "apoc by id": lambda given: {"nodes": {n["id"]: n for n in neo4j(given)[0]}, "rels": {"0": neo4j(given)[1]}},
    "arrows": lambda given: {
        "nodes": [{"id": f"n{n['id']}", "caption": n["name"], "position": {"x": 1, "y": 2}} for n in NAMED],
        "relationships": [{"id": "n0", "fromId": "n1", "toId": "n2", "type": "owns", "properties": given, "style": {}}],
    },
    "json graph": lambda given: {
        "graph": {
            "nodes": {node["id"]: {"label": node["name"]} for node in NAMED},
            "edges": [{"source": "1", "target": "2", "relation": "owns", "metadata": given}],
        }
    },
    "graphson lines": lambda given: [
        vertex(1, "Ada", outE={"owns": [{"id": wrapped(5), "inV": wrapped(2), "properties": given}]}),
        vertex(2, "Orb", inE={"owns": [{"id": wrapped(5), "outV": wrapped(1), "properties": given}]}),
    ],
    "graphson graph": tinker_graph,
}


@pytest.mark.parametrize("form", KEEPING_APART)
@pytest.mark.parametrize("name", ["source", "target", "start", "end", "from", "to", "type", "label", "relation", "id"])
def test_no_property_takes_the_place_of_an_end_or_a_type(tmp_path, form, name):
    assert of_json(tmp_path, KEEPING_APART[form]({name: "Orb"})) == [f"Ada | owns ⟦{name}: Orb⟧ | Orb"]


@pytest.mark.parametrize(
    ("edge", "expected"),
    [
        ({"source": 1, "target": 2, "from": 1995, "to": 2001}, "owns [from 1995 to 2001]"),
        ({"from": 1, "to": 2, "source": "a deed", "target": "growth"}, "owns ⟦source: a deed, target: growth⟧"),
        ({"_from": 1, "_to": 2, "from": 2, "to": 1}, "owns [from: 2, to: 1]"),
        ({"from": 2, "to": 1, "arrows": "from"}, "owns"),
        ({"source": 1, "target": 2, "amount": 5, "currency": "EUR"}, "owns [amount: 5, currency: EUR]"),
        (
            {"source": 1, "target": 2, "roles": ["cook", "clerk"], "valid": False},
            "owns ⟦roles: cook and clerk, valid: false⟧",
        ),
        ({"source": 1, "target": 2, "id": 7, "key": 0, "weight": 1, "color": "#aaa"}, "owns"),
        ({"source": 1, "target": 2, "weight": 0.5}, "owns [weight: 0.5]"),
    ],
)
def test_a_flat_edge_has_its_ends_where_they_name_nodes(tmp_path, edge, expected):
    assert of_json(tmp_path, {"nodes": NAMED, "edges": [edge | {"label": "owns"}]}) == [f"Ada | {expected} | Orb"]


def test_a_property_has_its_role_among_the_edges_of_one_relation(tmp_path):
    edges = [{"label": "owns", "from": 1995}, {"label": "flies to", "from": "Ardel"}]
    found = of_json(tmp_path, {"nodes": NAMED, "edges": [edge | {"source": 1, "target": 2} for edge in edges]})
    assert found == ["Ada | owns [from 1995] | Orb", "Ada | flies to ⟦from: Ardel⟧ | Orb"]


def test_the_user_may_skip_a_property_or_make_it_the_relation(tmp_path):
    nodes, edge = neo4j({"role": "chair of"})
    assert of_json(tmp_path, [*nodes, edge], columns="skip=role,relation=label") == [OWNS]
    assert of_json(tmp_path, [*nodes, edge], columns="relation=role") == ["Ada | chair of ⟦edge type: owns⟧ | Orb"]


def test_a_long_property_is_counted(tmp_path, capsys):
    nodes, edge = neo4j({"review": "word " * 50})
    assert of_json(tmp_path, [*nodes, edge]) == [OWNS]
    assert "more than 200 characters, under review" in capsys.readouterr().err


def test_cytoscapes_drawing_and_upkeep_are_not_said(tmp_path):
    nodes = [{"data": n | {"SUID": n["id"], "shared_name": n["name"]}, "position": {"x": 1}} for n in NAMED]
    nodes[0]["data"]["parent"] = "2"
    edge = {"source": "1", "target": "2", "name": "Ada (owns) Orb", "interaction": "owns", "selected": False}
    expected = ["Ada | part of | Orb", OWNS]
    assert of_json(tmp_path, {"elements": [*nodes, {"data": edge}]}) == expected
    assert of_json(tmp_path, [*(n | {"group": "nodes"} for n in nodes), {"data": edge, "group": "edges"}]) == expected


@pytest.mark.parametrize(
    ("nodes", "edges", "expected"),
    [
        ("id,name\n1,Ada\n2,Orb", "source,target,label,from,to\n1,2,owns,1995,2001", "owns [from 1995 to 2001]"),
        ("~id,name:String\n1,Ada\n2,Orb", "~id,~from,~to,~label,source\n9,1,2,owns,2", "owns [source: 2]"),
        (
            ":ID,name\n1,Ada\n2,Orb",
            ":START_ID,:END_ID,:TYPE,label,to:int\n1,2,owns,x,2001",
            "owns [until 2001, label: x]",
        ),
        ("Id,Label\n1,Ada\n2,Orb", 'Source,Target,Label,timeset\n1,2,owns,"<[2001.0, Infinity]>"', "owns [from 2001]"),
        ("Id,Label\n1,Ada\n2,Orb", "Source,Target,Type,Label\n1,2,Undirected,owns", "is linked to ⟦relation: owns⟧"),
    ],
)
def test_tables_of_edges_keep_their_structure(tmp_path, nodes, edges, expected):
    assert of_files(tmp_path, nodes=nodes, edges=edges) == [f"Ada | {expected} | Orb"]


def test_a_header_file_serves_all_its_parts_and_is_refused_alone(tmp_path):
    files = {"firms-header": ":ID,name", "firms-part1": "1,Ada", "firms-part2": "2,Orb", "firms_own": "1,2,owns"}
    assert of_files(tmp_path, **files, firms_own_header=":START_ID,:END_ID,:TYPE") == [OWNS]
    assert facts(shutil.make_archive(tmp_path.with_name("all"), "zip", tmp_path)) == [OWNS]
    with pytest.raises(Dlm4gError, match=r"towns_header\.csv is a header file of Neo4j's, but no file holds its rows"):
        of_files(tmp_path, towns_header=":ID,name")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (graphml('<edge source="Ada" target="Orb"><data key="r">owns</data></edge>', "undirected"), [UNDIRECTED]),
        (graphml('<edge source="Ada" target="Orb" directed="false" label="owns"/>'), [UNDIRECTED]),
        (graphml('<edge source="Ada" target="Orb" directed="true" label="owns"/>', "undirected"), [OWNS]),
        (graphml('<edge source="Ada" target="Orb" label="MARRIED_TO"/>', "undirected"), ["Ada | MARRIED_TO | Orb"]),
        (graphml("", more='<graph><edge source="Ada" target="Orb" label="owns"/></graph>'), [OWNS]),
        (gexf('<edge source="1" target="2" label="owns"/>', graph=""), [UNDIRECTED]),
        (gexf('<edge source="1" target="2" label="owns" type="mutual"/>'), [OWNS, "Orb | owns | Ada"]),
        (
            gexf('<edge source="1" target="2" kind="owns" intervals="&lt;[1990.0, 1995.0]; [2001.0, 2002.0]>"/>'),
            ["Ada | owns [from 1990 to 1995] | Orb", "Ada | owns [from 2001 to 2002] | Orb"],
        ),
        (
            gexf(
                '<edge source="1" target="2" kind="owns"><attvalues><attvalue for="0" value="x" timestamp="2001"/>'
                "</attvalues></edge>"
            ),
            ["Ada | owns [source: x as of 2001] | Orb"],
        ),
        (
            gexf("", nodes='<node id="1" label="Ada" pid="2" start="1990" end="1995"/><node id="2" label="Orb"/>'),
            ["Ada | time span | from 1990 to 1995", "Ada | part of | Orb"],
        ),
    ],
)
def test_xml_gives_an_edge_the_direction_and_the_times_that_it_states(tmp_path, content, expected):
    assert facts(saved(tmp_path / "a.xml", content)) == expected


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("none", "delta", [OWNS]),
        ("standard", "none", ["Orb | owns | Ada"]),
        ("standard", "standard", [OWNS, "Orb | owns | Ada"]),
        ("none", "none", [UNDIRECTED]),
        ("crows_foot_many", "crows_foot_one", [UNDIRECTED]),
    ],
)
def test_yeds_arrowheads_decide(tmp_path, source, target, expected):
    drawn = f'<y:PolyLineEdge><y:Arrows source="{source}" target="{target}"/><y:EdgeLabel>owns</y:EdgeLabel>'
    edge = f'<edge source="Ada" target="Orb"><data key="g">{drawn}</y:PolyLineEdge></data></edge>'
    assert facts(saved(tmp_path / "a.graphml", graphml(edge))) == expected


def test_an_undirected_graph_has_no_direction_in_any_form(tmp_path):
    edge = {"source": 1, "target": 2, "label": "owns"}
    assert lines(objects.graphs(nx.Graph([("Ada", "Orb", {"label": "owns"})]))) == [UNDIRECTED]
    assert of_json(tmp_path, {"options": {"type": "undirected"}, "nodes": NAMED, "edges": [edge]}) == [UNDIRECTED]
    assert of_json(tmp_path, {"nodes": NAMED, "edges": [edge | {"undirected": True}]}) == [UNDIRECTED]
    assert facts(saved(tmp_path / "a.csv", "Source,Target,Type,Label\nAda,Orb,Undirected,owns")) == [UNDIRECTED]


def test_the_key_of_a_multigraphs_edge_may_be_its_relation():
    assert lines(objects.graphs(nx.MultiDiGraph([("Ada", "Orb", "owns", {})]))) == [OWNS]


def test_edges_from_many_to_few_are_not_turned_but_warned_of(capsys):
    assert "Orb Rovers | member | Fen League" in facts("misread/members.graphml")
    assert '"{s} is a member of {o}"' in capsys.readouterr().err


def test_values_carry_their_declared_types_and_their_order(tmp_path):
    header = ":ID,name,staff:int,open:boolean,zip:string,since:date,size:int,stops:int[]"
    (graph,) = dlm4g.read(saved(tmp_path / "a.csv", f"{header}\n1,Orb_Mill,40,true,10115,2020-03-04,big,30;10;30"))
    assert [tail.stated for _, _, tail in graph.triples[:5]] == ["number", "boolean", "text", "date", "text"]
    assert graph.lists == {("Orb_Mill", "stops"): ("30", "10", "30")}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (graphml('<hyperedge><endpoint node="Ada"/></hyperedge>'), "it has a hyperedge"),
        (graphml("<edge>"), "not valid GraphML or GEXF"),
        ("<html/>", "its root is html"),
        (graphml('<edge source="Ada" target="Pine"/>'), "not among the nodes"),
    ],
)
def test_bad_xml_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(Dlm4gError, match=cause):
        dlm4g.read(saved(tmp_path / "a.graphml", content))


@pytest.mark.parametrize(
    ("columns", "cells", "expected"),
    [
        ("species,Dose_Level", "mice,high", "treats ⟦species: mice, dose level: high⟧ | flu"),
        ("confidence", "0.1", "treats [confidence: 0.1] | flu"),
        ("status", "retracted", "treats ⟦status: retracted⟧ | flu"),
        ("object_direction_qualifier", "decreased", "treats ⟦object direction qualifier: decreased⟧ | flu"),
        ("unit", "mg", "treats ⟦unit: mg⟧ | flu"),
        ("source,PMID,subject_type,sentence_id,weight", "a paper,12,drug,3,1", "treats | flu"),
    ],
)
def test_a_column_beside_a_fact_is_said_unless_it_is_bookkeeping(tmp_path, columns, cells, expected):
    table = f"subject,relation,object,{columns}\nOrb,treats,flu,{cells}"
    assert facts(saved(tmp_path / "a.csv", table)) == [f"Orb | {expected}"]


def test_a_status_of_yes_or_no_is_refused_until_the_user_says_what_it_means(tmp_path):
    path = saved(tmp_path / "a.csv", "subject,relation,object,status\nOrb,treats,flu,false")
    with pytest.raises(Dlm4gError, match="--columns affirmed=status"):
        facts(path)
    assert facts(path, columns="affirmed=status") == ["Orb | not treats | flu"]


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("apoc-array.csv", '"1993"', "1993.0"),
        ("apoc-array.csv", '"_', '"'),
        ("neo-from-to.jsonl", '"node","id":"0"', '"Node ","id":"0"'),
        ("neo-from-to.jsonl", '"type":"relationship",', ""),
    ],
)
def test_an_export_that_was_saved_again_reads_alike(tmp_path, name, before, after):
    content = (INPUTS / "graphs" / name).read_text()
    assert before in content
    assert facts(saved(tmp_path / name, content.replace(before, after))) == READINGS[name]


def test_rows_that_are_longer_than_their_header_file_are_refused(tmp_path):
    with pytest.raises(Dlm4gError, match=r"own\.csv, line 1: .*more cells than the header"):
        of_files(tmp_path, firms=":ID,name\n1,Ada\n2,Orb", own_header=":START_ID,:END_ID,:TYPE", own="1,2,owns,more")


def test_one_table_of_edges_keeps_its_ends_beside_its_dates(tmp_path):
    table = saved(tmp_path / "a.csv", "source,target,relation,from,to\nAda,Orb,owns,1995,2001")
    assert facts(table) == ["Ada | owns [from 1995 to 2001] | Orb"]


def test_a_list_of_edges_without_nodes_says_their_properties(tmp_path):
    edge = {"source": "Ada", "target": "Orb", "type": "owns", "properties": {"status": "planned", "source": "a deed"}}
    assert of_json(tmp_path, [edge]) == ["Ada | owns ⟦status: planned, source: a deed⟧ | Orb"]
    table = saved(tmp_path / "a.csv", ":START_ID,:END_ID,:TYPE,role:string,since:int\nAda,Orb,owns,chair,2001")
    assert facts(table) == ["Ada | owns [from 2001, role: chair] | Orb"]
