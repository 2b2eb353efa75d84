"""Property graphs, whose nodes go by their names."""

import csv
import json
import shutil

import networkx as nx
import pytest
from helpers import saved
from openpyxl import Workbook
from reading import INPUTS, facts, lines

import dlm4g
from dlm4g.errors import Dlm4gError
from dlm4g.sources import objects
from dlm4g.sources.networks import elements, network

EDGES = {"checkout-api | DEPENDS_ON | orders-db", "checkout-api | RUNS_ON | prod-k8s-eu1"}
KINDS = {"checkout-api | Kind | Service", "orders-db | Kind | Database", "prod-k8s-eu1 | Kind | Cluster"}
ADA = ["Ada | born | 1815", "Ada | not knows | Bob"]
NODES = [{"id": 7, "name": "Bob"}, {"id": 8, "name": "Ada", "born": 1815}]
KNOWS = {"label": "knows", "negated": True}


def ada():
    graph = nx.DiGraph()
    graph.add_nodes_from([(7, {"name": "Bob"}), (8, {"name": "Ada", "born": 1815})])
    graph.add_edge(8, 7, **KNOWS)
    return graph


def test_the_exports_of_neo4j_and_gephi_are_read_by_name(tmp_path):
    assert set(facts("exports/gephi")) == EDGES | KINDS
    neo4j = facts("exports/neo4j")
    assert set(neo4j) > EDGES | {"checkout-api | is a | service", "orders-db | version | 15.3"}
    assert (len(neo4j), facts(shutil.make_archive(tmp_path / "a", "zip", INPUTS / "exports/neo4j"))) == (10, neo4j)
    assert facts("exports/property-graph.csv") == [
        "Orla Venn | is a | person",
        "Orla Venn | born | 1961",
        "Orla Venn | WORKS_AT | Tarn Mills",
        "Tarn Mills | is a | company",
    ]
    assert facts("exports/ports.graphml") == facts("exports/nodelink.json") == ["Rotterdam | ships to | Duisburg"]


def test_one_mistyped_direction_does_not_make_gephis_type_the_relation(tmp_path):
    edges = shutil.copytree(INPUTS / "exports/gephi", tmp_path / "a") / "edges.csv"
    edges.write_text(edges.read_text().replace("Directed", "Directed.", 1))
    assert set(facts(edges.parent)) == EDGES | KINDS


def test_a_workbook_of_nodes_and_edges_is_one_graph(tmp_path):
    book = Workbook()
    for title in ("edges", "nodes"):
        sheet = book.create_sheet(title)
        for row in csv.reader((INPUTS / f"exports/gephi/{title}.csv").read_text().splitlines()):
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert set(facts(tmp_path / "a.xlsx")) == EDGES | KINDS


@pytest.mark.parametrize("tool", ["neo4j", "gephi"])
def test_edges_without_their_nodes_are_refused(tool):
    with pytest.raises(Dlm4gError, match="join ids, not names; give the folder"):
        facts(f"exports/{tool}/edges.csv")


def test_ids_are_unique_only_in_their_group_and_namesakes_stay_two(tmp_path):
    saved(tmp_path / "people.csv", ":ID(P),name,tags:string[]\n1,Jo,a;b\n2,Jo,")
    saved(tmp_path / "films.csv", ":ID(F),title,x:IGNORE\n1,Up,z")
    saved(tmp_path / "roles.csv", ":START_ID(P),:END_ID(F),:TYPE\n2,1,SAW")
    assert facts(tmp_path) == ["Jo (P 1) | tags | a", "Jo (P 1) | tags | b", "Jo (P 2) | SAW | Up"]
    saved(tmp_path / "roles.csv", ":START_ID(P),:END_ID(F),:TYPE\n2,2,SAW")
    with pytest.raises(Dlm4gError, match=r"roles\.csv, line 2: the edge names a node that is not among the nodes"):
        facts(tmp_path)


@pytest.mark.parametrize(
    "value",
    [
        {"nodes": NODES, "links": [{"source": 8, "target": 7} | KNOWS]},
        {"nodes": [node | {"index": n} for n, node in enumerate(NODES)], "links": [{"source": 1, "target": 0} | KNOWS]},
        {"nodes": NODES, "edges": [{"from": "Ada", "to": "Bob", "properties": KNOWS}]},
        {"elements": {"nodes": [{"data": n} for n in NODES], "edges": [{"data": {"source": 8, "target": 7} | KNOWS}]}},
        [
            *({"type": "node"} | n for n in NODES),
            {"type": "relationship", "id": 0, "start": {"id": 8}, "end": NODES[0]} | KNOWS,
        ],
    ],
    ids=["by-id", "by-position", "by-name", "cytoscape", "neo4j"],
)
def test_every_form_of_json_reads_alike(tmp_path, value):
    assert facts(saved(tmp_path / "a.json", json.dumps(value))) == ADA


def test_a_networkx_graph_reads_as_its_files_do(tmp_path):
    assert lines(objects.graphs(ada())) == ADA
    for name, write in (("a.graphml", nx.write_graphml), ("a.xml", nx.write_graphml), ("a.gexf", nx.write_gexf)):
        write(ada(), tmp_path / name)
        assert facts(tmp_path / name) == ADA, name


def test_edges_without_a_relation_are_links_until_the_user_names_one(capsys):
    graph = nx.DiGraph([(1, 2, {"how": "feeds"})])
    nx.set_node_attributes(graph, {1: "Sun", 2: "Grass"}, "word")
    with pytest.raises(Dlm4gError, match="give --columns name=word or --columns name=id"):
        list(objects.graphs(graph))
    assert lines(objects.graphs(graph, "name=id"))[1] == "Node 1 | is linked to ⟦how: feeds⟧ | Node 2"
    assert "go by their ids" in capsys.readouterr().err
    assert lines(objects.graphs(graph, "name=word,relation=how")) == ["Sun | feeds | Grass"]
    assert lines(objects.graphs(graph, "name=word,link=shines on")) == ["Sun | shines on ⟦how: feeds⟧ | Grass"]


def test_a_large_graph_is_cut_by_subject_and_a_huge_one_refused(monkeypatch):
    monkeypatch.setattr(network, "MAX_TRIPLES", 4)
    assert [graph.id for graph in dlm4g.read(INPUTS / "exports/gephi")] == ["checkout-api", "orders-db", "prod-k8s-eu1"]
    monkeypatch.setattr(elements, "MAX_ELEMENTS", 4)
    with pytest.raises(Dlm4gError, match="too many nodes and edges"):
        facts("exports/gephi")
